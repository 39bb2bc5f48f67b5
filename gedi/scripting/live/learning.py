"""Learning in the editor's host process."""

from collections.abc import Generator, Sequence
from pathlib import Path

from gedi.assist.learning import model_file, trial
from gedi.assist.learning.analysis import Analysis
from gedi.assist.learning.figures import Dispute, Standing
from gedi.assist.learning.lessons import Label, Lesson
from gedi.assist.learning.model import Model
from gedi.assist.type_mapping import Naming
from gedi.errors import GediError, ReadError, failure_lines
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.learning import (
    analysis_of,
    disputes_in,
    doubts_in,
    labelled_pages,
    lessons_of,
)
from gedi.scripting.batch.visits import Visits, visit
from gedi.storage import disk, own_files
from gedi.storage.collection import Collection, Recipe

_MOST_PAGES = 40
_lessons: dict[str, Lesson] = {}  # of the last call. They keep what they have worked out


def relearn(recipe: Recipe, names: Sequence[str], path: Path, naming: Naming) -> Standing:
    """From the done pages of these documents."""
    try:
        present: Model | None = model_file.read(path)
    except ReadError:  # a damaged one is learned again
        present = None
    lessons, failures = _recent_lessons(recipe(), names)
    best, new = present, None
    known = present and _lessons.keys() == set(present.lessons)
    if len(lessons) > 1 and not known and any(lesson.labels for lesson in lessons):
        best = trial.best_of(new := trial.learned(lessons, naming), present, lessons, naming)
    if not best:
        path.unlink(missing_ok=True)
    elif best is new:
        own_files.write(path, model_file.encoded(best), durable=True)
    beaten = new.summary if new and new is not best else None
    return Standing(best.summary if best else None, beaten, failure_lines(failures))


def adopt(source: Path, path: Path) -> Standing:
    summary = model_file.read(source).summary
    own_files.write(path, disk.read_existing(source), durable=True)
    return Standing(summary)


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


def _recent_lessons(
    collection: Collection, names: Sequence[str]
) -> tuple[list[Lesson], dict[str, str]]:
    """The oldest first, so that a page stays in its fold; and the failures."""
    wanted = set(names)
    pairs = {name: collection[at] for at, name in enumerate(collection.names) if name in wanted}
    pages, failures = list[tuple[Analysis, list[Label]]](), {}
    for name in sorted(pairs, key=lambda name: disk.stamp(pairs[name].labels)[2:3], reverse=True):
        if len(pages) == _MOST_PAGES:
            break
        try:
            own = visit(lambda visited: [*labelled_pages(visited)], pairs[name])
            for _, done, image, labels in reversed(own if isinstance(own, list) else []):
                if done and len(pages) < _MOST_PAGES:
                    pages.append((analysis_of(image), labels))
        except GediError as error:
            failures[name] = str(error)
    lessons = {n.key: _lessons.get(n.key, n) for n in lessons_of(pages[::-1])}
    _lessons.clear()
    _lessons.update(lessons)
    return [*lessons.values()], failures
