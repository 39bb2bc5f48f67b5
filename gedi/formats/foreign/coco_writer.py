"""Writes COCO. What COCO has no key for goes into each annotation's `attributes`."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec

from gedi.formats.foreign import coco_masks
from gedi.formats.foreign.coco_index import Record, stem_of
from gedi.formats.foreign.coco_reader import IMAGE_KEYS, KEYS
from gedi.formats.labels import IMAGE_ID, Names, PageLabels
from gedi.formats.syntax import TYPED_KEYS, keys_for
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing, confidence_in, flat_attributes
from gedi.model.shapes import Box, Pixels
from gedi.model.zone import CONFIDENCE, ID, LINE, MEMBERS, NEXT

_TIES = frozenset({NEXT, LINE, *MEMBERS})
_encode = msgspec.json.encode


class Part(NamedTuple):
    """An image and its annotations, encoded but for the ids, which only the whole file settles."""

    image: Record
    annotations: list[bytes]
    ids: list[int | None]  # those that they had in COCO
    types: list[str]


def parts(pages: Sequence[PageLabels], writing: Writing) -> list[Part]:
    return [_part(page, writing) for page in pages]


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    return gather(parts(pages, writing), writing)


def gather(listed: list[Part], writing: Writing) -> bytes:
    images, annotations = _numbered(listed, writing)
    head = {
        "info": {},
        "licenses": [],
        "categories": categories_of(writing.names),
        "images": images,
    }
    return b"".join(
        [_encode(head)[:-1], b',\n"annotations":[\n', b",\n".join(annotations), b"\n]}\n"]
    )


def results(pages: Sequence[PageLabels], writing: Writing) -> list[Part]:
    for page in pages:
        unscored = [
            k for k, zone in enumerate(page.zones) if confidence_in(zone.attributes) is None
        ]
        writing.lost["zones with no confidence, given the score 1"] += len(unscored)
        writing.lost.update(
            f"page attributes “{n}”" for n in page.further if n not in (IMAGE_ID, TYPED_KEYS)
        )
        for key in unscored:
            page.zones[key] = page.zones[key].with_attributes({CONFIDENCE: "1"})
    return parts(pages, writing)


def gather_results(listed: list[Part], writing: Writing) -> bytes:
    writing.lost["names and sizes of images, and names of classes"] += len(listed)
    return b"[\n" + b",\n".join(_numbered(listed, writing)[1]) + b"\n]\n"


def _part(page: PageLabels, writing: Writing) -> Part:
    further = page.further
    was = further.pop(IMAGE_ID, None)
    typed = set(further.pop(TYPED_KEYS, "").split()) - KEYS
    image = keys_for(further, typed)
    image |= {n: value for n, value in image.pop("attributes", {}).items() if n not in IMAGE_KEYS}
    image |= {"file_name": page.image_name, "width": page.size[0], "height": page.size[1]}
    part = Part({"id": int(was) if was and was.isdecimal() else was, **image}, [], [], [])
    for key, annotation in annotations_of(page, writing, typed, with_ids=was is None):
        name = page.zones[key].id
        part.types.append(page.zones[key].type)
        part.annotations.append(_encode(annotation))
        part.ids.append(int(name) if was and name.isdecimal() and len(name) < 18 else None)
    return part


def annotations_of(
    page: PageLabels, writing: Writing, typed: Container[str], with_ids: bool
) -> Iterator[tuple[int, Record]]:
    """Each zone's key and annotation. An id that COCO gave need not be repeated inside."""
    size = page.size
    tied = with_ids or any(
        z.parent is not None or not _TIES.isdisjoint(z.attributes) for z in page.zones
    )
    for key, (zone, attributes) in enumerate(zip(page.zones, flat_attributes(page), strict=True)):
        shape, crowd = zone.shape, attributes.pop("iscrowd", "0") in ("1", "true")
        if not tied:
            attributes.pop(ID, None)
        drawn: Any
        if type(shape) is Box:
            drawn = [shape.corners]
        elif isinstance(shape, Pixels):
            runs = shape.runs.clipped((0, 0, *size))
            if runs != shape.runs:
                writing.lost[CLIPPED if runs else OFF_THE_PAGE] += 1
            if not runs:
                continue
            shape, drawn = Pixels(runs), coco_masks.encode(runs, size, packed=not crowd)
        else:
            drawn = [shape.outline.round(6).ravel().tolist()]
        annotation = {
            "bbox": shape.bounds[:],
            "area": shape.area,
            "iscrowd": int(crowd),
            "segmentation": drawn,
        }
        if (score := confidence_in(attributes)) is not None:
            annotation["score"] = score
            del attributes[CONFIDENCE]
        if attributes:
            annotation = annotation | keys_for(attributes, typed) | annotation
        yield key, annotation


def _numbered(listed: list[Part], writing: Writing) -> tuple[list[Record], list[bytes]]:
    """Ids stay as they were if they can: results are matched with the truth by them."""
    listed = list(map(Part._make, listed))  # those of a resumed run are plain lists
    wanted = [_image_id(part.image, writing.names) for part in listed]
    image_ids = _unique(wanted, None, writing.names.images.values())
    # pycocotools takes a match with annotation 0 for no match.
    had = [number for part in listed for number in part.ids]
    numbers = iter(ids := _unique(had, 0, ()))
    strangers = wanted.count(None) if writing.names.images else 0
    writing.lost["images that the given names do not list, with new ids"] += strangers
    writing.lost["ids that are 0 or not unique, replaced"] += sum(
        old != new
        for old, new in zip((*wanted, *had), (*image_ids, *ids), strict=True)
        if old is not None
    )
    annotations, classes = [], {name: _encode(n) for name, n in writing.names.ids.items()}
    for part, image_id in zip(listed, map(_encode, image_ids), strict=True):
        annotations += [
            b'{"id":%d,"image_id":%b,"category_id":%b,%b'
            % (next(numbers), image_id, classes[kind], rest[1:])
            for kind, rest in zip(part.types, part.annotations, strict=True)
        ]
    return [p.image | {"id": n} for p, n in zip(listed, image_ids, strict=True)], annotations


def _unique(ids: list[Any], barred: object, others: Iterable[Any]) -> list[Any]:
    unused = count(max((n for n in (*ids, *others) if type(n) is int), default=0) + 1)
    taken, unique = {None, barred}, []
    for wish in ids:
        unique.append(next(unused) if wish in taken else wish)
        taken.add(wish)
    return unique


def _image_id(image: Record, names: Names) -> Any:
    return names.images.get(stem_of(image["file_name"])) if names.images else image["id"]


def categories_of(names: Names) -> list[Record]:
    return [
        {"id": names.ids[name], "name": name, "supercategory": "", **names.categories.get(name, {})}
        for name in dict.fromkeys(names.classes)
    ]
