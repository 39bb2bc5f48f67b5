"""`gedi learn`, `gedi doubt` and `gedi disputes`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from gedi.assist.boxes import edges_of
from gedi.assist.learning import analysis_cache, doubts, model_file
from gedi.assist.learning.analysis import Analysis
from gedi.assist.learning.candidates import Sheet
from gedi.assist.learning.figures import Dispute, Summary
from gedi.assist.learning.lessons import Label, Lesson, labels_on, levelled, varied
from gedi.assist.type_mapping import Naming
from gedi.errors import GediError, ReadError, SaveError, counted, failure_lines
from gedi.eval.output.report import check_place
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.locations import PathLike, absolute
from gedi.model.shapes import Points
from gedi.model.status import DONE, status_of
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.batch.visits import Visited, Visits
from gedi.storage import disk
from gedi.storage.collection import Collection

MOST_PAGES = 300  # to learn from, since all of them are in memory at once


class Doubt(NamedTuple):
    file: str
    page: int  # from 1
    corrections: float  # to expect

    def __str__(self) -> str:
        return f"{self.corrections:6.1f}  {self.file}, page {self.page}"


class _Measured(NamedTuple):
    number: int
    labels: list[Label]
    traits: Points


@dataclass
class _Report:
    failures: dict[str, str]

    @property
    def failed(self) -> bool:
        return bool(self.failures)


@dataclass
class Learning(_Report):
    summary: Summary
    passed_over: int  # pages

    def __str__(self) -> str:
        rest = f"That is a sample, which leaves out {counted(self.passed_over, 'labelled page')}."
        lines = [*failure_lines(self.failures), str(self.summary)]
        return "\n".join([*lines, rest] if self.passed_over else lines)


@dataclass
class Listing(_Report):
    headline: str
    rows: list[Any] = field(default_factory=list)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def as_json(self) -> dict[str, Any]:
        return {"rows": [row._asdict() for row in self.rows], "failures": self.failures}

    def __str__(self) -> str:
        return "\n".join([*map(str, self.rows), *failure_lines(self.failures), self.headline])


def learn(
    path: PathLike,
    out: PathLike,
    *,
    images: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Learning:
    """Write a model of the pages that have zones or are marked done; of many, of a sample."""
    _check_target(target := absolute(out))
    visits = Visits(path, images, Runner(jobs, scheduler, progress), glance=False)
    lessons, passed_over = _lessons_in(visits)
    if not (names := {label.type for lesson in lessons for label in lesson.labels}):
        raise GediError(
            "\n".join([f"{path} has no zones to learn from.", *failure_lines(visits.failures)])
        )
    from gedi.assist.learning import trial  # only now, since scipy's optimiser loads slowly

    model = trial.learned(lessons, Naming.of(names))
    disk.write_file(target, model_file.encoded(model))
    return Learning(visits.failures, model.summary, passed_over)


def doubt(
    path: PathLike,
    *,
    images: PathLike | None = None,
    model: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Listing:
    """The pages that are not done, by the corrections that their proposals are likely to need."""
    visits = Visits(path, images, Runner(jobs, scheduler, progress), glance=False)
    rows = sorted(
        doubts_in(visits, absolute(model) if model else None), key=lambda row: -row.corrections
    )
    return Listing(visits.failures, f"{counted(len(rows), 'unfinished page')}.", rows)


def disputes(
    path: PathLike,
    *,
    images: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Listing:
    """The zones whose type the other pages speak against, the likeliest mistake first."""
    return disputes_in(Collection.for_batch(path, images), Runner(jobs, scheduler, progress))


def doubts_in(visits: Visits, model: Path | None) -> Iterator[Doubt]:
    if model:
        model_file.read(model)  # a bad one fails once
    for name, pages in visits.to_all(partial(_doubts, model), apart=False):
        yield from (Doubt(name, *page) for page in pages)


def disputes_in(collection: Collection, runner: Runner) -> Listing:
    visits = Visits(collection, None, runner, glance=False)
    pages = [(name, page) for name, some in visits.to_labelled(_measured) for page in some]
    opinions = doubts.opinions(
        levelled([page.labels for _, page in pages]), [page.traits for _, page in pages]
    )
    rows = []
    for at, key, other, chance in takewhile(lambda one: one.doubt > doubts.DISPUTED, opinions):
        name, page = pages[at]
        type, shape, _, id, _ = page.labels[key]
        rows.append(Dispute(name, page.number, id, shape.bounds, type, other, round(chance, 3)))
    headline = (
        f"{len(rows):,} of {counted(sum(len(page.labels) for _, page in pages), 'zone')} disputed."
    )
    return Listing(visits.failures, headline, rows)


def lessons_of(pages: Sequence[tuple[Analysis, list[Label]]]) -> list[Lesson]:
    return [*map(Lesson, (analysis for analysis, _ in pages), levelled([own for _, own in pages]))]


def labelled_pages(visited: Visited) -> Iterator[tuple[int, bool, PageImage | None, list[Label]]]:
    """With their numbers, and whether they are done."""
    for page, image in zip(visited.document.pages, visited.images, strict=True):
        if (done := status_of(page.attributes) == DONE) or page:
            yield page.index + 1, done, image, labels_on(page)


def _lessons_in(visits: Visits) -> tuple[list[Lesson], int]:
    """With the number of pages that the sample leaves out."""
    pages = [(n, at, types) for n, some in visits.to_labelled(_types) for at, types in some]
    sample = [pages[at] for at in varied([types for *_, types in pages], MOST_PAGES)]
    indexes = list(visits.collection.indexes_of({name for name, *_ in sample}).values())
    job = partial(_analysed, {place for _, place, _ in sample})
    analysed = [page for _, some in visits.to_some(job, indexes) for page in some]
    return lessons_of(analysed), len(pages) - len(sample)


def _types(visited: Visited) -> list[tuple[tuple[str, int], set[str]]]:
    return [
        ((visited.path, number), {label.type for label in labels})
        for number, _, _, labels in labelled_pages(visited)
    ]


def _analysed(wanted: set[tuple[str, int]], visited: Visited) -> list[tuple[Analysis, list[Label]]]:
    return [
        (analysis_of(image), labels)
        for number, _, image, labels in labelled_pages(visited)
        if (visited.path, number) in wanted
    ]


def _measured(visited: Visited) -> list[_Measured]:
    return [
        _Measured(
            number, labels, Sheet(analysis_of(image)).measures.of(edges_of(n.shape for n in labels))
        )
        for number, _, image, labels in labelled_pages(visited)
        if labels
    ]


def _doubts(model: Path | None, visited: Visited) -> list[tuple[int, float]]:
    learned = model_file.read(model) if model else None
    return [
        (page.index + 1, round(doubts.doubt(Sheet(analysis_of(image)), learned), 2))
        for page, image in zip(visited.document.pages, visited.images, strict=True)
        if status_of(page.attributes) != DONE
    ]


def analysis_of(image: PageImage | None) -> Analysis:
    if not image:
        raise ReadError("Its image was not found.")
    return analysis_cache.analysis_of(Scan(image))


def _check_target(path: Path) -> None:
    """Before the work, which may be long. A model replaces nothing but another model."""
    check_place(path)
    try:
        if path.exists() and path.stat().st_size:
            model_file.read(path)
    except ReadError as error:
        raise SaveError(f"{path} exists, and is no learned model. Choose another name.") from error
