"""One change to a project, in which each check is weakened, or left as strict, in another way."""

import pytest

from consumers import HOOKS, make_project
from support import ROOT
from vouch.analysis.review.code import ChangedCode
from vouch.analysis.review.reach import changed_nodes, renamed_models, with_dependents
from vouch.analysis.review.safeguards import safeguards
from vouch.analysis.review.weakening import Renames, new_waivers, pair
from vouch.core.project import Project
from vouch.dbt_bridge.review.revision import ReviewDbt, Revision


def check(kind, name=None, config=None, **arguments):
    given = {"name": name, "config": config, "arguments": arguments}
    return {kind: {key: value for key, value in given.items() if value}}


def files(either):
    """`either(a, b)` gives `a` in the base, and `b` in the change."""
    tests = [
        *either([check("not_null", "removed", column_name="a")], []),
        *either([check("not_null", "doubled", column_name="b")], []),
        check("not_null", "kept", column_name="b"),
        check("not_null", "disabled", {"enabled": either(True, False)}, column_name="c"),
        check("not_null", "narrowed", either(None, {"where": "id > 5"}), column_name="d"),
        check("not_null", "warns", either(None, {"severity": "warn"}), column_name="e"),
        check("not_null", "lighter", either(None, {"meta": {"tier": "pause"}}), column_name="f"),
        check("not_null", "tolerant", either(None, {"error_if": ">10"}), column_name="g"),
        check("not_null", either("old_name", "new_name"), column_name="h"),
        check("not_null", column_name=either("zip", "postcode")),
        check("accepted_values", column_name="i", values=either(["x"], ["x", "y"])),
        check("accepted_values", column_name="j", values=either(["x", "y"], ["x"])),
        check("vouch.in_range", "by_var", column_name="k", max="{{ var('most') }}"),
        check("vouch.in_range", "spelled_out", column_name="l", min=0, **either({}, {"exclusive": False})),
        check("relationships", "follows", column_name="id", field="id", to=f"ref('{either('was', 'now')}')"),
        check("own", "by_own_macro", column_name="m"),
    ]  # fmt: skip
    contracted = {
        "config": {"contract": {"enforced": True}},
        "columns": [{"name": "id", "data_type": "int", "constraints": [{"type": "not_null"}]}],
    }
    models = [
        {"name": "fct_a", "data_tests": tests, "config": {"meta": {"derived": either([], ["a"])}}},
        {"name": "fct_b", "config": {"meta": {"compare": either(True, False)}}},
        {"name": "fct_c"} | either(contracted, {}),
        {"name": either("was", "now"), "data_tests": [check("unique", column_name="id")]},
    ]
    freshness = {"error_after": {"count": either(1, 2), "period": "day"}}
    source = {"name": "t", "config": {"loaded_at_field": "at", "freshness": freshness}}
    unit = {"name": "unit", "model": "fct_b", "given": [], "expect": {"rows": [{"id": 1}]}}
    rules = f"""[
        vouch.in_range('a', {either(0, -5)}, name='rule_loosened'),
        vouch.in_range('b', max={either(9, 5)}, name='rule_tightened'),
        vouch.required('c', name='rule_noted', action='{either("quarantine", "note")}'),
        vouch.references('d', ref('{either("fct_b", "fct_c")}'), 'id', name='rule_redirected'),
        vouch.holds('e > 0', name='{either("rule_old", "rule_new")}'),
        shared_rule(),
    ]"""
    return {
        "packages.yml": {"packages": [{"local": str(ROOT / "macros" / "vouch")}]},
        "models/_.yml": {
            "models": models,
            "sources": [{"name": "raw", "tables": [source]}],
            "unit_tests": either([unit], []),
        },
        "selectors.yml": {
            "selectors": [{"name": "daily", "default": either(False, True), "definition": "tag:x"}]
        },
        "models/fct_a.sql": "select 1 as id",
        "models/fct_b.sql": "select 1 as id",
        "models/fct_c.sql": "{{ config(materialized='table') }} select 1 as id",
        f"models/{either('was', 'now')}.sql": "select 2 as id, 'renamed' as fate",
        "models/ruled.sql": f"{{{{ vouch.apply_rules('t', key='id', rules={rules}) }}}}",
        "models/by_macro.sql": "select {% if execute %}{{ rate() }}{% endif %} as rate",
        "models/below.sql": "select * from {{ ref('by_macro') }}",
        "models/untouched.sql": "select {{ tidy() }} as n",
        "tests/edited.sql": f"select 1 where {either('true', 'false')}",
        "tests/tidied.sql": either("select {{ tidy() }}", "-- A remark.\nSELECT\n  {{ tidy() }}"),
        "macros/m.sql": f"""
            {{% test own(model, column_name) %}} select 1 where {{{{ rate() }}}} > 1 {{% endtest %}}
            {{% macro rate() %}}{{{{ adapter.dispatch('rate')() }}}}{{% endmacro %}}
            {{% macro default__rate() %}}{either(2, 0)}{{% endmacro %}}
            {{% macro tidy() %}}{either("1", "{# A remark. #} 1")}{{% endmacro %}}
            {{% macro shared_rule() %}}
                {{{{ return(vouch.in_set('f', {either(["x"], ["x", "y"])}, name='rule_in_macro')) }}}}
            {{% endmacro %}}
        """,
    }


