"""Shows that each check can fail, and which faults no check catches."""
