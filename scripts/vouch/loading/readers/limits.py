"""Sizes past which a delivery is refused. Each is far above what a real export needs."""

FILE_BYTES = 4 * 2**30
RECORD_BYTES = 4 * 2**20
SETTINGS_BYTES = 2**20
COLUMNS = 2_000
LINES_ABOVE_HEADER = 100
JSON_DEPTH = 64
