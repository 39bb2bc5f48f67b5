"""Finds the pages on which an expression selects zones."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gedi.errors import GediError
from gedi.model.page import Page
from gedi.model.zone import Key
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Runner
from gedi.scripting.batch.visits import LookCloser, Visited, Visits, visit
from gedi.scripting.query.fields import Place
from gedi.scripting.query.query import Query, query_for
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage.collection import Collection
from gedi.storage.pages import Pair

Teller = Callable[[Page, Sequence[Key]], object]


class Counts(NamedTuple):
    counts: dict[int, dict[int, int]]  # of zones, by document and page
    notes: list[str]
    failures: dict[str, str]


@without_collection()
def search(collection: Collection, where: str, runner: Runner | None = None) -> Counts:
    under_way = Search(collection, where, runner or Runner(), count)
    counts = {index: by_page for index, by_page in under_way if by_page}
    return Counts(dict(sorted(counts.items())), under_way.notes(), under_way.failures)


def count(page: Page, keys: Sequence[Key]) -> int:
    return len(keys)


def search_one(pair: Pair, where: str, tell: Teller) -> dict[int, Any] | None:
    """By page. None if that fails, which a whole search will explain."""
    with suppress(GediError):
        if isinstance(result := visit(_Searcher(query_for(where), tell), pair), tuple):
            return dict(result[0])
    return None


class Search:
    """Yields each document's index, with what `tell` says of the zones found on each page."""

    def __init__(self, collection: Collection, where: str, runner: Runner, tell: Teller) -> None:
        self._collection, self._query, self._tell = collection, query_for(where), tell
        self._visits = Visits(collection, None, runner, glance=not self._query.needs_image)
        self._met = Vocabulary()
        self.failures = self._visits.failures

    def __iter__(self) -> Iterator[tuple[int, dict[int, Any]]]:
        collection = self._collection
        indexes, unnamed = dict[str, int](), iter(collection.chosen)
        for name, (by_page, words) in self._visits.to_labelled(_Searcher(self._query, self._tell)):
            if words:
                self._met.update(words)
            while name not in indexes:  # only as far as needed, so that the first comes soon
                index = next(unnamed)
                indexes[collection.name_of(index)] = index
            yield indexes[name], by_page

    def notes(self) -> list[str]:
        """Once it is over. Raises GediError for a name that must be a slip."""
        return self._met.check(self._query.mentions)


class _Searcher:
    def __init__(self, query: Query, tell: Teller) -> None:
        self._query, self._tell, self._met = query, tell, Vocabulary()

    def __call__(self, visited: Visited) -> tuple[dict[int, Any], Vocabulary | None]:
        counts = {}
        for page, image in zip(visited.document.pages, visited.images, strict=True):
            if keys := self._query.keys(Place(page, visited.path, visited.source, image)):
                # The image may have pages before this one that the file does not mention.
                if not visited.file and page.attributes.get("pageID") != str(page.index + 1):
                    raise LookCloser
                counts[page.index] = self._tell(page, keys)
        known = len(self._met)
        self._met.meet(visited.document.pages)
        return counts, self._met if len(self._met) > known else None
