"""Groups a folder's files into tables, and names those."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from vouch.core.drafts import FoundTable
from vouch.core.errors import Refusal
from vouch.core.naming import name_key, snake_case, unused
from vouch.loading.catalog import Table
from vouch.loading.discovery.columns import header_of, survey
from vouch.loading.discovery.file_names import Label, label, shortened
from vouch.loading.readers import matching
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.settings import Settings, stated_settings
from vouch.loading.readers.sheets import list_sheets, read_sheets

_PROSE = re.compile(r"(?i)(read_?me|licen[cs]e|notes?|about|instructions|changelog|cover)(_.*)?")
_DEFAULT_SHEET = re.compile(r"(?i)(sheet|tabelle|feuil|feuille|hoja|planilha|foglio|blad) ?[0-9]*")


@dataclass
class _Group:
    """The files, or the sheet, of one table."""

    name: str
    files: list[DataFile] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    sheet: str | None = None


class Discovery:
    def __init__(
        self, folder: Path, domain: str, known: Sequence[Table], taken: Collection[str]
    ) -> None:
        """`taken` has the names that a new table must not have, besides those of the known."""
        if not folder.is_dir():
            raise Refusal(f"{folder} is not a folder. Give the folder that holds the files.")
        self.folder, self.domain, self.known = folder, domain, known
        self.taken = {*taken, *(table.name for table in known)}
        self.stated = stated_settings(folder)
        self.notes: list[str] = []

    def tables(self) -> list[FoundTable]:
        found = []
        for group in self._groups():
            for part in self._by_header(group):
                name = self._free(part.name)
                with _naming(name):
                    columns = survey(part.files, self._settings(part), self.notes)
                if not columns:
                    self.notes.append(f"{_origins(part)[0]} was left out: it has no rows.")
                    continue
                self.taken.add(name)
                found.append(FoundTable(name, _aliases(name, part), _origins(part), columns))
        if not found:
            raise Refusal(
                f"{self.folder} has no new table. vouch reads CSV, JSON, Parquet and workbooks."
                + "".join(f"\n{note}" for note in self.notes[:20])
            )
        return found

    def _groups(self) -> list[_Group]:
        files = [file for file in matching.files_in(self.folder) if not self._is_skipped(file)]
        groups = []
        for name, settings in self.stated.items():
            claimed = matching.stated_files(Table("", name, ()), settings.file, files)
            if claimed := [file for file in claimed if not self._is_known(file, name)]:
                groups.append(_Group(name, claimed, [label(file).alias for file in claimed]))
        claimed = [
            file
            for name, settings in self.stated.items()
            for file in matching.stated_files(Table("", name, ()), settings.file, files)
        ]
        unclaimed = [file for file in files if file not in claimed and not self._is_known(file)]
        by_label = self._by_label(unclaimed)
        names = shortened([group.name for group in by_label], self.domain)
        for group in by_label:
            # vouch.yml may call a table by its file's whole name.
            name = group.name if group.name in self.stated else names[group.name]
            groups += self._by_sheet(replace(group, name=name))
        return groups

    def _is_skipped(self, file: DataFile) -> bool:
        if file.extension in (".yml", ".yaml"):
            return True
        is_prose = file.extension == ".txt" and _PROSE.fullmatch(snake_case(file.stem))
        if is_prose or not file.format:
            self.notes.append(f"{file.name} was left out: it is not a file of data.")
        return bool(is_prose or not file.format)

    def _is_known(self, file: DataFile, stated: str | None = None) -> bool:
        for table in self.known:
            is_named = table.name == stated or matching.is_named_after(file, table)
            if is_named and matching.fits(file, table, self.stated.get(table.name, Settings())):
                self.notes.append(f"{file.name} feeds {table.domain}.{table.name} already.")
                return True
        return False

    def _by_label(self, files: Sequence[DataFile]) -> list[_Group]:
        labels = {file: label(file) for file in files}
        _join_numbered(labels)
        names = {each.name for each in labels.values()}
        groups: dict[str, _Group] = {}
        for file, each in labels.items():
            words = each.name.replace("_", " ")
            original = snake_case(re.sub(r"^of ", "", matching.SPARE_COPY.sub("", words).strip()))
            if original != each.name and original in names:
                self.notes.append(f"{file.name} was left out: it looks like a spare copy.")
                continue
            name = each.name or self.domain
            group = groups.setdefault(name_key(name), _Group(name))
            group.files.append(file)
            group.aliases.append(each.alias)
        return list(groups.values())

    def _by_sheet(self, group: _Group) -> list[_Group]:
        """A workbook with several tables gives each the name of its sheet."""
        file = group.files[0]
        if file.format != "workbook" or self._settings(group).sheet:
            return [group]
        visible = [name for name, is_visible in list_sheets(file).items() if is_visible]
        if len(visible) < 2:
            return [group]
        filled = [name for name, rows in read_sheets(file, visible).items() if len(rows) > 1]
        sheets = [
            name
            for name in filled
            if not _PROSE.fullmatch(snake_case(name))
            and len(header_of(file, Settings(sheet=name.strip()))) > 1
        ]
        self.notes.extend(
            f"{file.name}: the sheet {name!r} was left out, since it does not look like a table."
            for name in filled
            if sheets and name not in sheets
        )
        if len(sheets) < 2:
            return [replace(group, sheet=sheets[0] if sheets else None)]
        groups = []
        for sheet in sheets:
            is_unnamed = _DEFAULT_SHEET.fullmatch(sheet) or not snake_case(sheet)[:1].isalpha()
            name = snake_case(f"{group.name} {sheet}" if is_unnamed else sheet)
            groups.append(_Group(name, group.files, [*group.aliases, sheet], sheet))
        return groups

    def _by_header(self, group: _Group) -> list[_Group]:
        """`table1.csv` and `table2.csv` are parts of one table only if their columns say so."""
        if len(group.files) == 1 or self._settings(group).file:
            return [group]
        with _naming(self._free(group.name)):
            first, *others = (header_of(file, self._settings(group)) for file in group.files)
        if all(2 * len(first & other) > len(first | other) for other in others):
            return [group]
        return [
            _Group(snake_case(file.name.partition(".")[0]), [file], [file.stem], group.sheet)
            for file in group.files
        ]

    def _free(self, name: str) -> str:
        """Raw tables and marts of all domains share their schemas."""
        if name in self.stated and name != snake_case(name):
            raise Refusal(f"vouch.yml: write the table {name!r} as {snake_case(name) or 'a name'}.")
        is_usable = name[:1].isalpha() and name not in self.taken
        return name if is_usable else unused(f"{self.domain}_{name}", self.taken)

    def _settings(self, group: _Group) -> Settings:
        name = self._free(group.name)
        settings = self.stated.get(name) or Settings()
        return replace(settings, sheet=group.sheet.strip()) if group.sheet else settings


@contextmanager
def _naming(table: str) -> Iterator[None]:
    """A setting goes under its table's name, which the user cannot know yet."""
    try:
        yield
    except Refusal as refusal:
        if "vouch.yml" not in str(refusal):
            raise
        raise Refusal(f"{refusal} There, beside the files, its table is `{table}`.") from None


def _join_numbered(labels: dict[DataFile, Label]) -> None:
    """`orders1` and `orders2` have one name. Alone, `co2` keeps its number."""
    numbered: Mapping[str, list[DataFile]] = defaultdict(list)
    for file, each in labels.items():
        numbered[each.name.rstrip("0123456789")].append(file)
    for name, files in numbered.items():
        if name and len({labels[file].name for file in files}) > 1:
            labels |= {file: Label(name, labels[file].alias.rstrip("0123456789")) for file in files}


def _aliases(name: str, group: _Group) -> list[str]:
    """Those that the table's own name does not match."""
    own = re.compile(name.replace("_", "[ _-]?"))
    aliases = [alias.strip().lower() for alias in group.aliases]
    table = Table("", name, (), tuple(aliases))
    aliases += [file.stem for file in group.files if not matching.is_named_after(file, table)]
    return [alias for alias in dict.fromkeys(aliases) if not own.fullmatch(alias)]


def _origins(group: _Group) -> list[str]:
    return [f"{file.name} ({group.sheet})" if group.sheet else file.name for file in group.files]
