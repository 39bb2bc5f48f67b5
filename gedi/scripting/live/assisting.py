"""Detectors in the editor's host process: on a page, on the pages ahead, and on a collection."""

import contextlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from gedi.assist import memory
from gedi.assist.acceptance import accept_all
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.table import LANGUAGE, READER
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan, scan_of
from gedi.model.document import Document
from gedi.model.page import Page
from gedi.model.status import DONE, status_of
from gedi.model.types import TypeSet
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.live.collection import planned
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage.collection import Collection, Recipe
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import Pair


def warm_up(request: Request) -> dict[str, list[str]]:
    """While the user looks at the panel. Returns values to suggest, by parameter."""
    memory.prune()
    with contextlib.suppress(GediError):  # a run will say what is wrong
        request.function()
        if request.name == READER:
            from gedi.assist.classic import tesseract

            return {LANGUAGE.name: list(tesseract.languages())}
    return {}


def on_page(image: PageImage, search: Search, to_keep: bool) -> Found:
    found = search.run(scan_of(image))
    if to_keep:
        with contextlib.suppress(GediError):  # they can still be reviewed now
            memory.keep(image, memory.packed(image, search, found))
    return found


def ahead(pairs: Sequence[Pair], first: int, count: int, request: Request, types: TypeSet) -> None:
    """For `count` pages from page `first` of the first document."""

    def pages() -> Iterator[tuple[Page, PageImage]]:
        for number, pair in enumerate(pairs):
            with contextlib.suppress(GediError):
                file = DocumentFile(pair)
                yield from _unfinished(file.document, file.images, 0 if number else first)

    for page, image in islice(pages(), count):
        with contextlib.suppress(GediError):  # the user hears of it on that page
            if not memory.is_served(image, search := Search.of(request, page, types)):
                memory.keep(image, memory.packed(image, search, search.run(Scan(image))))


def on_collection(
    recipe: Recipe, request: Request, types: TypeSet, progress: Progress
) -> Generator[PageImage, None, tuple[int, dict[str, str]]]:
    """Yields the pages that it has done. Returns how many wait for review, and the failures."""
    request.function()  # a wrong call fails once, and forked workers find it imported
    visits, pages = Visits(Collection.whole(recipe), None, Runner(progress=progress), False), 0
    for _, results in visits.to_all(partial(_propose, request, types), apart=True):
        for image, data in results:
            pages += 1
            if data:
                memory.keep(image, data)
                yield image
    return pages, visits.failures


def forget_all(recipe: Recipe, progress: Progress) -> None:
    visits = Visits(Collection.whole(recipe), None, Runner(progress=progress), False)
    for _, images in visits.to_all(_images, apart=False):
        for image in images:
            memory.forget(image)


def plan_acceptance(
    recipe: Recipe,
    types: TypeSet,
    chosen: Mapping[str, str],
    least: float,
    config: Path,
    user: str,
    progress: Progress,
) -> tuple[Path, Report, dict[str, str]]:
    return planned(
        _AcceptAll(types, chosen, least), recipe, config, user, Runner(progress=progress)
    )


@dataclass
class _AcceptAll:
    types: TypeSet  # the editor's, which has met the types of other documents
    chosen: Mapping[str, str]
    least: float
    title = signature = "accept proposals"
    needs_images = True

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        return visits.to_all(visitor, apart=False)

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        document = visited.document
        for page, image in _unfinished(document, visited.images):
            if found := memory.recall(image):
                choices = self.types, self.chosen, self.least
                acceptance = accept_all(document, page, image, found, *choices)
                document.commit(acceptance.change(self.title))
        return Edited(document.since_opened())

    def review(self, met: Vocabulary) -> list[str]:
        return []


def _unfinished(
    document: Document, images: Sequence[PageImage | None], first: int = 0
) -> Iterator[tuple[Page, PageImage]]:
    for page, image in zip(document.pages[first:], images[first:], strict=True):
        if image and status_of(page.attributes) != DONE:
            yield page, image


def _propose(request: Request, types: TypeSet, visited: Visited) -> list[tuple[PageImage, bytes]]:
    return [
        (image, _packed(request, types, page, image))
        for page, image in _unfinished(visited.document, visited.images)
    ]


def _packed(request: Request, types: TypeSet, page: Page, image: PageImage) -> bytes:
    """Nothing for a page that has these proposals already, so a cancelled run goes on."""
    if memory.has(image, search := Search.of(request, page, types)):
        return b""
    return memory.packed(image, search, search.run(Scan(image)))


def _images(visited: Visited) -> list[PageImage]:
    return list(filter(None, visited.images))
