"""Everything in a revision that can keep bad data from analysts, each with its settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import jinja2

from vouch.analysis.review.code import ChangedCode
from vouch.analysis.review.reach import causes
from vouch.dbt_bridge.graph import Node
from vouch.dbt_bridge.review.revision import Revision

_KNOWN_PACKAGES = ("dbt", "dbt_utils", "dbt_expectations", "vouch")
# They say what a check is called and who is told, or are read in the form of its tier.
_LABELS = (
    *("model", "name", "description", "remedy", "owner", "reason", "flag", "key", "scope"),
    *("basis", "probation", "unit"),
)
_LONE_VAR = re.compile(r"""\{?\{?\s*var\(\s*['"]([^'"]+)['"][^()]*\)\s*\}?\}?""")
# What it sets is compared as dbt read it, unless that depends on where dbt runs.
_CONFIG_CALL = re.compile(r"\{\{-?\s*config\((?:(?!\}\}|target|env_var).)*\)\s*-?\}\}", re.DOTALL)


@dataclass(frozen=True)
class Safeguard:
    name: str
    relation: str
    kind: str
    """A generic test's or a rule's, or else such as `singular`, `contract` or `comparison`."""
    settings: dict[str, Any]
    id: str
    """Of the node that declares it."""
    is_known: bool = True
    """Whether vouch knows what the arguments of its kind mean."""
    causes: frozenset[str] = frozenset()
    """The changed macros and vars that it rests on."""


def safeguards(revision: Revision, code: ChangedCode) -> list[Safeguard]:
    selected = {"selector": revision.default_selector}
    found = [Safeguard("default selector", "the project", "selector", selected, "")]
    compared = revision.labels._compared_ids() if revision.has_hooks else ()
    for id, node in revision.nodes.items():
        kind = node["resource_type"]
        if kind == "test":
            found.append(_test(revision, node, code))
        elif kind == "unit_test":
            found.append(_unit_test(node))
        elif kind == "source":
            found += _freshness(revision, node)
        elif kind == "model":
            found += [*_rules(revision, node, code), *_contract(revision, node)]
            found += [_comparison(revision, node)] if id in compared else []
        elif kind == "operation":
            found += _hook(node, code)
    return found


def _test(revision: Revision, test: Node, code: ChangedCode) -> Safeguard:
    labels, config = revision.labels._test_check(test), test["config"]
    generic, is_known = test.get("test_metadata") or {}, True
    if generic:
        given = {name: _resolved(revision, value) for name, value in generic["kwargs"].items()}
        macro = _test_macro(revision, test)
        is_known = bool(macro and macro.package in _KNOWN_PACKAGES)
        arguments = _defaults(macro.sql if macro else "") | given
    else:
        arguments = given = {"sql": _CONFIG_CALL.sub("", test["raw_code"])}
    settings = _without_labels(arguments) | {
        "severity": config["severity"].lower(),
        "tier": labels["tier"],
        "where": _both(arguments.get("where"), config["where"]),
        **{name: config.get(name) for name in ("error_if", "warn_if", "fail_calc", "limit")},
        "sql_header": config.get("sql_header"),
    }
    return Safeguard(
        test["name"],
        labels["relation"],
        generic.get("name", "singular"),
        settings,
        test["unique_id"],
        is_known,
        frozenset(causes(test, code, arguments=given)),
    )


def _rules(revision: Revision, model: Node, code: ChangedCode) -> Iterator[Safeguard]:
    id, declared = model["unique_id"], revision.labels._meta(model).get("vouch_rules", {})
    for rule in declared.get("rules", ()):
        kind, given = rule["kind"], revision.rules.get(id, {}).get(rule["name"])
        macro = revision.macros.get(f"macro.vouch.{kind}")
        # Without its arguments, any change to a model may be one to its rules.
        arguments = _defaults(macro.sql) | given if macro and given else {"sql": model["raw_code"]}
        # A rule without a tolerance has no tier, however many rows break it.
        tolerance = arguments.pop("tolerance", 0 if rule.get("tolerance") else None)
        settings = _without_labels(arguments) | {
            "action": rule["action"],
            "tier": rule["tier"],
            "tolerated": tolerance,
            "superseded": declared.get("superseded"),
        }
        behind = code.behind(f"{{{{ vouch.apply_rules(vouch.{kind}()) }}}}", "vouch")
        yield Safeguard(
            rule["name"], revision.relation(id), kind, settings, id, causes=frozenset(behind)
        )


def _unit_test(test: Node) -> Safeguard:
    def rows(fixture: Node, name: str) -> list[str]:
        given = fixture["rows"] or []
        listed = [sorted(row.items()) for row in given] if isinstance(given, list) else [given]
        return [f"{name} {row}" for row in listed]

    fixtures = [row for given in test["given"] for row in rows(given, given["input"])]
    settings = {"rows": fixtures + rows(test["expect"], "expected"), "overrides": test["overrides"]}
    return Safeguard(test["name"], test["model"], "unit test", settings, test["unique_id"])


def _contract(revision: Revision, model: Node) -> Iterator[Safeguard]:
    if not model["contract"]["enforced"]:
        return
    declared = [(c, [n]) for n, column in model["columns"].items() for c in column["constraints"]]
    declared += [(constraint, constraint["columns"]) for constraint in model["constraints"]]
    is_view = model["config"]["materialized"] in ("view", "ephemeral")
    constraints = [
        " ".join(filter(None, [constraint["type"], *columns, constraint["expression"]]))
        for constraint, columns in ([] if is_view else declared)
    ]
    id = model["unique_id"]
    name = f"{model['name']}_contract"
    yield Safeguard(name, revision.relation(id), "contract", {"constraints": constraints}, id)


def _comparison(revision: Revision, model: Node) -> Safeguard:
    id, declared = model["unique_id"], revision.labels._declarations(model)
    settings = {
        name: declared[name] for name in ("grain", "event_time", "money", "moving", "derived")
    }
    settings |= {"learn": declared["learns"], "late_rows": declared["has_late_rows"]}
    limits = revision.labels._thresholds(model)
    settings |= {f"threshold {name}": limit for name, limit in limits.items()}
    settings["thresholds by column"] = {
        column: revision.labels._thresholds(model, column)
        for column in declared["thresholds"].get("columns", {})
    }
    return Safeguard(
        f"{model['name']}_comparison", revision.relation(id), "comparison", settings, id
    )


def _freshness(revision: Revision, source: Node) -> Iterator[Safeguard]:
    if limits := revision.labels._freshness_limits(source):
        settings = {f"{name} in minutes": minutes for name, minutes in limits.items()} | {
            "filter": source["freshness"]["filter"],
            "loaded_at_field": source["loaded_at_field"],
            "loaded_at_query": source.get("loaded_at_query"),
        }
        id = source["unique_id"]
        name = f"{source['name']}_freshness"
        yield Safeguard(name, revision.relation(id), "source freshness", settings, id)


def _hook(hook: Node, code: ChangedCode) -> Iterator[Safeguard]:
    """The package's closing hook gives the verdict, and runs the comparison."""
    if "record_quality" in hook["raw_code"]:
        yield Safeguard(
            "vouch.record_quality",
            hook["package_name"],
            "hook",
            {"sql": hook["raw_code"]},
            hook["unique_id"],
            causes=frozenset(causes(hook, code)),
        )


