"""Says how two versions of a relation differ. The package's `_compare` finds the rows."""
