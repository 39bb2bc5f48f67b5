"""Whether a zone is a region, a line, a word or a glyph."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gedi.model.zone import BASELINE, LEVEL, Zone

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


def levels_of(zones: Sequence[Zone]) -> list[int]:
    """A zone that states no level takes that of its type, as the page uses or names it."""
    stated = [_NUMBERS.get(zone.attributes.get(LEVEL, "")) for zone in zones]
    by_type = {z.type: level for z, level in zip(zones, stated, strict=True) if level is not None}
    levels: list[int] = []
    for zone, level in zip(zones, stated, strict=True):
        if level is None:
            level = by_type.get(zone.type, _named(zone.type))
            if not level and zone.parent is not None and levels[zone.parent]:
                level = min(GLYPH, levels[zone.parent] + 1)
            elif not level and BASELINE in zone.attributes:
                level = LINE
        levels.append(level)
    return levels


@lru_cache(maxsize=1024)
def _named(name: str) -> int:
    named = (level for level, names in _TYPE_NAMES.items() if re.fullmatch(names, name, re.I))
    return next(named, REGION)
