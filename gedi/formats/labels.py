"""The plain records that pass between a format's reader and another's writer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gedi.formats.gedi_xml import page_number
from gedi.imaging.decode import PageImage, Size
from gedi.model.page import IDENTITY
from gedi.model.zone import Zone

# Attributes that several formats have, under the one name that they get here.
ANGLE = "textAngle"  # degrees counter-clockwise
DIRECTION = "readingDirection"
DIRECTIONS = {
    "ltr": "left-to-right",
    "rtl": "right-to-left",
    "ttb": "top-to-bottom",
    "btt": "bottom-to-top",
}
ALTERNATIVE = "alternative"  # and a number from 1: other readings of the text
PARENT = "parentID"  # only in files of formats that do not nest
IMAGE_ID = "image_id"
PRINT_SPACE = "printSpace"


@dataclass
class PageLabels:
    attributes: dict[str, str]  # those of a DL_PAGE
    zones: list[Zone] = field(default_factory=list)  # a parent comes before its children
    image: PageImage | None = None

    @property
    def image_name(self) -> str:
        return self.attributes.get("src", "")

    def numbered(self, name: str, first: int) -> dict[str, str]:
        """The further attributes, with the page's number in its image under a format's name."""
        number = self.image.number if self.image else page_number(self.attributes, 0)
        own = {name: str(number - 1 + first)}
        return own | self.further if number == 1 else self.further | own

    @property
    def size(self) -> Size:
        return int(self.attributes["width"]), int(self.attributes["height"])

    @property
    def further(self) -> dict[str, str]:
        return {name: value for name, value in self.attributes.items() if name not in IDENTITY}


@dataclass
class Notes:
    """How often each thing was found odd in a source, or could not be carried over."""

    odd: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)

    def update(self, other: Notes) -> None:
        self.odd.update(other.odd)
        self.lost.update(other.lost)


@dataclass(frozen=True)
class Names:
    """What the numbers in YOLO and COCO files stand for."""

    classes: tuple[str, ...] = ()  # in YOLO's order
    categories: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # COCO's, by name
    images: Mapping[str, Any] = field(default_factory=dict)  # COCO's ids, by the image's stem

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in reversed(list(enumerate(self.classes)))}

    @cached_property
    def ids(self) -> dict[str, Any]:
        """COCO's id of each class: the one that it had, or else a new one from 1."""
        ids = {name: category["id"] for name, category in self.categories.items()}
        last = max((number for number in ids.values() if isinstance(number, int)), default=0)
        new = [name for name in dict.fromkeys(self.classes) if name not in ids]
        return ids | {name: number for number, name in enumerate(new, last + 1)}

    def without_images(self) -> Names:
        return Names(self.classes, self.categories)

    def joined(self, other: Names) -> Names:
        """With the classes that only the other has. Ours keep their numbers."""
        if not self.classes:
            return Names(other.classes, other.categories, self.images)
        if not (new := [name for name in other.classes if name not in self.numbers]):
            return self
        taken = set(self.ids.values())
        categories = {
            n: c for n, c in other.categories.items() if n in new and c["id"] not in taken
        }
        return Names((*self.classes, *new), {**self.categories, **categories}, self.images)

    def with_types(self, types: Iterable[str]) -> Names:
        names = sorted(set(types))
        if not self.classes and names and all(n.isdecimal() and len(n) < 5 for n in names):
            # Classes that came without names keep their numbers.
            numbers = map(str, range(max(map(int, names)) + 1))
            categories = {name: {"id": int(name)} for name in names if name == str(int(name))}
            return Names(tuple(numbers), categories, self.images).with_types(names)
        return self.joined(Names(tuple(names)))
