"""`gedi similar`, `gedi classify` and `gedi carry`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from gedi.assist.found import Found
from gedi.assist.index import Index
from gedi.assist.methods import share
from gedi.assist.similar.carrying import carried
from gedi.assist.similar.class_attribute import LAYOUT, guess
from gedi.assist.similar.classes import Classed, classified
from gedi.assist.similar.comparing import REMOTE
from gedi.assist.similar.form import Form
from gedi.assist.similar.look import LOOKS, describe
from gedi.assist.similar.matches import Match, Matches, page_name
from gedi.assist.similar.ranking import Place, ranked
from gedi.errors import GediError, counted, hint_among, some
from gedi.imaging.scan import Scan
from gedi.locations import PathLike
from gedi.model.change import Change
from gedi.model.checks import NameRules
from gedi.model.page import IDENTITY, Page
from gedi.model.types import TypeSet
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.batch.example_pages import example_page
from gedi.scripting.batch.page_edits import PageEdits
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.visits import Visited
from gedi.storage.collection import Collection


@dataclass
class PagesReport(Report):
    pages: list[dict[str, Any]] = field(default_factory=list)  # what was decided for each

    def as_json(self) -> dict[str, Any]:
        outcome = {"dry_run": self.dry_run, "changed": self.changed, "pages": self.pages}
        return outcome | {"failures": self.failures, "skipped": self.skipped}


@without_collection()
def similar(
    example: PathLike,
    path: PathLike,
    *,
    images: PathLike | None = None,
    page: int = 1,
    top: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Matches:
    """The pages under a path, the likest to a `page` of the example first."""
    if top is not None and top < 1:
        raise GediError("The number of pages to list must be 1 or more.")
    runner, index = Runner(jobs, scheduler, progress), _index(path, images)
    scan = Scan(example_page(example, page, index.collection, with_zones=False)[0])
    scan.once(describe)  # a bad example fails before the collection is indexed
    places, likeness = ranked(scan, index.update(runner))
    names, each = (
        index.collection.names,
        zip(places[:top].tolist(), likeness.tolist(), strict=False),
    )
    matches = [Match(names[document], at + 1, value) for (document, at), value in each]
    return Matches(matches, index.collection.unreadable | index.failures)


def classify(
    path: PathLike,
    *,
    images: PathLike | None = None,
    attribute: str = LAYOUT,
    least: float | None = None,
    dry_run: bool = False,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> PagesReport:
    """Give pages the value of the page `attribute` that their look-alikes have, as one
    transaction. With less than the `least` likeness to any class, a page gets none."""
    NameRules().check(attribute)
    if attribute in IDENTITY:
        raise GediError(f"“{attribute}” describes the page's image, so it cannot name a class.")
    least = None if least is None else share("least", least)
    index = _index(path, images)
    classes = classified(index, attribute, least, Runner(jobs, scheduler, progress))
    report = classifying(index, attribute, classes).make(images, dry_run, user, progress)
    pages = [
        _entry(index, place) | {"class": name or None, "likeness": likeness, "given": given}
        for place, (name, likeness, given) in sorted(classes.items())
    ]
    return PagesReport(**vars(report), pages=pages)


def carry(
    example: PathLike,
    path: PathLike,
    *,
    images: PathLike | None = None,
    page: int = 1,
    types: Iterable[str] = (),
    without: Iterable[str] = (),
    least: float | None = None,
    dry_run: bool = False,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> PagesReport:
    """Add the zones of a `page` of the example to the pages that align with it, as one
    transaction: those of these `types`, or else all, `without` some attributes. Pages with less
    than the `least` likeness are not tried."""
    least = REMOTE if least is None else share("least", least)
    runner, index = Runner(jobs, scheduler, progress), _index(path, images)
    image, labelled = example_page(example, page, index.collection, with_zones=True)
    wanted, present = _names(types), labelled.type_counts()
    if unknown := present and wanted - present.keys():
        hint = hint_among(name := min(unknown), present)
        raise GediError(f"That page has no zone of the type “{name}”.{hint}")
    keys = (key for key in labelled if not wanted or labelled[key].type in wanted)
    form = Form.of(labelled, keys, _names(without))
    tried = list(carried(form, image, index, least, runner))
    edits = {place: partial(_accept, form, found) for place, _, found in tried if found}
    edit = PageEdits(f"carry {Path(example).name}", index.collection, edits, index.failures)
    pages = [_entry(index, place) | {"aligned": bool(found)} for place, _, found in tried]
    names = index.collection.names
    refused = [page_name(names[at], number + 1) for (at, number), _, found in tried if not found]
    edit.notes.append(f"The form aligns with {counted(len(edits), 'page')}.")
    if refused:
        edit.notes.append(
            f"It does not with {counted(len(refused), 'look-alike')}: {some(refused)}."
        )
    return PagesReport(**vars(edit.make(images, dry_run, user, progress)), pages=pages)


def classifying(index: Index, attribute: str, classes: Mapping[Place, Classed]) -> PageEdits:
    guesses = {place: classed.name for place, classed in classes.items() if not classed.given}
    edits = {place: partial(_guess, attribute, name) for place, name in guesses.items()}
    edit = PageEdits(f"classify by {attribute}", index.collection, edits, index.failures)
    counts = Counter(guesses.values())
    names = sorted({classed.name for classed in classes.values() if classed.given})
    edit.notes += (f"Like “{name}”: {counted(counts[name], 'page')}." for name in names)
    edit.notes.append(f"Like none of them: {counted(counts[''], 'page')}.")
    return edit


def _guess(attribute: str, name: str, _visited: Visited, page: Page, _types: TypeSet) -> Change:
    return guess(attribute, name, page)


def _accept(form: Form, found: Found, visited: Visited, page: Page, types: TypeSet) -> Change:
    from gedi.assist.acceptance import accept_all  # a search need not wait for shapely

    image, chosen = visited.images[page.index], {name: name for name in form.types}
    return accept_all(visited.document, page, image, found, types, chosen).change("Carry")


def _entry(index: Index, place: Place) -> dict[str, Any]:
    return {"document": index.collection.names[place[0]], "page": place[1] + 1}


def _index(path: PathLike, images: PathLike | None) -> Index:
    return Index(Collection.for_batch(path, images), LOOKS)


def _names(given: Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)
