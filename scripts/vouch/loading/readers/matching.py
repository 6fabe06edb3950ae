"""Which files of a folder feed which table."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table
from vouch.loading.readers import archives
from vouch.loading.readers.files import FORMATS, DataFile
from vouch.loading.readers.layout import MANIFEST
from vouch.loading.readers.settings import FILE_NAME, Settings
from vouch.loading.readers.sheets import list_sheets

_KINDS = "CSV, JSON, Parquet or a workbook"
_ADD = " `vouch add` writes a new one."
_PART = r"(?:[ _.()-]*+(?:part|chunk|page|[pqt])?[ _.-]*+[0-9]++[)z]?)*+"
DATE = "<date>"
"""In an alias, it stands for the date or the version in a file's name."""
DATE_WORD = (
    r"(?:[qvw]|fy)?[0-9]++(?:t[0-9]++)?z?|(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may"
    r"|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)[0-9]*+"
)
SPARE_COPY = re.compile(r"(?<![a-z])(?:backups?|bak|old|copy)(?![a-z])")
_ARCHIVE = re.compile(r"(?i)[^/]+\.zip/")
_SYSTEM_FILE = re.compile(r"(?i)\.|~\$|(?:__macosx|_success|thumbs\.db|desktop\.ini)$")


@dataclass(frozen=True)
class Match:
    file: DataFile
    home: str = ""
    """The folder that holds the table. A second one may be an archive as well as more rows."""
    part: str = ""
    """Tells apart the files of a split table. Two files for one part are rival versions."""
    is_delta: bool = False


def match_files(
    folder: Path, tables: Sequence[Table], settings: Mapping[str, Settings], notes: list[str]
) -> dict[Table, list[Match]]:
    """The files of each delivered table, in the order of their names."""
    files = files_in(folder)
    matches: dict[Table, list[Match]] = defaultdict(list)
    for table in tables:
        for file in stated_files(table, settings[table.name].file, files):
            matches[table].append(Match(file, part=file.name))
    stated = {match.file for found in matches.values() for match in found}

    for file in files:
        if file in stated or file.extension in (".yml", ".yaml"):
            continue
        named = _by_name(file, tables) or _by_folder(file, tables)
        for table, match in _by_columns(
            named or _by_sheets(file, tables, settings, notes), settings
        ):
            if settings[table.name].file:
                notes.append(f"{file.name} was not loaded: vouch.yml names another `file`.")
            elif not _is_readable(file):
                notes.append(f"{file.name} was not loaded: it is not {_KINDS}.")
            else:
                matches[table].append(match)

    if not matches:
        names = ", ".join(table.name for table in tables)
        raise Refusal(
            f"No file in {folder} can be loaded. Name each file, which may be {_KINDS}, after its "
            f"table, or state the table's `file` in vouch.yml. The tables are {names}. "
            "If the files are of a new source, `vouch add` writes its tables and models."
            + "".join(f"\n{note}" for note in notes[:10])
        )
    return {
        table: [replace(m, is_delta=settings[table.name].mode == "delta") for m in matches[table]]
        for table in tables
        if table in matches
    }


def files_in(folder: Path) -> list[DataFile]:
    """Those of its subfolders and archives too, in the order of their names."""
    return sorted(_walk(folder), key=_natural_order)


def is_named_after(file: DataFile, table: Table) -> bool:
    return bool(_by_name(file, [table]) or _by_folder(file, [table]))


def fits(file: DataFile, table: Table, settings: Settings) -> bool:
    """Whether the file has the table's columns."""
    # Arrow is slow to import, and most files are matched by their names alone.
    from vouch.loading.readers.records import has_columns
    from vouch.loading.readers.source import Source

    return bool(file.format) and has_columns(Source(file, table, settings))


def sheets_named(table: Table, settings: Settings, sheets: Mapping[str, bool]) -> list[str]:
    """The stated sheet, or else the visible ones that are named after the table."""
    if settings.sheet:
        stated = settings.sheet.lower()
        return [s for s in sheets if unicodedata.normalize("NFC", s).strip().lower() == stated]
    named = re.compile(_name_pattern(table) + _PART)
    return [name for name, visible in sheets.items() if visible and named.fullmatch(_plain(name))]


