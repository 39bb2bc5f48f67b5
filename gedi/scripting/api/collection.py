"""A collection as a script sees it."""

import operator
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gedi.errors import GediError, counted, with_name
from gedi.locations import PathLike
from gedi.scripting.api.document import Document, opened
from gedi.scripting.api.zone import Zone
from gedi.scripting.batch.search import search
from gedi.scripting.query.query import query_for
from gedi.storage import collection as storage
from gedi.storage.configs import ConfigFile


def open_collection(path: PathLike, *, images: PathLike | None = None) -> "Collection":
    """The documents of a folder, to any depth. Each is read when it is reached."""
    return Collection(storage.Collection.for_batch(path, images))


class Collection:
    def __init__(self, found: storage.Collection) -> None:
        self._found, self._types = found, cache(ConfigFile(found.config_path).load)

    @property
    def path(self) -> Path:
        return self._found.path

    @property
    def names(self) -> list[str]:
        """Of each document's image, or else of its label file."""
        return [self._found.names[index] for index in self._found.chosen]

    def __len__(self) -> int:
        return len(self._found.chosen)

    def __getitem__(self, at: int) -> Document:
        """Read afresh each time."""
        return self._open(self._found.chosen[operator.index(at)])

    def __iter__(self) -> Iterator[Document]:
        return map(self._open, self._found.chosen)

    def find(self, where: str) -> Iterator[Zone]:
        """The zones that an expression selects. To keep edits, save `zone.page.document`."""
        found = search(self._found, where)
        for name, message in found.failures.items():
            raise GediError(with_name(name, message))
        pages, query = (
            (page for index in found.counts for page in self._open(index).pages),
            query_for(where),
        )
        return (zone for page in pages for zone in page._select(query))

    def __repr__(self) -> str:
        return f"<Collection {self.path}, {counted(len(self), 'document')}>"

    def _open(self, index: int) -> Document:
        return opened([self._found[index]], self._types)
