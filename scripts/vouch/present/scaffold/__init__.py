"""The files that `vouch add` writes, by their paths in the project."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from vouch.core.drafts import Draft
from vouch.present.scaffold import declarations, staging

_TEMPLATES = Path(__file__).parent
_OUTSIDE_DEMO = "\"{{ (env_var('VOUCH_DATABASE', '') != '') | as_bool }}\"  # Not in the demo."


def project_files(name: str, package: str) -> dict[Path, str]:
    """`package` is the folder of the project's copy of the package."""
    folder = _TEMPLATES / "project"
    return {
        Path(path.as_posix().replace("dot_", ".").removesuffix(".jinja")): _rendered(
            f"project/{path.as_posix()}", name=name, package=package, width=staging.WIDTH
        )
        for path in sorted(path.relative_to(folder) for path in folder.rglob("*.jinja"))
    }


def domain_files(domain: str, drafts: Sequence[Draft], *, has_demo: bool) -> dict[Path, str]:
    """A project with a demo builds that from seeds, of which the new domain has none."""

    def rendered(template: str, draft: Draft | None = None) -> str:
        shared = {"domain": domain, "has_demo": has_demo, "outside_demo": _OUTSIDE_DEMO}
        return _rendered(f"domain/{template}.jinja", drafts=drafts, draft=draft, **shared)

    staged, marts = Path("models", "staging", domain), Path("models", "marts", domain)
    files = {staged / name: rendered(name) for name in ("_sources.yml", "_models.yml")}
    for draft in drafts:
        files[staged / f"{draft.staging}.sql"] = rendered("staging.sql", draft)
        files[marts / f"{draft.mart}.sql"] = rendered("mart.sql", draft)
        files[marts / f"{draft.mart}.yml"] = rendered("mart.yml", draft)
    return files


def _rendered(template: str, **context: object) -> str:
    # The templates write dbt's Jinja, so their own has other marks.
    environment = jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "flow": declarations.flow,
        "scalar": declarations.scalar,
        "data_type": declarations.data_type,
        "wrapped": staging.wrapped,
    }
    environment.tests["quoted"] = declarations.is_quoted
    environment.globals |= {
        "amounts": declarations.amounts,
        "column_meta": declarations.column_meta,
        "description": declarations.description,
        "table_meta": lambda draft: declarations.table_meta(draft, bool(context["has_demo"])),
        "opening": staging.opening,
        "rules": staging.rules,
    }
    return environment.get_template(template).render(context)
