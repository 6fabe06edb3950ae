"""What can be said about checks: their coverage, and proofs that they can fail."""
