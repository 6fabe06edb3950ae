"""The only code that imports a database driver, one module an engine."""
