"""The two indexes of a collection: how they are built, and what a search takes from them."""

from functools import lru_cache

import numpy as np

from gedi.assist.alike import inks
from gedi.assist.alike.catalogue import SPOTS, ZONES
from gedi.assist.index import Index, Indexed, Rows
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.parallel.runner import Runner
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile
from gedi.storage.labelled import labels_of


class Library:
    def __init__(self, collection: Collection, zones_only: bool = False) -> None:
        self.collection = collection
        self._indexes = [Index(collection, d) for d in (ZONES, SPOTS)[: 2 - zones_only]]
        self._held: dict[Index, tuple[object, Indexed]] = {}

    @property
    def failures(self) -> dict[str, str]:
        return {name: why for index in self._indexes for name, why in index.failures.items()}

    def update(self, runner: Runner) -> list[Indexed]:
        """Describe all that is missing. Spots come first, since they find most zones too."""
        inks.prune()
        return [index.update(runner) for index in reversed(self._indexes)][::-1]

    def shelves(self) -> list[Indexed]:
        """What has been indexed so far. It is read again only once that has changed."""
        for index in self._indexes:
            stamp = disk.stamp(index.path)
            if index not in self._held or self._held[index][0] != stamp:
                self._held.pop(index, None)  # or memory would hold it twice
                self._held[index] = stamp, index.load()
        return [self._held[index][1] for index in self._indexes]


def page_shelves(collection: Collection, document: int, page: int) -> list[Indexed]:
    """Of one page as its files now are, with no index."""
    file = DocumentFile(collection[document])
    if not (image := file.images[page]):
        raise GediError("That needs the page's image.")
    zones = ZONES.describe(Scan(image), labels_of(file.document.pages[page]).zones)
    return [
        Indexed(np.array([(document, page)]), np.array([0, len(rows)]), rows, [])
        for rows in (zones, _spots(image, disk.stamp(image.path)))
    ]


@lru_cache(maxsize=4)
def _spots(image: PageImage, _stamp: object) -> Rows:
    return SPOTS.describe(Scan(image), ())
