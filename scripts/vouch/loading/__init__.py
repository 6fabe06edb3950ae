"""Deliveries, the raw zone and the catalogue of sources."""
