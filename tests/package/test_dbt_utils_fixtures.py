"""dbt-utils' own fixtures, judged by each of its tests and by the one that docs/package.md gives for it."""

import shutil

import pytest
import yaml

from consumers import make_project, run_results, write
from support import ROOT, SHARED, dbt

DBT_UTILS = SHARED / "dbt_utils"
FIXTURES = DBT_UTILS / "integration_tests"
DAY = 24 * 60
SEED_TYPES = {
    "shop": {
        "schema_tests": {
            "data_test_sequential_timestamps": {"+column_types": {"my_timestamp": "timestamp"}}
        }
    }
}
# Its tests also read this seed, which is not among the fixtures of its generic tests.
PEOPLE = "first_name,last_name,email,is_active\nAna,Lima,ana@example.com,true\nBo,Ek,bo@example.com,false\n"

pytestmark = pytest.mark.skipif(not FIXTURES.is_dir(), reason="dbt-utils is not in ../shared")


def equivalent(kind, given):
    """The vouch test and its arguments. Each argument that it carries over is taken from `given`."""

    def take(name, default=None):
        return given.pop(name, default)

    column, groups = take("column_name"), take("group_by_columns")
    on = {"column_name": column, "group_by": groups}
    match kind:
        case "accepted_range":
            bounds = {"min": take("min_value"), "max": take("max_value")}
            return "in_range", on | bounds | {"exclusive": not take("inclusive", True)}
        case "at_least_one" if not groups:
            return "has_values", {"column_name": column}
        case "at_least_one" | "not_constant":
            return "metric", on | {"measure": "distinct_count", "min": 1 + (kind == "not_constant")}
        case "cardinality_equality":
            return "reconciles", {
                "to": take("to"),
                "group_by": column,
                "to_group_by": take("field"),
            }
        case "equal_rowcount" | "fewer_rows_than":
            operator = "=" if kind == "equal_rowcount" else "<"
            return "reconciles", {
                "to": take("compare_model"),
                "group_by": groups,
                "operator": operator,
            }
        case "equality":
            digits = take("precision")
            return "same_rows", {
                "to": take("compare_model"),
                "columns": take("compare_columns"),
                "exclude": take("exclude_columns"),
                "round": digits and {"float_number": digits},
            }
        case "expression_is_true":
            return "holds", {"expression": f"{column or ''} {take('expression')}"}
        case "mutually_exclusive_ranges":
            return "no_overlaps", {
                "start": take("lower_bound_column"),
                "end": take("upper_bound_column"),
                "group_by": take("partition_by"),
                "gaps": take("gaps"),
                "allow_empty": take("zero_length_range_allowed"),
            }
        case "not_accepted_values":
            return "not_in_set", on | {"values": take("values")}
        case "not_null_proportion":
            bounds = {
                "min": round(1 - take("at_most", 1), 6),
                "max": round(1 - take("at_least"), 6),
            }
            return "metric", on | bounds | {"measure": "null_share"}
        case "recency":
            assert take("datepart") == "day"
            # The documented difference: a day more stands in for ignore_time_component.
            days = take("interval") + take("ignore_time_component", False)
            return "fresh", on | {"column_name": take("field"), "within_minutes": days * DAY}
        case "relationships_where":
            return "references", on | {
                "to": take("to"),
                "field": take("field"),
                "where": take("from_condition"),
            }
        case "sequential_values":
            step, unit = take("interval"), take("datepart")
            return "in_sequence", on | {"step": f"{step} {unit}" if unit else step}
        case "unique_combination_of_columns":
            return "unique_key", {"columns": take("combination_of_columns")}


def declared_tests(node):
    for owner in [node, *node.get("columns", [])]:
        for test in owner.get("data_tests", []):
            ((name, given),) = ({test: {}} if isinstance(test, str) else test).items()
            column = {} if owner is node else {"column_name": owner["name"]}
            yield name.removeprefix("dbt_utils."), given | column


def pair(name, kind, given):
    """Both tests only warn, so that a failure skips nothing."""
    config = {"severity": "warn"} | given.pop("config", {})
    config |= {"where": given.pop("where")} if "where" in given else {}
    theirs = {"name": f"theirs_{name}", "arguments": dict(given), "config": config}
    test, arguments = equivalent(kind, given)
    assert given == {}, "vouch's test was not given these"
    arguments = {key: value for key, value in arguments.items() if value is not None}
    config = config | ({"where": arguments.pop("where")} if "where" in arguments else {})
    ours = {"name": f"ours_{name}", "arguments": arguments, "config": config}
    return [{f"dbt_utils.{kind}": theirs}, {f"vouch.{test}": ours}]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    """By case: its kind, the verdict that dbt-utils expects, its own and vouch's."""
    folder, cases, nodes = tmp_path_factory.mktemp("dbt_utils"), {}, {"seeds": [], "models": []}
    for schema in sorted(FIXTURES.rglob("schema.yml")):
        for group, declared in nodes.items():
            for node in yaml.safe_load(schema.read_text()).get(group, []):
                declared.append({"name": node["name"], "data_tests": []})
                for number, (kind, given) in enumerate(declared_tests(node)):
                    # dbt-utils marks a fixture that must fail by turning its thresholds around.
                    is_failing = given.pop("error_if", None)
                    given.pop("warn_if", None)
                    name = f"{node['name']}_{number}"
                    cases[name] = kind, "warn" if is_failing else "pass"
                    declared[-1]["data_tests"] += pair(name, kind, given)
    for theirs, ours in [("data", "seeds"), ("models", "models")]:
        shutil.copytree(
            FIXTURES / theirs,
            folder / ours,
            ignore=shutil.ignore_patterns("*.yml"),
            copy_function=shutil.copyfile,
        )
    for name, package in [("dbt_utils", DBT_UTILS), ("vouch", ROOT / "macros" / "vouch")]:
        (folder / "dbt_packages").mkdir(exist_ok=True)
        (folder / "dbt_packages" / name).symlink_to(package)
    # Its models read the real clock, in the session's zone.
    output = {"type": "duckdb", "path": "shop.duckdb", "settings": {"TimeZone": "UTC"}}
    files = {"models/_.yml": nodes, "seeds/data_people.csv": PEOPLE}
    make_project(folder, files, vars={}, seeds=SEED_TYPES)
    write(folder, {"profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": output}}}})

    done = dbt(folder, "build")

    assert done.returncode == 0, done.stdout[-4000:]
    results = run_results(folder)
    return {
        name: (*case, results[f"theirs_{name}"], results[f"ours_{name}"])
        for name, case in cases.items()
    }


def test_both_packages_give_the_verdict_that_the_fixture_expects(verdicts):
    expected = {name: (status, status) for name, (_, status, _, _) in verdicts.items()}

    found = {
        name: (theirs["status"], ours["status"]) for name, (*_, theirs, ours) in verdicts.items()
    }

    assert found == expected


def test_each_warning_is_a_finding_and_not_a_lack_of_data(verdicts):
    counts = [ours["failures"] for *_, ours in verdicts.values() if ours["status"] == "warn"]

    assert len(counts) >= 5
    assert all(counts)


def test_every_generic_test_that_has_a_fixture_was_run(verdicts):
    kinds = {path.stem for path in DBT_UTILS.glob("macros/generic_tests/*.sql")}

    assert kinds - {kind for kind, *_ in verdicts.values()} == {"not_empty_string"}
