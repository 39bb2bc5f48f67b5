"""Whether a zone is a region, a line, a word or a glyph."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.zone import BASELINE, LEVEL, Key, Zone, parents_first

LEVELS = ("region", "line", "word", "glyph")
REGION, LINE, WORD, GLYPH = range(4)
PLAIN_TYPES = ("TextRegion", "TextLine", "Word", "Glyph")  # for zones whose file gives no type

_NUMBERS = {name: level for level, name in enumerate(LEVELS)}
_TYPE_NAMES = {
    LINE: r"(dl_)?(text[ _-]?)?line(gt)?"
    r"|(default|heading|interlinear|dropcapital|custom)line(:.*)?",
    WORD: r"(dl_)?word",
    GLYPH: r"(dl_)?(glyph|char|character)",
}


def levels_of(zones: Sequence[Zone], known: Mapping[str, int] = {}) -> list[int]:
    """`known` has the levels of types that the page itself may not state."""
    by_type, levels = {**known, **stated_levels(zones)}, [REGION] * len(zones)
    for key in parents_first(zones):
        zone = zones[key]
        levels[key] = level_of(zone, by_type, 0 if zone.parent is None else levels[zone.parent])
    return levels


def stated_levels(zones: Sequence[Zone]) -> dict[str, int]:
    """The level of each type, as a page uses it."""
    stating = (zone for zone in zones if zone.attributes.get(LEVEL) in _NUMBERS)
    return {zone.type: _NUMBERS[zone.attributes[LEVEL]] for zone in stating}


def level_of(zone: Zone, by_type: Mapping[str, int], of_parent: int) -> int:
    """A zone that states no level takes that of its type, as the page uses or names it."""
    if (stated := _NUMBERS.get(zone.attributes.get(LEVEL, ""))) is not None:
        return stated
    if level := by_type.get(zone.type, level_of_type(zone.type)):
        return level
    return min(GLYPH, of_parent + 1) if of_parent else LINE * (BASELINE in zone.attributes)


def level_in(zones: Page | Draft, key: Key) -> int:
    """Of one zone, without a look at the rest of its page."""
    zone = zones[key]
    return level_of(zone, {}, 0 if zone.parent is None else level_in(zones, zone.parent))


@lru_cache(maxsize=1024)
def level_of_type(name: str) -> int:
    named = (level for level, names in _TYPE_NAMES.items() if re.fullmatch(names, name, re.I))
    return next(named, REGION)
