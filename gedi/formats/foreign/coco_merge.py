"""Puts edited pages back into their COCO file. All that was not edited stays as it was."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import msgspec

from gedi.formats.foreign.coco_index import CocoIndex, Record
from gedi.formats.foreign.coco_reader import KEYS, further_attributes, read_excerpt
from gedi.formats.foreign.coco_writer import annotations_of, categories_of
from gedi.formats.labels import PageLabels
from gedi.formats.reading import Reading
from gedi.formats.syntax import as_text, json_of
from gedi.formats.writing import Writing, flat_attributes
from gedi.model.shapes import Box
from gedi.model.zone import ID, Zone

_GEOMETRY = ("bbox", "segmentation", "area")
_encode = msgspec.json.encode


class _Identified(msgspec.Struct):
    id: Any = None


def merge(old: bytes, pages: Sequence[PageLabels], writing: Writing) -> bytes:
    index = CocoIndex(old, "The source", writing.names)
    writing.names = index.names.with_types(zone.type for page in pages for zone in page.zones)
    ids = (msgspec.json.decode(raw, type=_Identified).id for raw in index.annotations)
    unused = count(max((n for n in ids if type(n) is int), default=0) + 1)
    annotations: list[Any] = list(index.annotations)
    for page in pages:
        _merge_page(page, index, annotations, unused, writing)
    annotations = [annotation for annotation in annotations if annotation is not None]
    if not index.top:
        return _encode(annotations)
    new = [c for c in categories_of(writing.names) if c["name"] not in index.names.numbers]
    categories = (msgspec.json.decode(index.top.get("categories", b"[]")) or []) + new
    return _encode({**index.top, "categories": categories, "annotations": annotations})


def _merge_page(
    page: PageLabels,
    index: CocoIndex,
    annotations: list[Any],
    unused: Iterator[int],
    writing: Writing,
) -> None:
    image = index.images[key := index.key_for(page.attributes)]
    # An annotation that was never a zone, such as a caption, is none of our business.
    left = {
        at: z for at in index.places.get(key, ()) if (z := _zone(image, annotations[at], index))
    }
    by_content = {_content(zone): place for place, zone in left.items()}
    edited = []
    for at, (zone, attributes) in enumerate(zip(page.zones, flat_attributes(page), strict=True)):
        place = by_content.get(_content(zone._replace(attributes=attributes)))
        if place in left and left[place].shape == zone.shape:
            del left[place]
        else:
            edited.append(at)
    by_id = {zone.id: place for place, zone in left.items() if zone.id}
    made = dict(annotations_of(page, writing, (), with_ids=False))
    for zone, new in ((page.zones[at], made[at]) for at in edited if at in made):
        new |= {"image_id": image.get("id"), "category_id": writing.names.ids[zone.type]}
        if (place := by_id.pop(zone.id, None)) is None:
            annotations.append({"id": next(unused), **new})
            continue
        was, before = json_of(bytes(annotations[place]), "The source"), left.pop(place)
        if before.shape == zone.shape:
            new = {n: v for n, v in new.items() if n not in _GEOMETRY}
            new |= {name: was[name] for name in _GEOMETRY if name in was}
        elif type(zone.shape) is Box and not was.get("segmentation"):
            new["segmentation"] = []
        elif isinstance(was.get("segmentation"), list) and isinstance(new["segmentation"], dict):
            writing.lost["polygons, written as masks"] += 1
        annotations[place] = _updated(was, new)
    for place in left:
        annotations[place] = None


def _zone(image: Record, annotation: msgspec.Raw, index: CocoIndex) -> Zone | None:
    excerpt = _encode({"images": [image], "annotations": [annotation]})
    read_excerpt(excerpt, index.types, reading := Reading("The source"))
    return next(iter(reading.finish()[0].zones), None)


def _content(zone: Zone) -> tuple[object, ...]:
    """But for the id, since the file gave a new zone one of its own."""
    return zone.type, zone.shape.bounds, *sorted(i for i in zone.attributes.items() if i[0] != ID)


def _updated(old: Record, new: Record) -> Record:
    """Further keys keep their places and their JSON types for as long as they keep their values."""
    attributes, merged = new.pop("attributes", {}), {"id": old.get("id")}
    nested = old["attributes"] if isinstance(old.get("attributes"), dict) else {}
    for name, value in old.items():
        if name not in KEYS and value is not nested:
            stood_for = further_attributes({name: value}, set())
            if stood_for.items() <= attributes.items():
                merged[name] = value
                attributes = {n: text for n, text in attributes.items() if n not in stood_for}
    same = {n: value for n, value in nested.items() if as_text(value) == attributes.get(n)}
    return merged | new | ({"attributes": attributes | same} if attributes else {})
