"""Where the dbt project is."""

from pathlib import Path


def own_project() -> Path:
    """The copy inside an installed wheel, else the checkout that this file belongs to."""
    package = Path(__file__).resolve().parent
    bundled = package / "dbt_project"
    return bundled if (bundled / "dbt_project.yml").exists() else package.parent.parent
