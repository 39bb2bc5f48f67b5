"""`gedi stats`: counts over a whole collection."""

from collections.abc import Iterator

from gedi.formats.gedi_xml import users_in
from gedi.locations import PathLike
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.review.stats import Stats
from gedi.scripting.batch.visits import Visited, Visits
from gedi.storage.collection import Collection


@without_collection()
def stats(
    path: PathLike,
    *,
    images: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Stats:
    """An image with no labels counts as pages to do."""
    *_, total = running_totals(
        Collection.for_batch(path, images), Runner(jobs, scheduler, progress)
    )
    return total


def running_totals(collection: Collection, runner: Runner) -> Iterator[Stats]:
    """One object, after each document and once more at the end."""
    visits, total = Visits(collection, None, runner, glance=False), Stats()
    total.failures = visits.failures
    for _, counted in visits.to_all(_count, apart=False):
        total.add(counted)
        yield total
    yield total


def _count(visited: Visited) -> Stats:
    return Stats.of(visited.document.pages, list(users_in(visited.source.markup)))
