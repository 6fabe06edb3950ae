"""The trust report: one HTML file."""
