"""What every layer shares: types, settings, errors, the clock and files."""
