"""Moves a finished build into place: if it passed its marts, then its work file and history."""

import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import mkdtemp

from vouch.core import files
from vouch.core.outcome import Publication
from vouch.core.warehouse import BUILDS, HISTORY, Warehouse
from vouch.engines.duckdb import connect
from vouch.publish import baseline
from vouch.publish.copying import copy_tables, log_of, same_name

# Anyone may pass through, so that the mode of the published file alone says who reads it.
_PASSAGE = 0o711


def hand_over(
    built: Path,
    report: str,
    warehouse: Warehouse,
    publication: Publication | None,
    *,
    keep_views: bool = False,
    commit: Callable[[], None] = lambda: None,
) -> None:
    """Every file is complete before the first is moved, so a full disk changes nothing.

    `keep_views` is for a build whose views read files, and not the work file's other tables.
    `commit` is the step that publishes, where that is not the move of a file.
    """
    with connect(built) as connection:
        connection.execute("checkpoint")
    folder = built.with_name("finished")
    folder.mkdir(files.PRIVATE_FOLDER)
    history, published = folder / warehouse.history.name, folder / warehouse.published.name
    if publication:
        with ThreadPoolExecutor() as pool:
            keeping = pool.submit(baseline.keep, built, publication, history)
            copy_tables(built, same_name(publication.shows), published, keep_views)
            keeping.result()
    else:
        # Snapshots and baselines record what was published, so a held build leaves them alone.
        if warehouse.history.exists():
            shutil.copyfile(warehouse.history, history)
        copy_tables(built, same_name((*HISTORY, BUILDS).__contains__), history)
        if not warehouse.published.exists():
            baseline.rebuild_published(history, published)
    built.rename(folder / warehouse.work.name)
    (folder / warehouse.report.name).write_text(report, encoding="utf-8")
    for path in folder.iterdir():
        files.sync(path)
        files.inherit_access(path, warehouse.path / path.name)
    if published.exists():
        _link(published, warehouse)
    files.sync(folder)
    commit()
    files.move(folder, warehouse.finished)
    _move(warehouse, warehouse.published)
    finish_hand_over(warehouse)


def finish_hand_over(warehouse: Warehouse) -> None:
    """Moving the published file is what publishes a build, and the other files then follow.

    A build that was killed before that move is dropped, so history always says what was published.
    """
    if _is_committed(warehouse):
        for target in (warehouse.work, warehouse.report, warehouse.history):
            _move(warehouse, target)
    else:
        # In one step, since a half-deleted folder would pass for a published build's.
        with warehouse.scratch() as scratch:
            warehouse.finished.rename(scratch / "dropped")
    shutil.rmtree(warehouse.finished, ignore_errors=True)
    in_use = warehouse.published.resolve().parent
    for folder in set(warehouse.publications.glob("*")) - {in_use}:
        shutil.rmtree(folder)


def latest_file(warehouse: Warehouse, file: Path) -> Path:
    """For a reader without the lock: the file, or the one that is about to replace it."""
    waiting = warehouse.finished / file.name
    return waiting if _is_committed(warehouse) and waiting.exists() else file


def _is_committed(warehouse: Warehouse) -> bool:
    return not (warehouse.finished / warehouse.published.name).is_symlink()


def _link(published: Path, warehouse: Warehouse) -> None:
    """Each publication has a folder of its own, and published.duckdb is a link into it.

    DuckDB keeps its log beside the real file. So a connection that outlives a build, and then
    writes, cannot leave a log that makes the next publication unreadable.
    """
    warehouse.publications.mkdir(exist_ok=True)
    home = Path(mkdtemp(prefix="", dir=warehouse.publications))
    for folder in (warehouse.publications, home):
        folder.chmod(_PASSAGE)
    files.move(published, home / published.name)
    files.sync(warehouse.publications)
    published.symlink_to((home / published.name).relative_to(warehouse.path))


def _move(warehouse: Warehouse, target: Path) -> None:
    source = warehouse.finished / target.name
    if source.is_symlink() or source.exists():
        # A log left by a tool that wrote to the old file would be replayed into the new one.
        log_of(target).unlink(missing_ok=True)
        files.move(source, target)
