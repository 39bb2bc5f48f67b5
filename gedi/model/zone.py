"""A zone: an immutable record, replaced whole by every edit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gedi.model.shapes import Shape

Key = int  # a zone's place on its page. Real files have no usable ids, so keys are our own.
Attributes = Mapping[str, str]

ID = "id"
NEXT = "nextZoneID"
MEMBERS = ("elements", "groupOf")  # the second is the older name
LINE = "lineID"
TEXT = "contents"
BASELINE = "baseline"
CONFIDENCE = "confidence"
LEVEL = "level"
CUTS = "offsets"
SEGMENTATION = "segmentation"
COMMENT = "comments"  # of pages too, and so named in PAGE

TYPE = "gedi_type"
BOX = ("col", "row", "width", "height")
GEOMETRY = frozenset({*BOX, "orientation", "orientationD", "polygon", "RLEIMAGE"})
# Attributes that tie zones together. They change through edits that keep the ties whole.
TIES = frozenset({ID, NEXT, *MEMBERS})
TYPE_AND_SHAPE = GEOMETRY | {TYPE}  # attributes in a file, but fields of a zone
RESERVED = TYPE_AND_SHAPE | TIES  # none of these is the user's to set

NO_ID = frozenset({"", "None", "<None>"})


class Zone(NamedTuple):
    type: str
    shape: Shape
    attributes: Attributes = MappingProxyType({})
    parent: Key | None = None

    @property
    def id(self) -> str:
        return self._reference(ID)

    @property
    def next_id(self) -> str:
        return self._reference(NEXT)

    @property
    def text(self) -> str:
        return self.attributes.get(TEXT, "")

    @property
    def is_ruling(self) -> bool:
        return any(word in self.type.casefold() for word in ("separator", "ruling"))

    @property
    def member_ids(self) -> list[str]:
        """The ids of the zones in this group; none if the zone is not a group."""
        listed = self.attributes.get(MEMBERS[0]) or self.attributes.get(MEMBERS[1])
        return [name.strip() for name in listed.split(";") if name.strip()] if listed else []

    def _reference(self, name: str) -> str:
        value = self.attributes.get(name, "").strip()
        return "" if value in NO_ID else value

    def with_attributes(self, values: Mapping[str, str | None]) -> Zone:
        return self._replace(attributes=updated(self.attributes, values))

    def with_members(self, ids: list[str]) -> Zone:
        name = MEMBERS[0] if self.attributes.get(MEMBERS[0]) else MEMBERS[1]
        return self.with_attributes({name: ";".join(ids) or None})


def parents_first(zones: Sequence[Zone]) -> Iterable[Key]:
    """The keys in order, but for zones that an edit has put inside a later one."""
    if all(zone.parent is None or zone.parent < key for key, zone in enumerate(zones)):
        return range(len(zones))

    def lineage(key: Key | None) -> list[Key]:
        return [] if key is None else [*lineage(zones[key].parent), key]

    return sorted(range(len(zones)), key=lineage)


def updated(attributes: Attributes, values: Mapping[str, str | None]) -> Attributes:
    """A copy with these values set. None removes an attribute."""
    return {name: value for name, value in {**attributes, **values}.items() if value is not None}


def difference(before: Attributes, after: Attributes) -> dict[str, str | None]:
    """The values that update one into the other."""
    return {n: after.get(n) for n in {**before, **after} if before.get(n) != after.get(n)}
