"""A table of old and new types and values, as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from gedi.errors import ReadError, some
from gedi.model.zone import Zone
from gedi.scripting.batch.headings import TYPE_COLUMN, Columns, columns_of
from gedi.storage import disk

Values = Mapping[str, str | None]
Row = tuple[int, list[str]]  # with its line

_DELIMITERS = "\t;,"
_MAX_BYTES, _MAX_COLUMNS = 20 << 20, 1000


class Table:
    def __init__(self, name: str, keys: list[str], targets: list[str], rows: list[Row]) -> None:
        """A row has a cell for each key, and then one for each target."""
        self.name, self._keys, self.targets = name, keys, targets
        self._values: dict[tuple[str, ...], dict[str, str]] = {}
        self._lines: dict[tuple[str, ...], int] = {}
        for line, cells in rows:
            old, new = (
                tuple(map(_plain, cells[: len(keys)])),
                zip(targets, cells[len(keys) :], strict=False),
            )
            values = {target: cell for target, cell in new if cell}
            if values and not any(old):
                raise ReadError(f"{name}, line {line}: it does not say what to change.")
            if values and self._values.setdefault(old, values) != values:
                raise ReadError(
                    f"{name}, lines {self._lines[old]} and {line}: they map one thing in two ways."
                )
            if values:
                self._lines.setdefault(old, line)
        if not self._values:
            raise ReadError(f"{name} maps nothing. Each row needs an old and a new value.")

    @classmethod
    def of_types(cls, mapping: Mapping[str, str]) -> Table:
        rows = list(enumerate(map(list, mapping.items()), 1))
        return cls("the mapping", [TYPE_COLUMN], [TYPE_COLUMN], rows)

    @property
    def digest(self) -> str:
        return disk.digest(ascii((self._keys, self._values)).encode())

    @property
    def types(self) -> list[str]:
        """The old ones."""
        at = [at for at, key in enumerate(self._keys) if key == TYPE_COLUMN]
        return [old[at[0]] for old in self._values] if at else []

    @property
    def attributes(self) -> list[str]:
        """Those that it looks at."""
        return [key for key in self._keys if key != TYPE_COLUMN]

    @property
    def outcomes(self) -> list[Values]:
        return list(self._values.values())

    def values_for(self, zone: Zone, used: set[int]) -> Values | None:
        """`used` gains the line of the row that fits."""
        cells = (zone.type if k == TYPE_COLUMN else zone.attributes.get(k, "") for k in self._keys)
        if values := self._values.get(old := tuple(map(_plain, cells))):
            used.add(self._lines[old])
        return values

    def notes(self, used: set[int]) -> list[str]:
        """A type that is nowhere has a note of its own."""
        idle = [str(line) for line in self._lines.values() if line not in used]
        return [f"No zone fits line {some(idle, 20)} of {self.name}."] * bool(
            idle and self.attributes
        )


def read_table(path: Path) -> Table:
    from gedi.formats.syntax import text_of

    data = disk.read_existing(path)
    if len(data) > _MAX_BYTES:
        raise ReadError(f"{path.name} is over the limit of {_MAX_BYTES >> 20} MB.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ReadError(f"{path.name} is a workbook. Save it as CSV in UTF-8.")
    rows = _rows(text_of(data, path.name), path.name)
    data_above = False
    for at, (_, cells) in enumerate(rows[:20]):
        # After what may be data, only the plainest headings are taken for such.
        columns = columns_of(cells)
        if columns and (columns.plain or not data_above or sum(map(bool, cells)) > 2):
            return _headed(path.name, cells, columns, rows[at + 1 :])
        data_above |= sum(map(bool, cells)) > 1
    if wide := next((line for line, cells in rows if any(cells[2:])), None):
        raise ReadError(
            f"{path.name}, line {wide}: it has more than two columns. "
            "Give them headings, such as type, AuthorID and new type."
        )
    return Table(path.name, [TYPE_COLUMN], [TYPE_COLUMN], rows)


def _plain(value: str) -> str:
    """Spreadsheets bring in no-break spaces, and some systems spell accents apart."""
    return unicodedata.normalize("NFC", " ".join(value.split()))


def _rows(text: str, name: str) -> list[Row]:
    """With the delimiter that splits the most rows, and without empty rows and columns."""
    splits, faults = [], []
    for delimiter in _DELIMITERS:
        reader = csv.reader(
            io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            splits.append([(reader.line_num, [cell.strip() for cell in row]) for row in reader])
        except csv.Error as error:
            faults.append((reader.line_num, str(error)))
    rows = max(splits, key=lambda rows: sum(len(cells) > 1 for _, cells in rows), default=[])
    if faults and not any(len(cells) > 1 for _, cells in rows):
        raise ReadError("{}, line {}: the quotes are not in pairs: {}.".format(name, *max(faults)))
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})
    if len(used) > _MAX_COLUMNS:
        raise ReadError(f"{name} is over the limit of {_MAX_COLUMNS:,} columns.")
    kept = ((line, cells) for line, cells in rows if any(cells))
    return [(line, [cells[at] if at < len(cells) else "" for at in used]) for line, cells in kept]


def _headed(name: str, headings: list[str], columns: Columns, rows: list[Row]) -> Table:
    for line, cells in rows:
        if any(cell and not heading for heading, cell in zip(headings, cells, strict=True)):
            raise ReadError(f"{name}, line {line}: it has a cell under no heading.")
    places = (*columns.keys, *columns.targets)
    picked = [(line, [cells[at] for at in places]) for line, cells in rows if cells != headings]
    return Table(name, [*columns.keys.values()], [*columns.targets.values()], picked)
