"""Stand-ins for the package's macros, so that sqlfluff can read models without a database."""

_QUERIES = (
    *("apply_rules", "apply_delivery_rules", "delivered_rows", "parse_columns"),
    *("test_same_rows", "test_reconciles"),
)


def _query(relation, *_, **__):
    return f"select * from {relation}"


def _value(*_, **__):
    return "vouch_value()"


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    return _query if name in _QUERIES else _value