@pytest.fixture(scope="module")
def revisions(tmp_path_factory):
    def parsed(either):
        folder = tmp_path_factory.mktemp("revision")
        make_project(folder, files(either), vars={"most": either(5, 6)}, **HOOKS)
        (folder / "dbt_packages").mkdir()
        (folder / "dbt_packages" / "vouch").symlink_to(ROOT / "macros" / "vouch")
        return Revision.parse(ReviewDbt(Project(folder), folder / "output"), ())

    return parsed(lambda base, _: base), parsed(lambda _, head: head)


@pytest.fixture(scope="module")
def changes(revisions):
    base, head = revisions
    code = ChangedCode(base, head)
    assert renamed_models(base, head) == {"model.shop.was": "model.shop.now"}
    renames = Renames({"was": "now"}, {"fct_a": [("zip", "postcode")]})
    return pair(safeguards(base, code), safeguards(head, code), renames, head.disabled).changes


def test_each_weakening_is_named(changes):
    assert {change.check_name: change.change for change in changes if change.is_weaker} == {
        "removed": "removed",
        "disabled": "disabled",
        "narrowed": "narrowed by where: id > 5",
        "warns": "severity lowered from error to warn; tier lowered from stop to go",
        "lighter": "tier lowered from stop to pause",
        "tolerant": "error_if loosened from != 0 to >10",
        "accepted_values_fct_a_i__x": "values loosened: gains y",
        "by_var": "max loosened from 5 to 6",
        "by_own_macro": "rests on the macro default__rate, whose change cannot be ranked",
        "edited": "its SQL changed in a way that cannot be ranked",
        "unit": "removed",
        "default selector": "selector loosened from none to {'method': 'tag', 'value': 'x'}",
        "fct_a_comparison": "derived loosened: gains a",
        "fct_b_comparison": "taken out of the comparison with what is published",
        "fct_c_contract": "no longer enforced",
        "t_freshness": "error_after in minutes loosened from 1440 to 2880",
        "rule_loosened": "min loosened from 0 to -5",
        "rule_noted": "action lowered from quarantine to note",
        "rule_redirected": "to changed from fct_b to fct_c, which cannot be ranked",
        "rule_in_macro": "values loosened: gains y",
    }


def test_a_rename_or_a_stricter_check_is_no_weakening(changes):
    assert {change.check_name: change.change for change in changes if not change.is_weaker} == {
        "doubled": "removed, but kept checks as much",
        "old_name": "renamed to new_name",
        "not_null_fct_a_zip": "renamed to not_null_fct_a_postcode",
        "unique_was_id": "renamed to unique_now_id",
        "accepted_values_fct_a_j__x__y": "values tightened: loses y",
        "rule_tightened": "max tightened from 9 to 5",
        "rule_old": "renamed to rule_new",
    }


def test_a_change_reaches_what_uses_a_changed_macro_and_what_is_below(revisions):
    reached = with_dependents(changed_nodes(*revisions, ChangedCode(*revisions)), *revisions)

    assert {"model.shop.by_macro", "model.shop.below"} <= reached
    assert not {"model.shop.untouched", "test.shop.kept"} & reached


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, None),
        ({"reason": "Reworded"}, None),
        ({"expires_on": "2029-01-01"}, None),
        ({"expires_on": "2031-01-01"}, "longer waiver by Ann, until 2031-01-01: Known"),
        ({"expires_on": ""}, "longer waiver by Ann, with no end: Known"),
        ({"finding_value": "9"}, "new waiver by Ann, until 2030-01-01: Known"),
    ],
)
def test_a_waiver_counts_when_it_is_new_or_lasts_longer(change, expected):
    waiver = {"check_name": "c", "relation": "m", "finding_key": "7", "finding_value": "8"}
    waiver |= {"waived_by": "Ann", "reason": "Known", "waived_on": "", "expires_on": "2030-01-01"}

    found = [found.change for found in new_waivers([waiver], [waiver | change])]

    assert found == ([expected] if expected else [])
