"""Finds the laws that tables obey, and measures which faults each would catch."""
