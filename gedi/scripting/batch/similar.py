"""`gedi similar`, `gedi classify` and `gedi carry`."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from gedi.assist.found import Found
from gedi.assist.index import Index, pages_of
from gedi.assist.similar.carrying import carried
from gedi.assist.similar.class_attribute import LAYOUT, guess
from gedi.assist.similar.classes import Verdict, classified
from gedi.assist.similar.comparing import REMOTE
from gedi.assist.similar.form import Form
from gedi.assist.similar.look import LOOKS, describe
from gedi.assist.similar.matches import Match, Matches, page_name
from gedi.assist.similar.ranking import Place, ranked
from gedi.errors import GediError, counted, hint_among, some
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.locations import PathLike, absolute
from gedi.model.change import Change
from gedi.model.checks import NameRules
from gedi.model.page import IDENTITY, Page
from gedi.model.types import TypeSet
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage.collection import Collection

_PageEdit = Callable[[Visited, Page, TypeSet], Change]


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
    scan = Scan(_example(example, page, index.collection, with_zones=False)[0])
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
    _check_likeness(least)
    index = _index(path, images)
    verdicts = classified(index, attribute, least, Runner(jobs, scheduler, progress))
    edit = classifying(index, attribute, verdicts)
    report = edit.make(path, images, dry_run, user, progress)
    report.pages = [
        edit.entry(place) | {"class": name or None, "likeness": likeness, "given": given}
        for place, (name, likeness, given) in sorted(verdicts.items())
    ]
    return report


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
    _check_likeness(least)
    runner, index = Runner(jobs, scheduler, progress), _index(path, images)
    image, labelled = _example(example, page, index.collection, with_zones=True)
    wanted, present = _names(types), labelled.type_counts()
    if unknown := present and wanted - present.keys():
        hint = hint_among(name := min(unknown), present)
        raise GediError(f"That page has no zone of the type “{name}”.{hint}")
    keys = (key for key in labelled if not wanted or labelled[key].type in wanted)
    form = Form.of(labelled, keys, _names(without))
    tried = list(carried(form, image, index, REMOTE if least is None else least, runner))
    edits = {place: partial(_accept, form, found) for place, _, found in tried if found}
    edit = PageEdits(f"carry {Path(example).name}", index, edits)
    pages = [edit.entry(place) | {"aligned": bool(found)} for place, _, found in tried]
    names = index.collection.names
    refused = [page_name(names[at], number + 1) for (at, number), _, found in tried if not found]
    edit.notes.append(f"The form aligns with {counted(len(edits), 'page')}.")
    if refused:
        edit.notes.append(
            f"It does not with {counted(len(refused), 'look-alike')}: {some(refused)}."
        )
    report = edit.make(path, images, dry_run, user, progress)
    report.pages = pages
    return report


def classifying(index: Index, attribute: str, verdicts: Mapping[Place, Verdict]) -> "PageEdits":
    guesses = {place: verdict.name for place, verdict in verdicts.items() if not verdict.given}
    edits = {place: partial(_guess, attribute, name) for place, name in guesses.items()}
    edit, counts = PageEdits(f"classify by {attribute}", index, edits), Counter(guesses.values())
    names = sorted({verdict.name for verdict in verdicts.values() if verdict.given})
    edit.notes += (f"Like “{name}”: {counted(counts[name], 'page')}." for name in names)
    edit.notes.append(f"Like none of them: {counted(counts[''], 'page')}.")
    return edit


class PageEdits:
    """Edits that were decided beforehand. They are made in this process, since they are many."""

    needs_images = True

    def __init__(self, title: str, index: Index, edits: Mapping[Place, _PageEdit]) -> None:
        self.title, self.notes = title, list[str]()
        self.signature = os.urandom(16).hex()  # repeating one that was stopped does no harm
        self._index, self._documents = index, {index.collection.names[at] for at, _ in edits}
        self._edits = defaultdict[str, dict[int, _PageEdit]](dict)
        for (document, page), edit in edits.items():
            self._edits[index.collection[document].labels.as_posix()][page] = edit

    def entry(self, place: Place) -> dict[str, Any]:
        return {"document": self._index.collection.names[place[0]], "page": place[1] + 1}

    def make(
        self,
        path: PathLike,
        images: PathLike | None,
        dry_run: bool,
        user: str | None,
        progress: Progress,
    ) -> PagesReport:
        places = absolute(path), absolute(images) if images else None
        return PagesReport(
            **vars(transact(self, *places, dry_run, user, Runner(1, None, progress)))
        )

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        collection, failures = visits.collection, self._index.failures
        everything, wanted = collection.chosen, self._documents - failures.keys()
        collection.chosen = [at for at in everything if collection.names[at] in wanted]
        yield from visits.to_all(visitor, apart=False)
        visits.count = len(everything)
        visits.failures |= failures

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        document, edits = visited.document, self._edits[visited.path]
        for page in document.pages:
            if page.index in edits:
                document.commit(edits[page.index](visited, page, types))
        return document.since_opened(), "", ""

    def review(self, met: Vocabulary) -> list[str]:
        return self.notes


def _guess(attribute: str, name: str, _visited: Visited, page: Page, _types: TypeSet) -> Change:
    return guess(attribute, name, page)


def _accept(form: Form, found: Found, visited: Visited, page: Page, types: TypeSet) -> Change:
    from gedi.assist import memory
    from gedi.assist.acceptance import Acceptance
    from gedi.assist.offer import Offer

    image = visited.images[page.index]
    rejected = [rejection.proposal for rejection in memory.rejections_on(image)] if image else []
    offer = Offer(found, page, types, {name: name for name in form.types}, rejected)
    (acceptance := Acceptance(visited.document, offer, types)).accept_all()
    return acceptance.change("Carry")


def _index(path: PathLike, images: PathLike | None) -> Index:
    return Index(Collection.for_batch(path, images), LOOKS)


def _names(given: Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)


def _check_likeness(least: float | None) -> None:
    if least is not None and not 0 <= least <= 1:
        raise GediError("The least likeness must be from 0 to 1.")


def _example(
    example: PathLike, number: int, collection: Collection, with_zones: bool
) -> tuple[PageImage, Page]:
    """One of the collection's own is paired as it is there."""
    path, at = absolute(example), None
    if path.is_dir():
        raise GediError(f"{path} is a folder. Name an image or a label file as the example.")
    with suppress(ValueError):
        at = collection.names.index(path.relative_to(collection.folder).as_posix())
    if at is None and path.is_relative_to(collection.xml_dir):
        label = path.relative_to(collection.xml_dir).as_posix()
        at = collection.indexes_of({label}).get(label)
    if at is None:
        at = (collection := Collection.for_batch(path, None)).start
    pages = pages_of(collection[at], with_zones)
    if not 1 <= number <= len(pages):
        raise GediError(f"{path.name} has no page {number}: it has {len(pages)}.")
    image, zones = pages[number - 1]
    if not image:
        raise GediError(f"The image of {path.name} was not found.")
    return image, Page(0, {}, zones)
