"""Whatever text a law holds, its YAML and its Jinja give that text back."""

import jinja2
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from made_up import AWKWARD
from vouch.analysis.suggest.spelling import as_rule, as_yaml, check_name
from vouch.core.suggestions import Law

TEXTS = st.lists(
    st.text(st.sampled_from("{}%#'\"\\\n\t :,-yn0.e~\u2028é😀") | st.characters(codec="utf-8")),
    min_size=1,
)


def listing(values, name="kind_list"):
    return Law(
        "t", "list", ("kind",), "", "in_set", {"column_name": "kind", "values": values}, name=name
    )


@given(TEXTS)
@example(AWKWARD)
@settings(derandomize=True, deadline=None)
def test_a_test_keeps_its_values(values):
    line = as_yaml(listing(values))

    loaded = yaml.safe_load(line)["vouch.in_set"]["arguments"]["values"]

    assert line.splitlines() == [line]
    # As dbt does, which renders an argument only if it looks like Jinja.
    is_jinja = [
        any(sign in text for sign in ("{{", "{%", "{#", "}}", "%}", "#}")) for text in loaded
    ]
    assert [
        jinja2.Template(text).render() if renders else text
        for text, renders in zip(loaded, is_jinja, strict=True)
    ] == values


@given(TEXTS)
@example(AWKWARD)
@settings(derandomize=True, deadline=None)
def test_a_rule_keeps_its_values(values):
    package = {"in_set": lambda column, values, name: (column, values, name)}

    called = jinja2.Environment().compile_expression(as_rule(listing(values)))(vouch=package)

    assert called == ("kind", values, "kind_list")


def test_long_names_stay_apart_within_postgresqls_limit():
    names = {check_name(listing([], "x" * 70 + ending)) for ending in "ab"}

    assert list(map(len, names)) == [63, 63]