def _test_macro(revision: Revision, test: Node) -> Any:
    name = f"test_{test['test_metadata']['name']}"
    called = (revision.macros.get(id) for id in test["depends_on"]["macros"])
    return next((macro for macro in called if macro and macro.name == name), None)


def _defaults(macro: str) -> dict[str, Any]:
    """So that writing out a default, or leaving it out, is no change."""
    signature = re.search(r"(?:macro|test)\s+\w+\s*(\(.*?\))\s*-?%\}", macro, re.DOTALL)
    return dict(_parsed_defaults(signature[1])) if signature else {}


@cache
def _parsed_defaults(signature: str) -> dict[str, Any]:
    try:
        macro: Any = (
            jinja2.Environment().parse(f"{{% macro m{signature} %}}{{% endmacro %}}").body[0]
        )
        named = zip(reversed(macro.args), reversed(macro.defaults), strict=False)
        return {argument.name: default.as_const() for argument, default in named}
    except (jinja2.TemplateError, jinja2.nodes.Impossible):
        return {}


def _resolved(revision: Revision, value: Any) -> Any:
    """An argument that is just a var of the project's is ranked by that var's value."""
    lone = _LONE_VAR.fullmatch(value.strip()) if isinstance(value, str) else None
    return revision.variable(lone[1], value) if lone else value


def _without_labels(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name not in _LABELS}


def _both(first: str | None, second: str | None) -> str | None:
    return f"({first}) and ({second})" if first and second else first or second
