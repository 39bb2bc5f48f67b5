"""A table of old and new types and values, as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from gedi.errors import ReadError
from gedi.model.zone import TEXT, Zone
from gedi.storage import disk

TYPE_COLUMN = "type"
Values = Mapping[str, str | None]
Row = tuple[int, list[str]]  # with its line

_OLD = re.compile(r"(?i)(?:old|from|source|before|original|current)(?:[ _-]+(.+))?")
_NEW = re.compile(r"(?i)(?:new|to|target|after)(?:[ _-]+(.+))?")
_TYPES = re.compile(r"(?i)((gedi|zone)[ _]?)?(type|label|class|name|category)?")
_DELIMITERS = "\t;,"
_MAX_BYTES = 20 << 20


class Table:
    def __init__(self, name: str, keys: list[str], targets: list[str], rows: list[Row]) -> None:
        """A row has a cell for each key, and then one for each target."""
        self.name, self._keys = name, keys
        self._values: dict[tuple[str, ...], dict[str, str]] = {}
        lines: dict[tuple[str, ...], int] = {}
        for line, cells in rows:
            old, new = tuple(cells[: len(keys)]), zip(targets, cells[len(keys) :], strict=False)
            values = {target: cell for target, cell in new if cell}
            if values and not any(old):
                raise ReadError(f"{name}, line {line}: it does not say what to change.")
            if values and self._values.setdefault(old, values) != values:
                raise ReadError(
                    f"{name}, lines {lines[old]} and {line}: they map one thing in two ways."
                )
            if values:
                lines.setdefault(old, line)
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

    def values_for(self, zone: Zone) -> Values | None:
        cells = (zone.type if k == TYPE_COLUMN else zone.attributes.get(k, "") for k in self._keys)
        return self._values.get(tuple(map(str.strip, cells)))


def read_table(path: Path) -> Table:
    from gedi.formats.syntax import text_of

    data = disk.read_existing(path)
    if len(data) > _MAX_BYTES:
        raise ReadError(f"{path.name} is over the limit of {_MAX_BYTES >> 20} MB.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ReadError(f"{path.name} is a workbook. Save it as CSV in UTF-8.")
    rows = _rows(text_of(data, path.name), path.name)
    headed = (at for at, (_, cells) in enumerate(rows[:20]) if _is_heading(cells))
    if (at := next(headed, None)) is not None:
        return _headed(path.name, rows[at][1], rows[at + 1 :])
    if wide := next((line for line, cells in rows if any(cells[2:])), None):
        raise ReadError(
            f"{path.name}, line {wide}: it has more than two columns. "
            "Give them headings, such as type, AuthorID and new type."
        )
    return Table(path.name, [TYPE_COLUMN], [TYPE_COLUMN], rows)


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
    kept = ((line, cells) for line, cells in rows if any(cells))
    return [(line, [cells[at] if at < len(cells) else "" for at in used]) for line, cells in kept]


def _is_heading(cells: list[str]) -> bool:
    """A row that maps a type to the type new_logo is none."""
    new = [found for cell in cells[1:] if (found := _NEW.fullmatch(cell))]
    olds = {_column(cell, _OLD) for cell in cells if cell and not _NEW.fullmatch(cell)}
    return bool(olds) and any(
        TYPE_COLUMN in olds
        or _column(found[0], _NEW) == TYPE_COLUMN
        or " " in found[0]
        or not found[1]
        or any(map(_OLD.fullmatch, cells))
        for found in new
    )


def _headed(name: str, headings: list[str], rows: list[Row]) -> Table:
    """Columns before the first new one select. Those after it that are not new are notes."""
    new = [at for at, heading in enumerate(headings) if at and _NEW.fullmatch(heading)]
    old = [at for at in range(new[0]) if headings[at]]
    keys = [_column(headings[at], _OLD) for at in old]
    # A bare "new" is the new value of the column before it.
    targets = [
        _column(headings[at], _NEW) if " " in re.sub("[_-]", " ", headings[at]) else keys[-1]
        for at in new
    ]
    picked = [
        (line, [cells[at] for at in (*old, *new)]) for line, cells in rows if cells != headings
    ]
    return Table(name, keys, targets, picked)


def _column(heading: str, prefix: re.Pattern[str]) -> str:
    name = (found[1] or "") if (found := prefix.fullmatch(heading)) else heading
    return TYPE_COLUMN if _TYPES.fullmatch(name) else TEXT if name.lower() == "text" else name
