"""Stand-ins for the dbt-utils macros that the example project calls."""


def pivot(*_, **__):
    return "pivoted() as pivoted"


def get_column_values(*_, **__):
    return []
