"""Pages Like This, in the editor's host process. Documents go by name, since files come and go."""

import time
from collections.abc import Generator, Iterable, Mapping
from pathlib import Path

from gedi.assist import memory
from gedi.assist.index import Index, Indexed
from gedi.assist.similar.carrying import carried
from gedi.assist.similar.class_attribute import LAYOUT
from gedi.assist.similar.classes import Classed, classified
from gedi.assist.similar.comparing import REMOTE
from gedi.assist.similar.form import Form
from gedi.assist.similar.look import LOOKS, describe
from gedi.assist.similar.ranking import ranked
from gedi.errors import counted
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import scan_of
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.similar import classifying
from gedi.scripting.live.collection import planned
from gedi.storage.collection import Collection, Recipe
from gedi.storage.transaction import remove

Row = tuple[str, int, str]  # of the page list: the document's name, the page and a note
Outcome = tuple[list[Row], str, Mapping[str, str]]  # with a message and the failures
_LEAST_PAUSE, _PAUSE = 2.0, 10  # between early rankings: in seconds, and in the time that one takes
_listed: dict[int, Collection] = {}


def rank(
    recipe: Recipe, listing: int, image: PageImage, progress: Progress
) -> Generator[list[Row], None, Outcome]:
    """While the index is built, it yields the ranking so far. The collection is listed again only
    for another number as `listing`, since that takes a third of a search."""

    def rows(indexed: Indexed) -> list[Row]:
        order = ranked(scan, indexed)
        notes = (f"{likeness:.0%} alike" for likeness in order.likeness.tolist())
        return _rows(index, order.places.tolist(), notes)

    (scan := scan_of(image)).once(describe)
    with without_collection():
        if listing not in _listed:
            _listed.clear()
            _listed[listing] = Collection.whole(recipe)
        index, runner, due = Index(_listed[listing], LOOKS), Runner(progress=progress), 0.0
        found = rows(indexed := index.load())
        if indexed.missing:
            yield from [found] if found else ()
            for _ in index.build(runner, indexed):
                if (start := time.monotonic()) > due:
                    yield rows(index.load())
                    due = start + max(_LEAST_PAUSE, _PAUSE * (time.monotonic() - start))
        if index.added:
            found = rows(index.update(runner))
        return found, "", index.failures


def classify(
    recipe: Recipe, config: Path, user: str, progress: Progress
) -> tuple[Path | None, Outcome]:
    """With the record of the run to apply, if anything changes."""
    classes = classified(index := _index(recipe), LAYOUT, None, Runner(progress=progress))
    edit = classifying(index, LAYOUT, classes)
    record, report, files = planned(edit, recipe, config, user, Runner(1, None, progress))
    if not files:
        remove(record)
    places = sorted(classes, key=lambda at: (not (c := classes[at]).name, c.name, -c.likeness, at))
    rows = _rows(index, places, (_note(classes[place]) for place in places))
    return record if files else None, (rows, " ".join(edit.notes), report.failures)


def carry(
    recipe: Recipe, form: Form, image: PageImage, progress: Progress
) -> Generator[PageImage, None, Outcome]:
    """Yields the pages that now have proposals."""
    index, places, refused = _index(recipe), [], 0
    for place, other, found in carried(form, image, index, REMOTE, Runner(progress=progress)):
        if found:
            memory.keep(other, memory.packed(other, None, found))
            places.append(place)
            yield other
        refused += not found
    message = f"Proposals wait on {counted(len(places), 'page')}."
    if not places:
        message = "No unfinished page aligns with this one."
    elif refused:
        message += f" {counted(refused, 'other look-alike')} did not align."
    return _rows(index, places, [""] * len(places)), message, index.failures


def _index(recipe: Recipe) -> Index:
    return Index(Collection.whole(recipe), LOOKS)


def _rows(index: Index, places: Iterable[Iterable[int]], notes: Iterable[str]) -> list[Row]:
    names = index.collection.names
    return [(names[at], page, note) for (at, page), note in zip(places, notes, strict=True)]


def _note(classed: Classed) -> str:
    name, likeness, given = classed
    return f"{name} (given)" if given else f"{name} {likeness:.0%}" if name else "no class"
