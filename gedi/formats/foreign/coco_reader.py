"""Reads COCO: boxes, polygons, masks, and bare lists of results."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gedi.formats.foreign import coco_masks
from gedi.formats.foreign.coco_index import CocoIndex, Record, key_of
from gedi.formats.geometry import box_at, number, outline_of
from gedi.formats.labels import IMAGE_ID
from gedi.formats.reading import Reading
from gedi.formats.syntax import TYPED_KEYS, as_text, attributes_in, json_of
from gedi.model.raster import filled
from gedi.model.shapes import MAX_COORDINATE, Pixels, Shape
from gedi.model.zone import CONFIDENCE, ID, TEXT

IMAGE_KEYS = frozenset({"id", "file_name", "width", "height"})
KEYS = frozenset({"id", "image_id", "category_id", "bbox", "segmentation", "area"})
_NEAR = 4  # pixels, by which programs round a box and its outline apart
_NAMES = {"score": CONFIDENCE, "text": TEXT, "utf8_string": TEXT, "transcription": TEXT}


def read(data: bytes, reading: Reading) -> None:
    index = CocoIndex(data, reading.name, reading.names)
    reading.notes.update(index.notes)
    reading.names = index.names
    for key in index.images:
        read_excerpt(index.excerpt(key), index.types, reading)


def read_excerpt(data: bytes, types: Mapping[str, str], reading: Reading) -> None:
    excerpt = json_of(data, reading.name)
    (image,), annotations = excerpt["images"], excerpt["annotations"]
    size = [number(image.get(side)) for side in ("width", "height")]
    if not all(size):  # a list of results states a size only in its masks
        masks = (a["segmentation"] for a in annotations if type(a.get("segmentation")) is dict)
        size = next(
            ([*map(number, m["size"][::-1])] for m in masks if type(m.get("size")) is list), []
        )
    typed: set[str] = set()
    further = {IMAGE_ID: as_text(image.get("id"))} | attributes_in(image, IMAGE_KEYS, typed)
    page = reading.page(as_text(image.get("file_name") or ""), size, further)
    for annotation in annotations:
        if annotation.get("iscrowd") == 0:
            del annotation["iscrowd"]
    listed = [{} if KEYS.issuperset(a) else further_attributes(a, typed) for a in annotations]
    # Links name these ids, so an annotation's number must not take one.
    given = {attributes[ID] for attributes in listed if ID in attributes}
    for annotation, attributes in zip(annotations, listed, strict=True):
        if "id" in annotation and str(annotation["id"]) not in given:
            attributes = {ID: str(annotation["id"]), **attributes}
        shape: Shape | None = _box(annotation, reading)
        if segmentation := annotation.get("segmentation"):
            shape = _segmented(segmentation, shape, size, reading)
        page.add(types[key_of(annotation.get("category_id"))], shape, attributes)
    if typed := typed - {"score", "iscrowd"}:
        page.attributes[TYPED_KEYS] = reading.storable_text(" ".join(sorted(typed)))


def further_attributes(annotation: Record, typed: set[str]) -> dict[str, str]:
    further = attributes_in(annotation, KEYS, typed)
    for theirs, ours in _NAMES.items():
        if theirs in further and ours not in further:
            further[ours] = further.pop(theirs)
    return further


def _segmented(
    drawn: Any, box: Shape | None, size: list[float | None], reading: Reading
) -> Shape | None:
    try:
        shape = _shape(drawn, size, reading)
    except (KeyError, TypeError, ValueError, OverflowError):
        reading.notes.odd["damaged or empty segmentations, read as their boxes"] += 1
        return box
    if shape and box and math.dist(shape.bounds, box.bounds) > _NEAR:
        reading.notes.lost["boxes that are not those of their segmentations"] += 1
    return shape or box


def _shape(drawn: Any, size: list[float | None], reading: Reading) -> Shape | None:
    if isinstance(drawn, dict):
        reading.notes.odd["masks of another size than their image"] += drawn["size"][::-1] != size
        return Pixels(coco_masks.decode(drawn))
    parts = drawn if type(drawn[0]) is list else [drawn]
    if len(usable := [part for part in parts if len(part) > 4]) < len(parts):
        reading.notes.odd["polygons of under three points, left out"] += len(parts) - len(usable)
    if len(usable) < 2:
        return outline_of(list(map(float, usable[0])), reading.notes.odd) if usable else None
    outlines = [np.array(part, float).reshape(-1, 2) for part in usable]
    if not abs(np.concatenate(outlines)).max() <= MAX_COORDINATE / 100:
        raise ValueError
    shape = Pixels(filled(outlines, (0, 0, MAX_COORDINATE, MAX_COORDINATE)))
    reading.notes.lost["polygons in several parts, read as pixel regions"] += 1
    return shape


def _box(annotation: Record, reading: Reading) -> Shape | None:
    match annotation.get("bbox"):
        case [x, y, width, height]:
            return box_at(number(x), number(y), number(width), number(height), reading.notes.odd)
    return None
