"""Finding and counting for the editor, which hears of the first results at once."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from gedi.errors import counted
from gedi.model.page import Page
from gedi.model.zone import Key
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner
from gedi.review.stats import Stats
from gedi.scripting.batch.counting import running_totals
from gedi.scripting.batch.search import Search, count, search_one
from gedi.storage.collection import Collection, Recipe
from gedi.storage.pages import Pair

Item = TypeVar("Item")
_FIRST_PAUSE, _PAUSE = 0.01, 0.2  # seconds between messages; the first comes before workers start
_MOST_ZONES = 2000  # in one, so that the window takes it in within a frame


def find(
    recipe: Recipe, first: dict[str, Pair], where: str, places: bool, progress: Progress
) -> Generator[dict[str, dict[int, Any]], None, list[str]]:
    """Yields the zones by document and page, as numbers or as `places`. Returns notes.

    The `first` documents are searched before the collection is listed, which takes a while."""
    tell, early = _places if places else count, set[str]()
    with without_collection():
        for name, pair in first.items():
            if by_page := search_one(pair, where, tell):
                early.add(name)
                yield {name: by_page}
        collection = Collection.whole(recipe)
        search = Search(collection, where, Runner(progress=progress), tell)
        for batch in _batches(search, _zones_in if places else lambda _: 0):
            named = ((collection.names[index], by_page) for index, by_page in batch if by_page)
            if found := {name: by_page for name, by_page in named if name not in early}:
                yield found
    failed = len(search.failures)
    return search.notes() + [f"{counted(failed, 'file')} could not be searched."] * bool(failed)


def stats(recipe: Recipe, progress: Progress) -> Iterator[Stats]:
    with without_collection():
        for batch in _batches(running_totals(Collection.whole(recipe), Runner(progress=progress))):
            yield from batch[-1:]


def _places(page: Page, keys: Sequence[Key]) -> list[tuple[Any, ...]]:
    """Plain tuples are the quickest to send. In a file just read, a key is a zone's place in it."""
    return [(key, page[key].type, page[key].text[:60], *page[key].shape.bounds) for key in keys]


def _zones_in(found: tuple[int, dict[int, Any]]) -> int:
    return sum(map(len, found[1].values()))


def _batches(
    items: Iterable[Item], weigh: Callable[[Item], int] = lambda _: 0
) -> Iterator[list[Item]]:
    batch, due, weight = [], None, 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        due = due or time.monotonic() + _FIRST_PAUSE
        if time.monotonic() > due or weight > _MOST_ZONES:
            yield batch
            batch, due, weight = [], time.monotonic() + _PAUSE, 0
    yield batch
