"""The zones of the public sets, in one list of types."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from gedi.assist.boxes import edges_of
from gedi.assist.likeness import shares
from gedi.assist.proposals import FIGURE, LOGO, MATHS, REGION, RULE, SIGNATURE, STAMP, TABLE, TITLE
from gedi.model.levels import levels_of
from gedi.model.shapes import Shape, box_around
from gedi.model.zone import TEXT, Zone
from training import truth

LAYOUT_SETS = "layout-ocrd", "layout-publaynet", "layout-docbank", "layout-japanese"
OTHER_SETS = "newspapers", "print-dta", "tables", "tobacco800", "typescripts", "handwriting-latin"
WRITING = REGION, TITLE

_TEXT = """paragraph text list caption footnote footer header marginalia page-number signature-mark
catch-word abstract author date reference body note pageNum sig catch MainZone NumberingZone
MarginTextZone 2_handwritten 3_typography 7_caption 8_textline"""
_NAMES = {
    REGION: _TEXT.split(),
    TITLE: ["heading", "title", "section", "6_headline"],
    MATHS: ["equation"],
    RULE: ["SeparatorRegion"],
    FIGURE: truth.THING_TYPES["figure"],
    TABLE: truth.THING_TYPES["table"],
    LOGO: truth.THING_TYPES["logo"],
    SIGNATURE: truth.THING_TYPES["signature"],
    STAMP: truth.THING_TYPES["stamp"],
}
_TYPES = {name: type for type, names in _NAMES.items() for name in names}
# Where a set's name for a zone covers other types too.
_LOOSE = {
    ("newspapers", "paragraph"): WRITING,
    ("newspapers", "GraphicRegion"): (FIGURE, RULE, REGION),
    ("print-dta", "header"): WRITING,
    ("print-dta", "figure"): (FIGURE, REGION),
}
# How far apart DocBank's tokens may lie in one block, across and down, in heights of a token.
_REACH = {REGION: (1.1, 0.6), TITLE: (2, 1), MATHS: (4, 0.5), TABLE: (20, 3), FIGURE: (1, 0.6)}
_MISPLACED = re.compile("CMEX|MathExtension|txex|MTEX")  # the boxes of large operators lie too high
_MATHS_FONT = re.compile("CMMI|CMSY|Math|txmi|txsy|MTMI|MTSY")
_FORMULA_NUMBER = re.compile(r"\([\w.]{1,6}\)")


class Labelled(NamedTuple):
    shape: Shape
    types: tuple[str, ...]  # it is one of these


def labelled(image: Path) -> list[Labelled]:
    """Without the few zones that fit no type, such as drop capitals and barcodes."""
    zones, name = truth.zones_of(image), image.parent.name
    if name == "layout-docbank":
        return _blocks(zones)
    outer = (zone for zone, level in zip(zones, levels_of(zones), strict=True) if not level)
    return [
        Labelled(zone.shape, _LOOSE.get((name, zone.type)) or (_TYPES[zone.type],))
        for zone in outer
        if zone.type in _TYPES and zone.shape.area
    ]


def _blocks(tokens: Sequence[Zone]) -> list[Labelled]:
    """DocBank calls a token a paragraph for want of better, also in a figure or a table."""
    tokens = [token for token in tokens if not _MISPLACED.search(_font(token))]
    height = float(np.median([z.shape.bounds.height for z in tokens if TEXT in z.attributes]))
    blocks = [
        Labelled(box_around(token.shape for token in block), _types_of(block))
        for type in _NAMES
        for block in _joined([token for token in tokens if _TYPES[token.type] == type], height)
        if not all(_FORMULA_NUMBER.fullmatch(token.text) for token in block)
    ]
    things = [block for block in blocks if REGION not in block.types]
    return [
        block
        for block in blocks
        if not any(t is not block and shares(block.shape, t.shape)[0] > 0.5 for t in things)
    ]


def _joined(tokens: Sequence[Zone], height: float) -> Iterator[list[Zone]]:
    """Tokens without text are figures, or rules, which make no block by themselves."""
    if not tokens:
        return
    edges, type = edges_of(token.shape for token in tokens), _TYPES[tokens[0].type]
    near = (edges[:, None, :2] - edges[:, 2:] <= height * np.array(_REACH[type])).all(axis=2)
    count, numbers = connected_components(near & near.T)
    for number in range(count):
        block = [tokens[at] for at in np.flatnonzero(numbers == number).tolist()]
        if type == FIGURE or any(token.text for token in block):
            yield block


def _types_of(block: Sequence[Zone]) -> tuple[str, ...]:
    """Many displayed formulas are labelled as paragraphs, which their fonts give away."""
    type = _TYPES[block[0].type]
    symbolic = np.mean([bool(_MATHS_FONT.search(_font(token))) for token in block]) > 0.4
    return (REGION, MATHS) if type == REGION and symbolic else (type,)


def _font(token: Zone) -> str:
    return token.attributes.get("fontFamily", "")
