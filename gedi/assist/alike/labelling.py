"""Gives look-alikes a label: a new zone where there is none, or else the zone that is there."""

from collections.abc import Mapping
from typing import NamedTuple

from gedi.assist.acceptance import TYPE_DETECTOR
from gedi.assist.alike.hits import Hit, zone_at
from gedi.assist.proposals import Proposal
from gedi.editing.nesting import holder_of
from gedi.errors import EditError
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.levels import level_in
from gedi.model.types import TypeSet
from gedi.model.zone import Key

DETECTOR = "alike"


class Label(NamedTuple):
    type: str
    values: Mapping[str, str] = {}
    retypes: bool = True  # or else a zone of another type stays as it is
    overwrites: bool = True  # the values that a zone has


def accept(draft: Draft, hit: Hit, key: Key | None, label: Label, types: TypeSet) -> None:
    """`key` is that of the hit's zone, if it had one and that is still as it was. Hits of one
    search never overlap, so they can share a draft."""
    if hit.type and key is None:
        raise EditError("A zone has changed since the search. Search again.")
    if key is None and (key := zone_at(draft.page, hit.box, label.type)) is None:
        zone = Proposal(label.type, hit.box, hit.likeness).as_zone(DETECTOR)
        key = draft.add(zone._replace(attributes={**types[zone.type].defaults, **zone.attributes}))
        if level_in(draft, key) and (holder := holder_of(draft, key)) is not None:
            edits.nest(draft, key, holder)
        label = label._replace(overwrites=True)  # the type's defaults
    _give(draft, key, label, types)


def _give(draft: Draft, key: Key, label: Label, types: TypeSet) -> None:
    """A label without a type leaves the type alone."""
    held = draft[key].attributes
    values = {n: value for n, value in label.values.items() if label.overwrites or not held.get(n)}
    if label.type not in ("", draft[key].type):
        if not label.retypes:
            return
        edits.retype(draft, [key], types[label.type])
        values[TYPE_DETECTOR] = DETECTOR
    edits.set_attributes(draft, [key], values)
