"""Finds the image that a label file means by a name, among those of a collection."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from gedi.storage.layouts import UNDER_IMAGES, words_of
from gedi.storage.names import base, folder, stem

_PART = re.compile(r"(?i)(?<![a-z])(train|val|test)(?:ing|id|idation)?(?![a-z])")


class ImageFinder:
    def __init__(self, images: list[str], apart: bool) -> None:
        """`apart` says that their names count from another folder than the labels' do."""
        self._images = images
        self._folders = set() if apart else set(map(folder, images))

    @cached_property
    def by_stem(self) -> dict[str, list[str]]:
        return self._grouped(lambda image: base(stem(image)))

    def may_label(self, label: str, image: str, of_many: bool = False) -> bool:
        """Whether a file may label an image in another folder. `of_many`: it is a COCO file."""
        here = home = folder(label)
        if here in self._folders and not of_many:
            return False  # in a folder that has images of its own, a missing one is missing
        ours, theirs = (
            {p.lower() for p in _PART.findall(n)}
            for n in (label if of_many else here, folder(image))
        )
        if ours and theirs and ours.isdisjoint(theirs):
            return False
        while (
            home
            and home not in self._above
            and not (home == folder(here) and base(here) in UNDER_IMAGES)
        ):
            home = folder(home)
        return not (home and self._folders) or image.startswith(f"{home}/")

    def find(self, source: str, label: str, of_many: bool = False) -> str | None:
        name, here = base(source), folder(label)
        for place in (here, folder(here)):
            for path in (source, name):
                wanted = posixpath.normpath(posixpath.join(place, path))
                near = self._by_path.get(stem(wanted)) or self._by_path.get(wanted)
                if near and (place == here or self.may_label(label, near[0], of_many)):
                    return wanted if wanted in near else near[0]
        candidates = [self.by_stem.get(stem(name)) or self.by_stem.get(name) or []]
        if of_many:  # instances_val.json means the image in the folder val
            tails = (f"{word}/{stem(name)}" for word in (base(folder(source)), *words_of(label)))
            candidates = [*(self._by_tail.get(tail, []) for tail in tails), *candidates]
            candidates.append(self._by_number.get(name, []) if name.isdecimal() else [])
        for images in candidates:
            if 1 < len(images) < 10:
                images = [i for i in images if self.may_label(label, i, of_many)]
                images = [image for image in images if base(image) == name] or images
            if len(images) == 1 and self.may_label(label, images[0], of_many):
                return images[0]
        return None

    @cached_property
    def _above(self) -> set[str]:
        """The folders that have images at any depth."""
        return {path[: end.start()] for path in self._folders for end in re.finditer("/|$", path)}

    @cached_property
    def _by_path(self) -> dict[str, list[str]]:
        return self._grouped(stem)

    @cached_property
    def _by_tail(self) -> dict[str, list[str]]:
        return self._grouped(lambda image: f"{base(folder(image))}/{base(stem(image))}")

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        """COCO's own images end in their ids, which is all that a list of results gives."""
        return self._grouped(lambda image: base(stem(image)).rpartition("_")[2].lstrip("0"))

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for image in self._images:
            groups[key(image)].append(image)
        return dict(groups)
