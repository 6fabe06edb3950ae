"""Turns cases into one dbt project: a source for each case, and a test on it."""

import datetime

import random_cases

from consumers import HOOKS, make_consumer, run_results, sql
from support import ROOT, dbt
from vouch.analysis.fixtures import Given, read_fixtures
from vouch.core.sql import identifier, literal

SQL_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "float8",
    str: "varchar",
    datetime.date: "date",
    datetime.datetime: "timestamp",
}
FRESHNESS = {
    "warn_after": {"count": 1, "period": "hour"},
    "error_after": {"count": 1, "period": "day"},
}
# A struct type for the cases, and the one function of DuckDB's that a case's own SQL calls.
SET_UP = {
    "duckdb": "create type contact as struct(email varchar, age integer)",
    "postgres": """
        create type contact as (email varchar, age integer);
        create function isnan(x float8) returns boolean return x = 'NaN'
    """,
}
RULES = {path.stem for path in ROOT.glob("macros/vouch/checks/rows/*.sql")} - {"assertions"}
FOLDER = ROOT / "tests" / "cases"
WRITTEN = read_fixtures(set(FOLDER.glob("*.yml")) - {FOLDER / "refusals.yml"})
CASES = {f"case_{n}": case for n, case in enumerate([*WRITTEN, *random_cases.generate()])}


def label(name):
    return f"{kind(CASES[name])}, {CASES[name].place}"


def kind(case):
    return case.check.removeprefix("vouch.")


def serves_as_rule(case):
    """Whether the same arguments make a rule that must flag the same rows."""
    arguments = case.settings.get("arguments", {})
    for_tests_only = {"tolerance", "key", "tier"} & set(arguments) or case.settings.get("dbt")
    return kind(case) in RULES and not for_tests_only and not case.place.startswith("seed")


def run_cases(folder, repository, cases, other_files, database=None):
    """dbt's result for each test, by name."""
    files = {"models/sources.yml": {"sources": [case_source(n, case) for n, case in cases.items()]}}
    files |= {
        f"tests/{n}_rule.sql": _rule(n, case) for n, case in cases.items() if serves_as_rule(case)
    }
    make_consumer(folder, repository, files | other_files, database=database, **HOOKS)
    sql(folder, SET_UP["postgres" if database else "duckdb"])

    for tables in earlier_tables(cases):
        sql(folder, creating_tables(tables))
        done = dbt(folder, "test", "--select", *(f"source:{name}" for name in tables))
        assert done.returncode == 0, done.stdout

    sql(folder, creating_tables({name: case.given for name, case in cases.items()}))
    done = dbt(folder, "test")
    assert "Done. PASS=" in done.stdout, done.stdout[-3000:]
    return run_results(folder)


def earlier_tables(cases):
    """For each run before the one that is judged, the tables of the cases that have one."""
    for runs_ago in range(max(len(c.settings.get("earlier", [])) for c in cases.values()), 0, -1):
        yield {
            name: {"model": Given(case.settings["earlier"][-runs_ago])}
            for name, case in cases.items()
            if len(case.settings.get("earlier", [])) >= runs_ago
        }


def _arguments(name, case):
    return {
        key: f"source('{name}', '{value}')"
        if key in ("to", "like", "set_aside", "holidays") and value in case.given
        else value
        for key, value in case.settings.get("arguments", {}).items()
    }


def case_source(name, case):
    test = {
        "name": name,
        "arguments": _arguments(name, case),
        "config": case.settings.get("config", {}),
    }
    tables = [{"name": table} for table in case.given if table != "model"]
    return {
        "name": name,
        "config": {"meta": {"grain": "id"}, "loaded_at_field": '"at"', "freshness": FRESHNESS}
        | case.settings.get("source", {}),
        "tables": [{"name": "model", "data_tests": [{case.check: test}]}, *tables],
    }


def _rule(name, case):
    arguments = _arguments(name, case)
    call = [repr(arguments.pop("column_name"))] if "column_name" in arguments else []
    call += [
        f"{key}={value if str(value).startswith('source(') else repr(value)}"
        for key, value in arguments.items()
    ]
    rule = f"{case.check}({', '.join(call)})"
    judged = f"vouch.apply_rules(source('{name}', 'model'), key='id', rules=[{rule}])"
    return f"select id from ({{{{ {judged} }}}}) as judged where not is_verified"


def creating_tables(tables_by_case):
    statements = []
    for schema, tables in tables_by_case.items():
        statements.append(f"create schema if not exists {schema}")
        for table, given in tables.items():
            statements += _creating(f"{schema}.{table}", given)
    return ";\n".join(["begin", *statements, "commit"])


def _creating(table, given):
    rows = [{"id": n} | row for n, row in enumerate(given.rows, start=1)]
    types = {"id": "integer"} | _infer_types(rows) | dict(given.types)
    yield f"drop table if exists {table}"
    yield f"create table {table} ({', '.join(f'{identifier(name)} {type}' for name, type in types.items())})"
    for row in rows:
        values = ", ".join(f"cast({_literal(v)} as {types[name]})" for name, v in row.items())
        yield f"insert into {table} ({', '.join(map(identifier, row))}) values ({values})"


def _literal(value):
    if isinstance(value, list):
        return f"array[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return f"row({', '.join(map(_literal, value.values()))})"
    return "null" if value is None else literal(value)


def _infer_types(rows):
    types = {name: "varchar" for row in rows for name in row}
    return types | {
        name: SQL_TYPES.get(type(value))
        for row in rows
        for name, value in row.items()
        if value is not None
    }
