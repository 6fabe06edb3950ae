"""The only code that imports a database driver, one module an engine."""

NEEDS_POSTGRES = (
    "The target is PostgreSQL, and vouch was installed without its driver. Install vouch with "
    "the extra `postgres`, as in `pip install 'dbt-vouch[postgres]'`."
)
