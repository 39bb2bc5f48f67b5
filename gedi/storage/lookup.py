"""Finds the documents of one file. A loop over a large folder does not list it each time."""

import os
import time
from pathlib import Path

from gedi.formats import table
from gedi.locations import absolute
from gedi.storage.collection import Collection
from gedi.storage.names import base, label_stem, stem
from gedi.storage.pages import Pair

_LARGE = 0.005  # seconds that it takes to list a folder
_REUSE = 20  # times as long as a listing took, for which it is trusted


class Lookup:
    def __init__(self) -> None:
        self._asked: tuple[Path, Path | None] | None = None  # a large folder, and its images
        self._folder: Collection | None = None
        self._places: dict[str, int] = {}
        self._until = 0.0

    def find(self, path: Path, images: Path | None) -> tuple[list[Pair], Path]:
        """The documents, and where their config is."""
        path = absolute(path)
        place = path.parent, images and absolute(images)
        if place == self._asked and path.is_file():
            if time.monotonic() > self._until:
                self._list(path, images)
            if self._folder and (pair := self._known(self._folder, path.name)):
                return [pair], self._folder.config_path
        start = time.monotonic()
        collection = Collection(path, image_dir=images, alone=True)
        if time.monotonic() - start > _LARGE and len(collection) > 1 and place != self._asked:
            self._asked, self._until = place, 0
        return [collection[index] for index in collection.chosen], collection.config_path

    def _list(self, path: Path, images: Path | None) -> None:
        start = time.monotonic()
        self._folder = Collection(path, image_dir=images)
        names, named = (
            enumerate(self._folder.names),
            set(self._folder.chosen),
        )  # which it pairs apart
        self._places = {label_stem(base(name)): at for at, name in names if at not in named}
        self._until = time.monotonic() + _REUSE * (time.monotonic() - start)

    def _known(self, folder: Collection, name: str) -> Pair | None:
        if (index := self._places.get(label_stem(name))) is None:
            return None
        label, pair = folder.label_of(index), folder[index]
        if name not in (label, folder.image_name(index)):
            return None
        newer = (f"{stem(str(pair.labels))}.{ending}" for ending in table.SUFFIXES[1:])
        return pair if label or not any(map(os.path.exists, newer)) else None
