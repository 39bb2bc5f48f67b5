"""Divides the text of a zone that is split, and keeps a parent's text in step with its children."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from gedi.editing.aligning import likely_cuts
from gedi.model import cuts, edits
from gedi.model.draft import Draft
from gedi.model.geometry import Geometry
from gedi.model.runs import Mask
from gedi.model.shapes import frame_of
from gedi.model.text import gaps_around
from gedi.model.zone import CUTS, TEXT, Key, Zone


def separator_in(draft: Draft, parent: Key, children: Sequence[Key]) -> str | None:
    """The usual white space between the children's texts, if the parent's is just theirs."""
    texts = [text for child in children if (text := draft[child].text)]
    if not texts or (gaps := gaps_around(texts, draft[parent].text)) is None:
        return None
    return Counter(gaps[1:-1] or ["\n"]).most_common(1)[0][0]


def told_by(draft: Draft, children: Sequence[Key], separator: str) -> str:
    return separator.join(text for child in children if (text := draft[child].text))


def replace_in_parent(draft: Draft, parent: Key | None, old: Sequence[str], new: str) -> None:
    """Where the parent's text has these parts one after the other, it gets the new text instead."""
    parts = [part for part in old if part]
    if parent is None or not parts or not (whole := draft[parent].text):
        return
    found = list(re.finditer(r"\s*".join(map(re.escape, parts)), whole))
    if len(found) == 1:
        text = whole[: found[0].start()] + new + whole[found[0].end() :]
        edits.set_attributes(draft, [parent], {TEXT: text})


def divided(zone: Zone, sides: Sequence[Geometry], stacked: bool, ink: Mask | None) -> list[str]:
    """Each token goes to the side on which it lies."""
    lines = zone.text.splitlines()
    if stacked and len(lines) > 1:
        return _dealt(zone, cuts.LINES, sides, ink)
    if stacked:  # the line breaks were not typed, so the words are shared by area
        frame = frame_of(zone.shape)
        vertical = len(zone.text.split()) == 1 and frame.height > 2 * frame.width
        spans = cuts.spans_of(zone.text, cuts.CHARACTERS if vertical else cuts.WORDS)
        areas = np.cumsum([side.area for side in sides])
        middles = np.array([sum(span) / 2 for span in spans]) / max(1, len(zone.text))
        homes = np.searchsorted(areas / areas[-1], middles) * (len(spans) > 1)
        return [
            cuts.text_of(np.flatnonzero(homes == at).tolist(), zone.text, spans)
            for at in range(len(sides))
        ]
    if len(lines) > 1:
        zone, ink = zone.with_attributes({CUTS: None}), None
    by_line = []
    for line in lines or [""]:
        letters = len(line.split()) == 1 or (
            CUTS in zone.attributes and cuts.unit_of(zone) == cuts.CHARACTERS
        )
        unit = cuts.CHARACTERS if letters else cuts.WORDS
        by_line.append(_dealt(zone.with_attributes({TEXT: line}), unit, sides, ink))
    return ["\n".join(filter(None, texts)) for texts in zip(*by_line, strict=True)]


def _dealt(zone: Zone, unit: str, sides: Sequence[Geometry], ink: Mask | None) -> list[str]:
    ruler, spans = cuts.Ruler.of(zone.shape, unit), cuts.spans_of(zone.text, unit)
    offsets = cuts.cuts_of(zone) if cuts.unit_of(zone) == unit else []
    if len(offsets) != len(spans) - 1:
        offsets = likely_cuts(zone, unit, ink)
    shares: list[list[int]] = [[] for _ in sides]
    for start, end, tokens in cuts.cells_of(zone.text, unit, offsets, ruler.length):
        middle = shapely.points(ruler.across((start + end) / 2).mean(axis=0))
        shares[int(shapely.distance(middle, np.array(sides)).argmin())] += tokens
    return [cuts.text_of(sorted(share), zone.text, spans) for share in shares]