def distinct_files(table: Table, matches: Sequence[Match], notes: list[str]) -> dict[str, DataFile]:
    """A table's files by digest, without copies. Rival versions are refused."""
    kept: dict[str, Match] = {}
    parts: dict[str, Match] = {}
    for match in matches:
        digest = match.file.digest()
        original = kept.setdefault(digest, match)
        if original is not match:
            if match.is_delta:
                # It undoes the changes in between, so the copy that counts is the last.
                original, match = match, kept.pop(digest)
                kept[digest] = original
            notes.append(f"{match.file.name} was skipped: it is a copy of {original.file.name}.")
            continue
        first = next(iter(kept.values()))
        rival = first if first.home != match.home else parts.setdefault(match.part, match)
        if rival is not match:
            raise Refusal(
                f"{rival.file.name} and {match.file.name} both look like the table {table.name}. "
                "Remove one, or list those to load as the table's `file` in vouch.yml."
            )
    return {digest: match.file for digest, match in kept.items()}


def _walk(folder: Path, prefix: str = "") -> Iterator[DataFile]:
    for path in folder.iterdir():
        if _SYSTEM_FILE.match(path.name):
            continue
        name = prefix + os.fsencode(path.name).decode(errors="backslashreplace")
        if path.suffix.lower() == ".zip" and path.is_file():
            yield from _walk_archive(DataFile(path, name))
        elif not path.is_dir():
            yield DataFile(path, name)
        elif not _leads_back(path) and not _is_made_from_deliveries(path):
            yield from _walk(path, name + "/")


def _walk_archive(archive: DataFile) -> Iterator[DataFile]:
    for file in archives.members(archive):
        inside = file.name.removeprefix(archive.name).split("/")
        if inside[-1].lower() == FILE_NAME:
            raise file.refusal("settings are not read from an archive. Put them beside it.")
        if not any(_SYSTEM_FILE.match(part) for part in inside if part != ".."):
            yield file


def _leads_back(folder: Path) -> bool:
    return folder.is_symlink() and any(map(folder.samefile, folder.absolute().parents))


def _is_made_from_deliveries(folder: Path) -> bool:
    """A project or a warehouse may lie inside the data folder, with files named after tables."""
    is_stored = folder.name.isdigit() and (folder / MANIFEST).exists()
    return is_stored or (folder / "dbt_project.yml").exists()


def _natural_order(file: DataFile) -> tuple[str, str]:
    """Puts orders_2 before orders_10, and orders before orders-2."""
    bare = file.name.lower().removesuffix(".gz").removesuffix(file.extension)
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), bare), file.name


def stated_files(table: Table, patterns: Sequence[str], files: list[DataFile]) -> list[DataFile]:
    names = {file: unicodedata.normalize("NFC", file.name) for file in files}
    chosen: set[DataFile] = set()
    for pattern in patterns:
        found = [file for file in files if pattern in _as_stated(names[file])] or [
            file
            for file in files
            if any(fnmatchcase(name.lower(), pattern.lower()) for name in _as_stated(names[file]))
        ]
        if not found:
            raise Refusal(
                f"vouch.yml: the `file` of {table.name}, {pattern!r}, is not in the folder."
            )
        for file in found:
            if not _is_readable(file):
                raise file.refusal(f"the name must end in one of {', '.join(FORMATS)}.")
        chosen.update(found)
    return [file for file in files if file in chosen]


def _as_stated(name: str) -> list[str]:
    """A file in an archive also answers to the archive's name, and to the name it has unpacked."""
    found = _ARCHIVE.search(name)
    return [name, name[: found.end() - 1], _ARCHIVE.sub("", name)] if found else [name]


