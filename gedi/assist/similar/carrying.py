"""Aligns a form with its look-alikes in a collection."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from gedi.assist.found import Found
from gedi.assist.index import Index
from gedi.assist.similar.alignment import Pattern, align
from gedi.assist.similar.form import Form
from gedi.assist.similar.ranking import Place, ranked
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.status import DONE, status_of
from gedi.parallel.runner import Failure, Runner
from gedi.storage import disk
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import Pair


class Carried(NamedTuple):
    place: Place
    image: PageImage
    found: Found | None  # None if the page does not align


def carried(
    form: Form, image: PageImage, index: Index, least: float, runner: Runner
) -> Generator[Carried, None, None]:
    """To the pages with the `least` likeness, the likest first, but not to those that are done.
    Raises GediError."""
    if not form.zones:
        raise GediError("That page has no zones to carry.")
    scan, collection = Scan(image), index.collection
    job = partial(_carry, form, image, Pattern.of(scan))
    order = ranked(scan, index.update(runner))
    places = order.places[order.likeness >= least].tolist()
    pages = ((collection[document], page) for document, page in places)
    with closing(runner.each(job, pages, len(places))) as results:
        for (_, result), (document, page) in zip(results, places, strict=True):
            if isinstance(result, Failure):
                index.failures[collection.names[document]] = result.message
            elif result:
                yield Carried((document, page), *result)


def _carry(
    form: Form, source: PageImage, pattern: Pattern, page: tuple[Pair, int]
) -> tuple[PageImage, Found | None] | None:
    pair, at = page
    file = DocumentFile(pair)
    if not (image := file.images[at]) or status_of(file.document.pages[at].attributes) == DONE:
        return None
    if image.number == source.number and disk.identity(image.path) == disk.identity(source.path):
        return None
    alignment = align(pattern, Pattern.of(Scan(image)))
    return image, form.on(image.size, alignment) if alignment else None
