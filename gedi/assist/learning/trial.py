"""Learns a model, and tries it on pages that were left out."""

from collections import Counter
from collections.abc import Sequence

from gedi.assist.learning.candidates import THINGS
from gedi.assist.learning.figures import Figures
from gedi.assist.learning.lessons import Corrections, Lesson
from gedi.assist.learning.model import Model
from gedi.assist.learning.teaching import taught
from gedi.assist.proposals import likely
from gedi.assist.type_mapping import OMITTED, Naming

_FOLDS = 4
_MANY = 40  # pages, of which one fold is left out and no more
_ENOUGH = 2  # things that the user did not want


def learned(lessons: Sequence[Lesson], naming: Naming) -> Model:
    """From all the pages. Its figures come from models that each lacked some of them."""
    folds, record = min(_FOLDS, len(lessons)), dict[str, int | None]()
    ours, theirs = [], []
    for fold in range(0 if folds < 2 else 1 if len(lessons) > _MANY else folds):
        model = _fitted([lesson for at, lesson in enumerate(lessons) if at % folds != fold])
        for lesson in lessons[fold::folds]:
            ours.append(corrections(model, lesson, naming))
            theirs.append(corrections(None, lesson, naming))
            record[lesson.key] = ours[-1].actions
    rates = (Corrections.total(some).rate for some in (ours, theirs))
    return _fitted(lessons)._replace(
        record={lesson.key: record.get(lesson.key) for lesson in lessons},
        figures=Figures(next(rates), next(rates), len(ours)) if ours else None,
    )


def is_better(new: Model, present: Model | None, lessons: Sequence[Lesson], naming: Naming) -> bool:
    """On pages that each had not seen. Of two that are level, the new one has seen more."""
    if not new.figures or new.figures.learned >= new.figures.bundled:
        return False
    gain = 0
    for lesson in lessons if present else ():
        assert present
        before = present.record.get(lesson.key)
        if lesson.key not in present.record:
            before = corrections(present, lesson, naming).actions
        if before is not None and (now := new.record[lesson.key]) is not None:
            gain += before - now
    return gain >= 0


def corrections(model: Model | None, lesson: Lesson, naming: Naming) -> Corrections:
    """After `page`, with a model or without."""
    found = model.nested(lesson) if model else lesson.analysis.usual
    names = naming.given({member.type for outer in found for member in outer.family()})
    shown = (member for outer in likely(found) for member in outer.family())
    renamed = (proposal._replace(type=names[proposal.type]) for proposal in shown)
    return lesson.corrections([proposal for proposal in renamed if proposal.type != OMITTED])


def _fitted(lessons: Sequence[Lesson]) -> Model:
    levels = sorted({label.level for lesson in lessons for label in lesson.labels})
    courses = [taught(lessons, level) for level in levels]
    met = Counter(p.type for lesson in lessons for p in likely(lesson.analysis.usual))
    sources = {source for course in courses for source in course.rates}
    unmet = [name for name in THINGS if name not in sources and met[name] < _ENOUGH]
    return Model(courses, unmet, {}, None)
