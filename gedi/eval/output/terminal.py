"""Lays a report out in columns of text."""

import unicodedata
from collections.abc import Iterable

from gedi.eval.output.tables import Notice, Section, Table

_NAMED = 5  # under a notice that is no failure


def as_text(sections: Iterable[Section]) -> str:
    lines: list[str] = []
    for section in sections:
        if isinstance(section, Table):
            cells = [list(map(_printable, row)) for row in (section.headings, *section.rows) if row]
            widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
            lines += ["", section.title, *(_line(row, widths) for row in cells)]
        elif isinstance(section, Notice):
            named = section.items
            if len(named) > _NAMED and not section.failure:
                named = [*named[: _NAMED - 1], f"and {len(named) - _NAMED + 1:,} more"]
            lines += ["", f"{section.text}:", *(f"  {name}" for name in named)]
        else:
            lines.append(section)
    return "\n".join(map(_printable, lines))


def _line(cells: list[str], widths: list[int]) -> str:
    spaces = [" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)]
    padded = (space + cell for space, cell in zip(spaces[1:], cells[1:], strict=True))
    return "  ".join(["", cells[0] + spaces[0], *padded]).rstrip()


def _width(text: str) -> int:
    return sum(
        (unicodedata.east_asian_width(c) in "WF") + (not unicodedata.combining(c)) for c in text
    )


def _printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
