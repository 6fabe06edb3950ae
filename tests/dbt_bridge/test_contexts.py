"""A macro's name means the same under vouch's quicker contexts as under dbt's own."""

from importlib.metadata import version

import pytest
from bridge_kit import column, run

from consumers import make_project, run_results, sql
from support import plain_dbt
from vouch.dbt_bridge import contexts, patches


def macros(**answers):
    return "\n".join(f"{{% macro {name}() %}}{n}{{% endmacro %}}" for name, n in answers.items())


def rows(call):
    return f"select * from range({{{{ {call} }}}})"


FILES = {
    "packages.yml": {"packages": [{"local": "kit"}]},
    "macros/own.sql": macros(both=1, only_root=2, current_timestamp=3, default__picked=4),
    "kit/dbt_project.yml": {"name": "kit"},
    "kit/macros/kit.sql": macros(both=5, default__picked=6, calling="{{ both() }}"),
    "kit/tests/own_package_first.sql": rows("both()"),
    "kit/tests/then_the_root.sql": rows("only_root()"),
    "tests/root_first.sql": rows("both()"),
    "tests/by_package.sql": rows("kit.both()"),
    "tests/in_the_callers_context.sql": rows("kit.calling()"),
    "tests/over_dbts.sql": rows("current_timestamp()"),
    "tests/dispatched.sql": rows("adapter.dispatch('picked', 'kit')()"),
}


@pytest.mark.skipif(version("dbt-core") >= "1.12", reason="its contexts are quick already")
def test_the_patches_fit():
    methods = [m for m in vars(contexts).values() if isinstance(m, patches.Method)]

    assert len(methods) == 4
    assert all(method.find() for method in methods)


@pytest.mark.each_dbt
def test_each_name_finds_the_macro_that_dbt_finds(tmp_path):
    project = make_project(tmp_path, FILES)
    sql(project, "select 1")
    plain_dbt(project, "deps")
    plain_dbt(project, "test")

    ours = column(run(project)[0], "observed")

    assert ours == {name: result["failures"] for name, result in run_results(project).items()}
    assert set(ours.values()) == {1, 2, 3, 4, 5}
