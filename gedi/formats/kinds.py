"""What kind of region a zone is, for formats that have an element for each."""

import re
from functools import lru_cache

from gedi.model.zone import Zone

KIND = "regionKind"  # stated only where the type does not imply it

# PAGE's kinds of region, and the types that imply each.
_KINDS = {
    "text": "",
    "image": "figure|picture|photo|illustration|halftone",
    "lineDrawing": "drawing",
    "graphic": "(dl)?logo|(dl)?signature|stamp|letterhead|decoration|barcode",
    "table": "",
    "chart": "",
    "map": "",
    "separator": "rule|ruling",
    "maths": "math|formula|equation",
    "chem": "",
    "music": "",
    "advert": "advertisement",
    "noise": "",
    "unknown": "",
    "custom": "",
}
REGION_TYPES = {kind: f"{kind[0].upper()}{kind[1:]}Region" for kind in _KINDS}


@lru_cache(maxsize=1024)
def implied_kind(name: str) -> str:
    patterns = ((k, f"{k}(region)?|{types or k}") for k, types in _KINDS.items())
    return next((kind for kind, pattern in patterns if re.fullmatch(pattern, name, re.I)), "text")


def kind_of(zone: Zone) -> str:
    stated = zone.attributes.get(KIND)
    named = zone.type in REGION_TYPES.values()
    return stated if stated and stated in _KINDS and not named else implied_kind(zone.type)


def state_kind(attributes: dict[str, str], name: str, kind: str) -> None:
    if kind != implied_kind(name):
        attributes.setdefault(KIND, kind)
