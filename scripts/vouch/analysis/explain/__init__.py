"""Finds the rows behind a check's findings, where they concentrate and where they came from."""
