"""Designs the models of a new table: its columns' names and types, and what its mart declares."""
