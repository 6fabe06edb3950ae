"""The trust report: one HTML file, made from the quality tables."""
