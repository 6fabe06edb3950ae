"""Opens the PostgreSQL database in which a project publishes, for the commands that only read."""

from collections.abc import Iterator
from contextlib import contextmanager

from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.publish.project_store import ProjectStore
from vouch.workflows.locate import find_built, find_warehouse


@contextmanager
def open_server(location: Location) -> Iterator[ProjectStore | None]:
    """None where the warehouse folder holds what is published. A server needs no folder."""
    project, warehouse = find_warehouse(location)[0], find_built(location)
    stamped = warehouse.target()
    is_unbuilt = not (project.takes_deliveries or warehouse.is_stamped())
    if not (is_unbuilt or warehouse.is_on_server()):
        yield None
        return
    if project.takes_deliveries:
        raise Refusal(f"{warehouse.path} belongs to {stamped}. Name it with --project-dir.")

    from vouch.dbt_bridge.building import parsed_project, project_dbt

    name = stamped.name if stamped else location.target
    dbt = project_dbt(project, project.cache("output", name), name)
    with parsed_project(dbt, location.variables()) as parsed:
        target, credentials = parsed.target, parsed.credentials
    if stamped and stamped != target:
        raise Refusal(f"{warehouse.path} belongs to {stamped}, and the profile now gives {target}.")
    if target.engine != "postgres":
        yield None
        return

    from vouch.engines.postgres import Server
    from vouch.publish.project_postgres import opened

    with opened(Server.of(credentials), target) as store:
        yield store
