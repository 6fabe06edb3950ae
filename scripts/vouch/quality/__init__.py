"""Reads the quality tables, and keeps the waivers."""
