"""Finds the pages on which an expression selects zones."""

from typing import NamedTuple

from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Runner
from gedi.scripting.batch.visits import LookCloser, Visited, Visits
from gedi.scripting.query.fields import Place
from gedi.scripting.query.query import Query, query_for
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage.collection import Collection


class Found(NamedTuple):
    counts: dict[int, dict[int, int]]  # of zones, by document and page
    notes: list[str]
    failures: dict[str, str]


@without_collection()
def search(collection: Collection, where: str, runner: Runner | None = None) -> Found:
    query, counts, met = query_for(where), {}, Vocabulary()
    visits = Visits(collection, None, runner or Runner(), glance=not query.needs_image)
    for name, (by_page, words) in visits.to_labelled(_Searcher(query)):
        if by_page:
            counts[name] = by_page
        if words:
            met.update(words)
    by_index = {index: counts[name] for name, index in collection.indexes_of(counts).items()}
    return Found(by_index, met.check(query.mentions), visits.failures)


class _Searcher:
    def __init__(self, query: Query) -> None:
        self._query, self._met = query, Vocabulary()

    def __call__(self, visited: Visited) -> tuple[dict[int, int], Vocabulary | None]:
        counts = {}
        for page, image in zip(visited.document.pages, visited.images, strict=True):
            if keys := self._query.keys(Place(page, visited.path, visited.source, image)):
                # The image may have pages before this one that the file does not mention.
                if not visited.file and page.attributes.get("pageID") != str(page.index + 1):
                    raise LookCloser
                counts[page.index] = len(keys)
        known = len(self._met)
        self._met.meet(visited.document.pages)
        return counts, self._met if len(self._met) > known else None
