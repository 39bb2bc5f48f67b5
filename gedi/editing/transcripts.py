"""Which zones take text, in what order, and dealing a transcript out over them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from gedi.errors import EditError
from gedi.formats.labels import DIRECTION, DIRECTIONS
from gedi.model import cuts, edits, levels
from gedi.model.checks import without_unstorable
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.text import direction
from gedi.model.types import Origin, TypeSet
from gedi.model.zone import TEXT, Key, Zone

_SAMPLE = 200  # zones, whose text tells the direction
_TEXTLESS = ("graphic", "image", "noise", "logo", "signature")


def takes_text(zone: Zone, types: TypeSet) -> bool:
    """A type that the config does not describe may have text, unless its name says otherwise."""
    if zone.text or any(spec.name == TEXT for spec in types[zone.type].attributes):
        return True
    name = zone.type.casefold()
    described = types[zone.type].origin is not Origin.DATA
    return not (
        described or zone.member_ids or zone.is_ruling or any(word in name for word in _TEXTLESS)
    )


def lines_of(page: Page, types: TypeSet, among: Iterable[Key] | None = None) -> list[Key]:
    """The text lines in reading order. Without any, the innermost zones that take text."""
    keys = page.tree()[0].tolist()
    inside = set(keys) if among is None else page.with_descendants(among)
    keys = [key for key in keys if key in inside]
    found = [
        k for k in keys if levels.level_in(page, k) == levels.LINE and takes_text(page[k], types)
    ]
    found = found or [k for k in keys if not page.children(k) and takes_text(page[k], types)]
    # A chain that runs from one region into another outranks the order of the regions.
    places: dict[int, int] = {}
    for at, key in enumerate(found):
        places.setdefault(page.order.chain_of(key)[0], at)
    return sorted(
        found, key=lambda key: (places[page.order.chain_of(key)[0]], page.order.rank(key))
    )


def neighbours(page: Page, key: Key, step: int, types: TypeSet) -> Iterator[Key]:
    """The zones of a zone's level that take text, after it in reading order or else before it."""
    level, chain = levels.level_in(page, key), page.order.chain_of(key)[::step]
    keys = page.tree()[0][::step]
    seen = set(chain)
    onward = keys[int(np.flatnonzero(keys == chain[-1])[0]) + 1 :].tolist()
    for other in (*chain[chain.index(key) + 1 :], *(k for k in onward if k not in seen)):
        if levels.level_in(page, other) == level and takes_text(page[other], types):
            yield other


def deal(draft: Draft, keys: Sequence[Key], transcript: str) -> int:
    """A line of text for each zone; the last takes any that are left over. Returns their number.

    Text with no line breaks is shared out by the zones' widths."""
    lines = [without_unstorable(line).strip(" \t\ufeff") for line in transcript.splitlines()]
    if not (lines := [line for line in lines if line.strip()]) or not keys:
        raise EditError("There is no text to deal out." if keys else "No zone here takes text.")
    if len(lines) == 1 and len(keys) > 1:
        lines = _flowed(
            lines[0], [cuts.Ruler.of(draft[key].shape, cuts.WORDS).length for key in keys]
        )
    texts = [*lines[: len(keys) - 1], "\n".join(lines[len(keys) - 1 :])]
    for key, text in zip(keys, texts, strict=False):
        if text:
            edits.set_attributes(draft, [key], {TEXT: text})
    return len(lines)


def _flowed(text: str, widths: Sequence[float]) -> list[str]:
    spans = cuts.spans_of(text, cuts.WORDS)
    if len(spans) < len(widths):
        return [text]
    ends = np.cumsum(np.maximum(widths, 1))
    homes = np.searchsorted(ends / ends[-1], np.mean(spans, axis=1) / len(text))
    if len(spans) == len(widths):  # the zones are words
        homes = np.arange(len(spans))
    return [
        cuts.text_of(np.flatnonzero(homes == at).tolist(), text, spans) for at in range(len(widths))
    ]


def reads_leftwards(page: Page, keys: Sequence[Key]) -> bool:
    """What the zones' text says; or else their stated direction, or the text of the page."""
    zones = [zone for key in keys[:_SAMPLE] if (zone := page.get(key))]
    holders = [*zones[:1], *(page[zone.parent] for zone in zones[:1] if zone.parent is not None)]
    stated = [holder.attributes.get(DIRECTION) for holder in holders]
    stated.append(page.attributes.get(DIRECTION))
    for ways in (
        (direction(zone.text) for zone in zones),
        [way == DIRECTIONS["rtl"] for way in stated if way][:1],
        (direction(zone.text) for zone in islice(page.zones, _SAMPLE)),
    ):
        if votes := Counter(way for way in ways if way is not None):
            return votes.most_common(1)[0][0]
    return False
