"""Which zones take text, in what order, and dealing a transcript out over them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from gedi.errors import EditError
from gedi.formats.labels import DIRECTION, DIRECTIONS
from gedi.model import cuts, edits, levels
from gedi.model.checks import without_unstorable
from gedi.model.draft import Draft
from gedi.model.page import Keys, Page
from gedi.model.runs import Mask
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


def lines_of(
    page: Page, types: TypeSet, among: Iterable[Key] | None = None, shown: Mask | None = None
) -> list[Key]:
    """The text lines in reading order. Without any, the innermost zones that take text."""
    keys = _as_read(page, shown).tolist()
    if among is not None:
        keys = list(filter(page.with_descendants(among).__contains__, keys))
    found = [
        k for k in keys if levels.level_in(page, k) == levels.LINE and takes_text(page[k], types)
    ]
    return found or [k for k in keys if not page.children(k) and takes_text(page[k], types)]


def neighbours(page: Page, key: Key, step: int, types: TypeSet, shown: Mask) -> Iterator[Key]:
    """The zones of a zone's level that take text, after it in reading order or else before it."""
    level, keys = levels.level_in(page, key), _as_read(page, None)[::step]

    def is_alike(other: Key) -> bool:
        return levels.level_in(page, other) == level and takes_text(page[other], types)

    onward = keys[int(np.flatnonzero(keys == key)[0]) + 1 :]
    for other in onward[shown[onward]].tolist():
        # A paragraph and its lines can be of one level, if their type names none.
        if is_alike(other) and not any(map(is_alike, page.children(other))):
            yield other


def _as_read(page: Page, shown: Mask | None) -> Keys:
    """As the tree has them, but a chain that runs from one parent into another outranks that."""
    keys, order = page.tree()[0].copy(), page.order
    places = np.zeros(page.unused_key, np.intp)
    places[keys] = np.arange(len(keys))
    slots = places[order.keys]
    keys[slots[np.lexsort((slots, order.chain_numbers))]] = order.keys
    return keys if shown is None else keys[shown[keys]]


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
    edits.set_texts(draft, {key: text for key, text in zip(keys, texts, strict=False) if text})
    return len(lines)


def _flowed(text: str, widths: Sequence[float]) -> list[str]:
    spans = cuts.spans_of(text, cuts.WORDS)
    if len(spans) < len(widths):
        return [text]
    ends = np.cumsum(np.maximum(widths, 1))
    starts = np.searchsorted(np.mean(spans, axis=1) / len(text), ends[:-1] / ends[-1])
    # Every zone gets a word at least.
    least = np.arange(1, len(widths))
    starts = np.maximum.accumulate((starts - least).clip(0, len(spans) - len(widths))) + least
    return [
        cuts.text_of(range(a, b), text, spans)
        for a, b in pairwise([0, *starts.tolist(), len(spans)])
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
