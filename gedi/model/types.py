"""Zone types and the attributes that each one offers."""

from __future__ import annotations

import colorsys
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from itertools import islice

from gedi.model.zone import RESERVED

PAGE_TYPE = "DL_PAGE"  # its entry defines the attributes of pages
HOTKEYS = (*"123456789", *(f"F{n}" for n in range(1, 13)))


class Visibility(Enum):
    SHOWN = "true"
    HIDDEN = "false"
    WHEN_CURRENT = "onlySelected"


class Origin(Enum):
    """Only a config that the user has binds the labels."""

    CONFIG, DEFAULT, DATA = range(3)


@dataclass(frozen=True)
class AttributeSpec:
    name: str
    default: str = ""
    choices: tuple[str, ...] = ()
    free_text: bool = True
    value_keys: Mapping[int, str] = field(default_factory=dict)  # digit -> value


@dataclass(frozen=True)
class ZoneType:
    name: str
    colour: str = "#808080"
    hotkey: str = ""
    visibility: Visibility = Visibility.SHOWN
    attributes: tuple[AttributeSpec, ...] = ()
    origin: Origin = field(default=Origin.CONFIG, compare=False)

    @property
    def defaults(self) -> dict[str, str]:
        """The attributes of a new zone. Configs may list shape and ties too; those are ours."""
        return {a.name: a.default for a in self.attributes if a.default and a.name not in RESERVED}

    def values_for(self, digit: int) -> dict[str, str]:
        return {a.name: a.value_keys[digit] for a in self.attributes if digit in a.value_keys}


class TypeSet:
    """An immutable, ordered set of types. Any other name gives a plain type."""

    def __init__(self, types: Iterable[ZoneType] = ()) -> None:
        self._types = {kind.name: kind for kind in types}

    def __iter__(self) -> Iterator[ZoneType]:
        return iter(self._types.values())

    def __contains__(self, name: str) -> bool:
        return name in self._types

    def __getitem__(self, name: str) -> ZoneType:
        return self._types.get(name) or _plain(name)

    @property
    def zone_types(self) -> list[ZoneType]:
        return [kind for kind in self if kind.name != PAGE_TYPE]

    @property
    def hotkeys(self) -> dict[str, str]:
        """Key -> type name. A digit that no type claims stands for the type at that position."""
        by_position = zip(HOTKEYS[:9], (kind.name for kind in self.zone_types), strict=False)
        claimed = {kind.hotkey: kind.name for kind in reversed(self.zone_types) if kind.hotkey}
        return dict(by_position) | claimed

    @property
    def is_binding(self) -> bool:
        return any(kind.origin is Origin.CONFIG for kind in self)

    def having(self, origin: Origin) -> TypeSet:
        return TypeSet(replace(kind, origin=origin) for kind in self)

    def replaced(self, kind: ZoneType) -> TypeSet:
        """With this type in place of its namesake. It takes its key from any other."""
        others = (replace(k, hotkey="") if k.hotkey == kind.hotkey else k for k in self)
        return TypeSet([*others, kind])

    def with_plain(self, names: Iterable[str]) -> TypeSet:
        """With a type for each new name, in a colour unlike those before it."""
        types = dict(self._types)
        for name in names:
            if name not in types:
                used = [bytes.fromhex(k.colour[1:]) for k in islice(reversed(types.values()), 30)]
                offers = [colour_for(name, attempt) for attempt in range(12)]
                gaps = [
                    min((math.dist(bytes.fromhex(c[1:]), u) for u in used), default=0)
                    for c in offers
                ]
                types[name] = ZoneType(name, offers[gaps.index(max(gaps))], origin=Origin.DATA)
        return TypeSet(types.values())

    def merged(self, others: Iterable[ZoneType]) -> TypeSet:
        """With the types and attributes that only the others have. Ours win every clash."""
        types = dict(self._types)
        for other in others:
            if ours := types.get(other.name):
                known = {spec.name for spec in ours.attributes}
                extra = tuple(spec for spec in other.attributes if spec.name not in known)
                types[other.name] = replace(ours, attributes=ours.attributes + extra)
            else:
                taken = any(kind.hotkey == other.hotkey for kind in types.values())
                types[other.name] = replace(other, hotkey="") if taken else other
        return TypeSet(types.values())


@lru_cache(maxsize=1024)
def _plain(name: str) -> ZoneType:
    return ZoneType(name, colour_for(name), origin=Origin.DATA)


def distinct_colour(number: int) -> str:
    """A strong colour, far in hue from those of the neighbouring numbers."""
    golden_ratio = 0.61803398875
    red, green, blue = colorsys.hsv_to_rgb((0.58 + number * golden_ratio) % 1, 0.9, 1)
    value = min(0.9, 0.52 / (0.3 * red + 0.59 * green + 0.11 * blue))  # yellow is lost on paper
    return "#" + bytes(round(255 * value * channel) for channel in (red, green, blue)).hex()


def colour_for(name: str, attempt: int = 0) -> str:
    """The same colour for a name on every machine."""
    return distinct_colour(zlib.crc32(name.encode(errors="replace")) + attempt)
