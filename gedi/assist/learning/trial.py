"""Learns a model, and tries it on pages that were left out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import gt

from gedi.assist.learning.candidates import THINGS
from gedi.assist.learning.figures import Figures
from gedi.assist.learning.lessons import Corrections, Lesson
from gedi.assist.learning.model import Model
from gedi.assist.learning.teaching import taught
from gedi.assist.proposals import likely
from gedi.assist.type_mapping import OMITTED, Naming

Record = Mapping[str, int]  # the corrections that each lesson needs

_FOLDS = 4
_MANY = 40  # pages, of which one fold is left out and no more
_ENOUGH = 2  # things that the user did not want


def learned(lessons: Sequence[Lesson], naming: Naming) -> Model:
    """From all the pages. Its figures come from models that each lacked some of them."""
    folds, trial = min(_FOLDS, len(lessons)), {}
    ours, theirs = [], []
    for fold in range(0 if folds < 2 else 1 if len(lessons) > _MANY else folds):
        model = _fitted([lesson for at, lesson in enumerate(lessons) if at % folds != fold])
        for lesson in lessons[fold::folds]:
            ours.append(corrections(model, lesson, naming))
            theirs.append(corrections(None, lesson, naming))
            trial[lesson.key] = ours[-1].actions, theirs[-1].actions
    rates = (Corrections.total(some).rate for some in (ours, theirs))
    return _fitted(lessons)._replace(
        figures=Figures(next(rates), next(rates), len(ours)) if ours else None,
        trial=trial,
    )


def best_of(
    new: Model, present: Model | None, lessons: Sequence[Lesson], naming: Naming
) -> Model | None:
    """By the pages that each had not seen; None is the bundled detectors. A change to or from
    those must gain more than chance would. The new model need only equal the present one."""
    ours, bundled = ({key: both[at] for key, both in new.trial.items()} for at in (0, 1))

    def gain(record: Record, over: Record) -> tuple[int, float]:
        """And what chance would give."""
        both = [(record[key], over[key]) for key in record.keys() & over.keys()]
        return sum(b - a for a, b in both), sum(max(pair) for pair in both) ** 0.5

    # Not the present model's own trial: it was chosen for that, and a lucky one would never go.
    seen = {key.partition(" ")[0] for key in present.lessons} if present else ()
    fresh = [lesson for lesson in lessons if present and lesson.page not in seen]
    record = {lesson.key: corrections(present, lesson, naming).actions for lesson in fresh}
    if gt(*gain(ours, bundled)) and gain(ours, record)[0] >= 0:
        return new
    return None if gt(*gain(bundled, record)) else present


def corrections(model: Model | None, lesson: Lesson, naming: Naming) -> Corrections:
    """After `page`, with a model or without. Who labels no lines would switch the bundled off."""
    usual = [p if lesson.levels.any() else p._replace(parts=()) for p in lesson.analysis.usual]
    found = model.nested(lesson) if model else usual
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
    return Model(courses, unmet, [*dict.fromkeys(n.key for n in lessons)], None)
