"""Stand-ins for the package's macros, so that sqlfluff can read models without a database."""


def _query(relation, *_, **__):
    return f"select * from {relation}"


def _value(*_, **__):
    return "vouch_value()"


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    return (
        _query
        if name in ("apply_rules", "parse_columns", "test_same_rows", "test_reconciles")
        else _value
    )
