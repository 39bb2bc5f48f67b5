"""Cuts, which align the tokens of a zone's text with its image."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gedi.model.notation import number_text, numbers_in
from gedi.model.shapes import OrientedBox, Points, Shape, frame_of
from gedi.model.text import graphemes, is_right_to_left, visual_order
from gedi.model.zone import CUTS, SEGMENTATION, Zone

WORDS, CHARACTERS, LINES = UNITS = ("word", "character", "line")
_PATTERNS = {WORDS: r"\S+", LINES: r"\S(?:.*\S)?"}

Span = tuple[int, int]  # of a token in its text


class Cell(NamedTuple):
    start: float
    end: float
    tokens: list[int]  # their numbers in the text, ascending


class Ruler(NamedTuple):
    """What cuts are measured on: a box's width, or for lines its height."""

    frame: OrientedBox
    down: bool

    @classmethod
    def of(cls, shape: Shape, unit: str) -> "Ruler":
        return cls(frame_of(shape), unit == LINES)

    @property
    def length(self) -> float:
        return self.frame.height if self.down else self.frame.width

    def offsets(self, points: Points) -> Points:
        return np.asarray((points - self.frame[:2]) @ self.frame.axes[int(self.down)])

    def band(self, start: float, end: float) -> OrientedBox:
        """The part of the frame between two offsets."""
        x, y = (self.frame[:2] + start * self.frame.axes[int(self.down)]).tolist()
        size = {"height" if self.down else "width": end - start}
        return self.frame._replace(x=x, y=y, **size)

    def across(self, offset: float) -> Points:
        """The two ends of a cut."""
        return self.band(offset, offset).outline[[0, 2]]


def unit_of(zone: Zone) -> str:
    stated = zone.attributes.get(SEGMENTATION, "").strip().lower()
    return stated if stated in UNITS else LINES if "\n" in zone.text.strip() else WORDS


def ruler_of(zone: Zone) -> Ruler:
    return Ruler.of(zone.shape, unit_of(zone))


def cuts_of(zone: Zone) -> list[float]:
    return cuts_in(zone.attributes.get(CUTS, ""))


def cuts_in(listed: str) -> list[float]:
    try:
        return sorted(filter(math.isfinite, numbers_in(listed)))
    except ValueError:
        return []


def with_cuts(zone: Zone, cuts: Iterable[float], unit: str | None = None) -> Zone:
    """Those that lie outside the zone are left out."""
    unit = unit or unit_of(zone)
    length = Ruler.of(zone.shape, unit).length
    text = ",".join(map(number_text, sorted({cut for cut in cuts if 0 < cut < length})))
    return zone.with_attributes({SEGMENTATION: unit, CUTS: text} if text else {CUTS: None})


def with_shape(zone: Zone, shape: Shape) -> Zone:
    """Cuts count from an edge, so they must shift when it does to stay on the same ink."""
    before, after = cuts_of(zone), zone._replace(shape=shape)
    if not before:
        return after
    old, new = ruler_of(zone), ruler_of(after)
    if old.frame.angle != new.frame.angle and old.frame[2:4] == new.frame[2:4]:
        return after  # turned, with its cells
    moved = new.offsets(np.array([old.across(cut).mean(axis=0) for cut in before]))
    cuts = (before + (moved - before).round()).tolist()
    return after if cuts == before and cuts[-1] < new.length else with_cuts(after, cuts)


def spans_of(text: str, unit: str) -> list[Span]:
    if unit != CHARACTERS:
        return [found.span() for found in re.finditer(_PATTERNS[unit], text)]
    spans, at = [], 0
    for grapheme in graphemes(text):
        if not grapheme.isspace():
            spans.append((at, at + len(grapheme)))
        at += len(grapheme)
    return spans


def tokens_of(text: str, unit: str) -> list[str]:
    return [text[start:end] for start, end in spans_of(text, unit)]


def order_on_ruler(text: str, unit: str) -> list[int]:
    """The numbers of the tokens, by ascending offset."""
    tokens = tokens_of(text, unit)
    if unit == LINES:
        return list(range(len(tokens)))
    return visual_order(tokens, is_right_to_left(text), letters=unit == CHARACTERS)


def cells_of(text: str, unit: str, cuts: Sequence[float], length: float) -> list[Cell]:
    """In the direction of reading. With too few cuts, the last cell takes the rest."""
    order = order_on_ruler(text, unit)
    edges = list(pairwise([0, *(cut for cut in cuts if 0 < cut < length), length]))
    if unit != LINES and is_right_to_left(text):
        order, edges = order[::-1], edges[::-1]
    last = len(edges) - 1
    return [
        Cell(*ends, sorted(order[at : None if at == last else at + 1]))
        for at, ends in enumerate(edges)
    ]


def told_cells(zone: Zone) -> list[tuple[Cell, str]]:
    """A zone's cells with their texts, in the order of the text."""
    unit, text = unit_of(zone), zone.text
    spans, cells = spans_of(text, unit), cells_of(text, unit, cuts_of(zone), ruler_of(zone).length)
    cells.sort(key=lambda cell: cell.tokens[:1] or [len(spans)])
    return [(cell, text_of(cell.tokens, text, spans)) for cell in cells]


def text_of(tokens: Sequence[int], text: str, spans: Sequence[Span]) -> str:
    """Some tokens of a text, with the spaces that stood between them."""
    parts = []
    for at, token in enumerate(tokens):
        start, end = spans[token]
        if at and tokens[at - 1] == token - 1:
            start = spans[token - 1][1]
        elif at:
            parts.append(" ")
        parts.append(text[start:end])
    return "".join(parts)
