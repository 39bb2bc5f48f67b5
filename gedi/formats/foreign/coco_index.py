"""Cuts a COCO file into one excerpt for each image, without building its annotations."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import msgspec

from gedi.errors import ForeignFileError, ReadError
from gedi.formats.labels import IMAGE_ID, Names, Notes
from gedi.formats.syntax import as_text, json_of

Record = dict[str, Any]


class _Tie(msgspec.Struct, gc=False):
    image_id: int | str | float | None = None
    category_id: int | str | float | None = None


class CocoIndex:
    def __init__(self, data: bytes, name: str, given: Names) -> None:
        """`given` names the images and classes of a bare list of results."""
        self.notes = Notes()
        try:
            self.top, self.annotations = _parts(data, name)
            images, categories = (
                msgspec.json.decode(self.top.get(key, b"[]"), type=list[Record] | None) or []
                for key in ("images", "categories")
            )
            ties = list(map(msgspec.json.Decoder(_Tie).decode, self.annotations))
        except msgspec.ValidationError as error:
            raise ReadError(f"{name} is not laid out as COCO is: {error}.") from None
        if ties and not categories and b'"caption"' in bytes(self.annotations[0]):
            raise ForeignFileError(f"{name} holds COCO's captions, and no zones.")
        places: dict[object, list[int]] = defaultdict(list)
        for place, tie in enumerate(ties):
            places[tie.image_id].append(place)
        self.places: dict[str, list[int]] = defaultdict(list)  # of each image's annotations
        for image_id, listed in places.items():
            self.places[key_of(image_id)] += listed
        self.images = {key_of(image.get("id")): image for image in images}
        if len(self.images) < len(images):
            (repeated, _), *_ = Counter(key_of(image.get("id")) for image in images).most_common(1)
            raise ReadError(f"{name}: several of its images have the id {repeated}.")
        stems = {key_of(image_id): stem for stem, image_id in given.images.items()}
        for image_id in places:
            if (key := key_of(image_id)) not in self.images:
                self.images[key] = {"id": image_id, "file_name": stems.get(key, key)}
                self.notes.odd["images that annotations name but the file does not list"] += bool(
                    images
                )
        self._name_classes(
            categories, {key_of(t) for t in {tie.category_id for tie in ties}}, given
        )
        for key in sorted(self.top.keys() - {"images", "categories", "annotations"}):
            self.notes.lost[f"entries “{key}” at the top of a COCO file"] += len(self.top[key]) > 2

    def image_name(self, key: str) -> str:
        return as_text(self.images[key].get("file_name") or key)

    def key_for(self, page: Mapping[str, str]) -> str:
        """The image that a page was read from. Ids change when a file is made again."""
        key, name = key_of(page.get(IMAGE_ID)), stem_of(page.get("src", ""))
        if key in self.images and (
            len(self.images) == 1 or stem_of(self.image_name(key)) in (name, key)
        ):
            return key
        keys = [key for key in self.images if stem_of(self.image_name(key)) == name]
        if len(keys) != 1:
            raise ReadError(f"It no longer lists just one image named {name}.")
        return keys[0]

    def excerpt(self, key: str) -> bytes:
        annotations = [self.annotations[place] for place in self.places.get(key, ())]
        return msgspec.json.encode({"images": [self.images[key]], "annotations": annotations})

    def _name_classes(self, categories: list[Record], used: set[str], given: Names) -> None:
        if not categories:
            categories = [{"name": name, "id": number} for name, number in given.ids.items()]
        listed = {key_of(category.get("id")): category for category in categories}
        for key in sorted(used - listed.keys(), key=lambda key: key.zfill(20)):
            self.notes.odd["classes with a number but no name"] += 1
            listed[key] = {"id": int(key) if key.isdecimal() else key}
        self.types = {key: as_text(category.get("name", key)) for key, category in listed.items()}
        merged = len(self.types) - len(set(self.types.values()))
        self.notes.lost["classes merged with another of the same name"] += merged
        named = {self.types[key]: c for key, c in reversed(listed.items()) if "id" in c}
        stems = {
            stem_of(self.image_name(key)): image.get("id") for key, image in self.images.items()
        }
        self.names = Names(tuple(dict.fromkeys(self.types.values())), named, stems)


def key_of(identifier: object) -> str:
    """Files spell one id as 7, 7.0 and "7"."""
    return str(identifier).removesuffix(".0")


def stem_of(name: str) -> str:
    return re.sub(r"(?s)^.*[/\\]|\.[A-Za-z]\w{0,3}$", "", name)


def _parts(data: bytes, name: str) -> tuple[dict[str, msgspec.Raw], list[msgspec.Raw]]:
    top = json_of(data, name, dict[str, msgspec.Raw] | list[msgspec.Raw])
    if isinstance(top, list):
        if top and b'"image_id"' not in bytes(top[0]):
            raise ForeignFileError(f"{name} is JSON, but not COCO's or LabelMe's.")
        return {}, top
    listed = [bytes(memoryview(top.get(key, b""))[:200]) for key in ("images", "annotations")]
    if not any(text.startswith(b"[") and text[1:].lstrip()[:1] in b"{]" for text in listed):
        raise ForeignFileError(f"{name} is JSON, but not COCO's or LabelMe's.")
    return top, msgspec.json.decode(top.get("annotations", b"[]"), type=list[msgspec.Raw])