def _is_readable(file: DataFile) -> bool:
    """Whether the format is one of ours. A table's file that cannot be left out is refused."""
    if file.extension in (".numbers", ".zip"):
        raise file.refusal("this format cannot be read here. Replace it with CSV or .xlsx files.")
    if file.extension in FORMATS and not file.path.is_file():
        raise file.refusal("this is a broken link, or not a regular file.")
    return file.extension in FORMATS


def _by_name(file: DataFile, tables: Sequence[Table]) -> list[tuple[Table, Match]]:
    """The table that leaves the least of the name over comes first."""
    named = []
    for table in tables:
        if found := re.fullmatch(f"{_name_pattern(table)}({_PART})", _plain(file.stem)):
            part = file.stem if any(DATE in alias for alias in table.aliases) else found[1]
            match = _in_table_folder(file, table) or Match(file, _home(file), part)
            named.append((len(found[1]), table, match))
    return [(table, match) for _, table, match in sorted(named, key=lambda entry: entry[0])]


def _by_columns(
    named: list[tuple[Table, Match]], settings: Mapping[str, Settings]
) -> list[tuple[Table, Match]]:
    """Two domains may each have a `customers.csv`, and a workbook may hold several tables."""
    if len(named) < 2:
        return named
    file = named[0][1].file
    fitting = [entry for entry in named if fits(file, entry[0], settings[entry[0].name])]
    if file.format == "workbook":
        # A sheet that lacks a column is refused, unless another table of that name takes it.
        sheets = list_sheets(file)
        wanted = {
            table: set(sheets_named(table, settings[table.name], sheets)) for table, _ in named
        }
        taken = {sheet for table, _ in fitting for sheet in wanted[table]}
        kept = [entry for entry in named if entry in fitting or wanted[entry[0]] - taken]
        return kept or named[:1]
    return [max(fitting, key=lambda entry: len(entry[0].columns), default=named[0])]


def _home(file: DataFile) -> str:
    """Parts may be zipped one by one, so an archive is no home of its own."""
    return str(PurePosixPath(_ARCHIVE.sub("", file.name)).parent)


def _by_sheets(
    file: DataFile, tables: Sequence[Table], settings: Mapping[str, Settings], notes: list[str]
) -> list[tuple[Table, Match]]:
    """The tables that have a sheet in a file that is named after none."""
    sheets = {}
    if file.format == "workbook" and file.path.is_file() and not SPARE_COPY.search(file.stem):
        try:
            sheets = list_sheets(file)
        except Refusal as refusal:
            notes.append(f"{file.name} was not loaded: it matches no table by name. {refusal}")
            return []
    found = [table for table in tables if sheets_named(table, settings[table.name], sheets)]
    if not found:
        notes.append(
            f"{file.name} was not loaded: it matches no table.{_ADD if file.format else ''}"
        )
    return [(table, Match(file, _home(file))) for table in found]


def _by_folder(file: DataFile, tables: Sequence[Table]) -> list[tuple[Table, Match]]:
    # In a table's folder, a .txt file is far more often a read-me than data.
    for table in tables:
        if file.extension != ".txt" and (match := _in_table_folder(file, table)):
            return [(table, match)]
    for table in tables:
        archive = f"(?:^|/){_name_pattern(table)}({_PART})\\.zip/(.*)"
        found = re.search(archive, file.name.lower())
        if found and file.extension != ".txt" and not SPARE_COPY.search(found[2]):
            return [(table, Match(file, _home(file), f"{found[1]}/{found[2]}"))]
    return []


def _in_table_folder(file: DataFile, table: Table) -> Match | None:
    found = re.match(f"((?:.*/)?{_name_pattern(table)})/(.*/)?", file.name.lower())
    if not found:
        return None
    part = (found[2] or "") + file.stem
    return None if SPARE_COPY.search(part) else Match(file, found[1], part)


def _name_pattern(table: Table) -> str:
    names = "|".join(re.escape(_plain(name)) for name in (table.name, *table.aliases))
    date = f"(?:[ _.()-]*+(?:{DATE_WORD}))++[)]?"
    return f"(?:{names.replace('_', '[ _-]?').replace(DATE, date)})"


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower()
