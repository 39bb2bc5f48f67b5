"""Learning in the editor's host process."""

import contextlib
from collections.abc import Generator, Sequence
from pathlib import Path

from gedi.assist.learning import analysis_cache, model_file, trial
from gedi.assist.learning.figures import Dispute, Summary
from gedi.assist.learning.lessons import Lesson
from gedi.assist.type_mapping import Naming
from gedi.errors import GediError, failure_lines
from gedi.imaging.scan import Scan
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.learning import disputes_in, doubts_in, labelled_pages
from gedi.scripting.batch.visits import Visits, visit
from gedi.storage import disk
from gedi.storage.collection import Collection, Recipe

_MOST_PAGES = 40
_lessons: dict[str, Lesson] = {}  # of the last call. They keep what they have worked out


def relearn(
    recipe: Recipe, names: Sequence[str], path: Path, naming: Naming
) -> tuple[Summary | None, Summary | None]:
    """From the done pages of these documents. Gives the model in use, and a new one that lost."""
    lessons, present = _recent_lessons(recipe(), names), None
    with contextlib.suppress(GediError):  # a damaged one is learned again
        present = model_file.read(path)
    known = present and _lessons.keys() == present.record.keys()
    if len(lessons) < 2 or known or not any(lesson.labels for lesson in lessons):
        return present and present.summary, None
    new = trial.learned(lessons, naming)
    if not trial.is_better(new, present, lessons, naming):
        return present and present.summary, new.summary
    _store(model_file.encoded(new), path)
    return new.summary, None


def adopt(source: Path, path: Path) -> Summary:
    summary = model_file.read(source).summary
    _store(disk.read_existing(source), path)
    return summary


def doubts(
    recipe: Recipe, model: Path | None, progress: Progress
) -> Generator[tuple[str, int, float], None, list[str]]:
    """Yields the name of each page's document, its index and doubt. Returns the failures."""
    visits = Visits(collection := Collection.whole(recipe), None, Runner(progress=progress), False)
    indexes = {collection.name_of(index): index for index in collection.chosen}
    for name, page, corrections in doubts_in(visits, model):
        yield collection.names[indexes[name]], page - 1, corrections
    return failure_lines(visits.failures)


def disputes(recipe: Recipe, progress: Progress) -> tuple[list[Dispute], list[str]]:
    """Each by the name that the editor has for its document; and what to tell the user."""
    listing = disputes_in(collection := Collection.whole(recipe), Runner(progress=progress))
    names = {collection.name_of(index): collection.names[index] for index in collection.chosen}
    rows = [row._replace(file=names[row.file]) for row in listing]
    return rows, [listing.headline, *failure_lines(listing.failures)]


def _recent_lessons(collection: Collection, names: Sequence[str]) -> list[Lesson]:
    """The oldest first, so that a page stays in its fold."""
    wanted = set(names)
    pairs = (collection[at] for at, name in enumerate(collection.names) if name in wanted)
    lessons: dict[str, Lesson] = {}
    for pair in sorted(pairs, key=lambda pair: disk.stamp(pair.labels)[2:3], reverse=True):
        with contextlib.suppress(GediError):  # the user hears of it on that page
            pages = visit(lambda visited: [*labelled_pages(visited)], pair)
            for _, done, image, labels in reversed(pages if isinstance(pages, list) else []):
                if done and len(lessons) < _MOST_PAGES:
                    lesson = Lesson(analysis_cache.analysis_of(Scan(image)), labels)
                    lessons[lesson.key] = _lessons.get(lesson.key, lesson)
        if len(lessons) == _MOST_PAGES:
            break
    _lessons.clear()
    _lessons.update(lessons)
    return [*lessons.values()][::-1]


def _store(data: bytes, path: Path) -> None:
    with contextlib.suppress(OSError):  # the write will say why
        path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_file(path, data)
