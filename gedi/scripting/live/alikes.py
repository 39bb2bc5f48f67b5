"""Look-alikes in the editor's host processes: one builds the index, and others answer."""

from gedi.assist.alike.hits import Hit
from gedi.assist.alike.library import Library, page_shelves
from gedi.assist.alike.search import Example, search
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Box
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.alike_groups import grouped
from gedi.storage.collection import Collection, Recipe

_libraries: dict[str, Library] = {}  # the editor ends the process when it leaves a collection


def find(
    recipe: Recipe, name: str, page: int, example: tuple[PageImage, Box, str], far: bool, count: int
) -> tuple[list[Hit], int]:
    """On a page, or if `far` in all that is indexed too. With the number of documents left out."""
    library = _library(recipe)
    collection, shelves = library.collection, library.shelves() if far else []
    if name not in collection.names:
        raise GediError(f"{name} is no longer in the collection.")
    document = collection.names.index(name)
    missing = set(shelves[-1].missing if far else ())
    if not far or document in missing:
        shelves += page_shelves(collection, document, page)
    return search(Example(*example), collection, shelves, count), len(missing - {document})


def warm_up(recipe: Recipe) -> None:
    _library(recipe).shelves()


def build(recipe: Recipe, zones_only: bool, progress: Progress) -> dict[str, str]:
    """Returns the failures."""
    library = Library(Collection.whole(recipe), zones_only)
    library.update(Runner(progress=progress))
    return library.failures


def group(recipe: Recipe, where: str, least: float, progress: Progress) -> tuple[object, ...]:
    """A plain tuple, so that the editor need not import what made it."""
    return tuple(grouped(Collection.whole(recipe), where, least, Runner(progress=progress)))


def _library(recipe: Recipe) -> Library:
    if repr(recipe) not in _libraries:
        _libraries[repr(recipe)] = Library(Collection.whole(recipe))
    return _libraries[repr(recipe)]
