"""Finds the tables in a folder of files that no source declares."""
