"""Writes one table of all zones, for spreadsheets."""

import csv
import io
import re
from collections.abc import Sequence

from gedi.formats.labels import PARENT, PageLabels
from gedi.formats.writing import Writing, flat_attributes
from gedi.model.levels import LEVELS, levels_of
from gedi.model.notation import number_text, points_text
from gedi.model.page import Page
from gedi.model.shapes import SHAPE_NAMES, Box
from gedi.model.zone import CONFIDENCE, ID, LEVEL, NEXT, TEXT

_PLACE = ("x", "y", "width", "height")
_FROM_ATTRIBUTES = {ID: "id", PARENT: "parent", TEXT: "text", CONFIDENCE: "confidence"}
_COLUMNS = (
    "image",
    "page",
    "id",
    "parent",
    "level",
    "type",
    "shape",
    *_PLACE,
    "points",
    "chain",
    "order",
    "text",
    "confidence",
)
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-[\d.]+")


def rows(pages: Sequence[PageLabels], writing: Writing) -> list[dict[str, str]]:
    listed = []
    for page in pages:
        order = Page(0, {}, page.zones).order
        writing.lost.update(f"page attributes “{name}”" for name in page.further)
        zones = zip(page.zones, flat_attributes(page), levels_of(page.zones), strict=True)
        for key, (zone, attributes, level) in enumerate(zones):
            row = {
                "image": page.image_name,
                "page": page.attributes.get("pageID", "1"),
                "level": LEVELS[level],
                "type": zone.type,
                "shape": SHAPE_NAMES[type(zone.shape)],
                **dict(zip(_PLACE, map(number_text, zone.shape.bounds), strict=True)),
                "points": ""
                if type(zone.shape) is Box
                else points_text(writing.outline(zone.shape).round(3)),
            }
            row["chain"], _, row["order"] = order.label(key).rpartition(".")
            for name, value in attributes.items():
                if name != NEXT and (name, value) != (LEVEL, row["level"]):
                    row[_FROM_ATTRIBUTES.get(name, f"{name}_" if name in _COLUMNS else name)] = (
                        value
                    )
            listed.append({name: as_cell(value) for name, value in row.items()})
    return listed


def gather(listed: list[dict[str, str]], _: Writing) -> bytes:
    further = sorted({name for row in listed for name in row}.difference(_COLUMNS))
    writer = csv.DictWriter(text := io.StringIO(), [*_COLUMNS, *further])
    writer.writeheader()
    writer.writerows(listed)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for a code page


def as_cell(value: str) -> str:
    """So that a spreadsheet does not run it as a formula."""
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
