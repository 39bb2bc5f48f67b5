"""Plays an annotator who corrects pages in turn, and counts the corrections that are left."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.tables import Table
from gedi.assist.learning import doubts, trial
from gedi.assist.learning.analysis_cache import analysis_of
from gedi.assist.learning.lessons import Corrections, Label, Lesson
from gedi.assist.learning.model import Model
from gedi.assist.type_mapping import Naming
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.levels import REGION, levels_of
from training import splits, truth

STEPS = 0, 1, 2, 3, 4, 5, 7, 10, 15, 20
_ORDERS, _SWAPPED, _SHUFFLES = 3, 0.05, 10


class Case(NamedTuple):
    """The annotator corrects the first pages. The figures come from the others, and from those of
    the first that they have not yet come to."""

    name: str
    corrected: list[Path]
    others: Sequence[Path] = ()


def cases(data: Path) -> Iterator[Case]:
    """No book or page that is counted here had a part in developing the learner."""
    papers = data / "newspapers"
    yield Case("newspapers", splits.images(papers, "train", "tune"), splits.images(papers, "test"))
    letters = splits.images(data / "tobacco800", "test")[::3]
    yield Case("tobacco800", letters[::3], letters[1::3] + letters[2::3])
    for folder, book in (
        ("layout-ocrd", "clauren-mimil"),
        ("layout-ocrd", "bebel-frau"),
        ("layout-ocrd", "laube-europa"),
        ("handwriting-latin", "manuscrit-zola"),
        ("handwriting-latin", "bnf-francais-19670"),
        ("handwriting-latin", "peraire"),
    ):
        images = splits.images(data / folder, "train", "tune", "test")
        yield Case(book, [image for image in images if image.name.startswith(book)])


def lesson_of(image: Path) -> Lesson:
    zones = truth.zones_of(image)
    regions = (z for z, level in zip(zones, levels_of(zones), strict=True) if level == REGION)
    labels = [Label(zone.type, zone.shape, REGION) for zone in regions]
    return Lesson(analysis_of(Scan(PageImage(image))), labels)


def naming_for(lessons: Sequence[Lesson]) -> Naming:
    return Naming.of(label.type for lesson in lessons for label in lesson.labels)


def curve(case: Case) -> Iterator[tuple[int, Corrections, Corrections]]:
    """After so many pages: with the model that the editor would use, and without learning."""
    first, others = [*map(lesson_of, case.corrected)], [*map(lesson_of, case.others)]
    naming, counts = naming_for(first + others), defaultdict[int, list[list[Corrections]]](list)
    for seed in range(_ORDERS):
        pages = [first[at] for at in np.random.default_rng(seed).permutation(len(first))]
        model: Model | None = None
        for done in (step for step in STEPS if step < len(pages) + bool(others)):
            if done > 1 and any(lesson.labels for lesson in pages[:done]):
                new = trial.learned(pages[:done], naming)
                model = trial.best_of(new, model, pages[:done], naming)
            counts[done] += (
                [trial.corrections(used, page, naming) for used in (model, None)]
                for page in others or pages[done:]
            )
    for done, pairs in counts.items():
        ours, theirs = map(Corrections.total, zip(*pairs, strict=True))
        yield done, ours, theirs


def seconds_to_learn(case: Case) -> float:
    """Of the processor, for five pages, from their analyses in the cache."""
    start = time.process_time()
    lessons = [*map(lesson_of, case.corrected[:5])]
    trial.learned(lessons, naming_for(lessons))
    return time.process_time() - start


def swaps_found(lessons: Sequence[Lesson]) -> tuple[int, float]:
    """The zones, and the share of swapped types that are among the most disputed tenth."""
    places = [(page, at) for page, n in enumerate(lessons) for at in range(len(n.labels))]
    names, found = sorted({label.type for n in lessons for label in n.labels}), []
    for rng in np.random.default_rng(0).spawn(_SHUFFLES):
        labels = [[*lesson.labels] for lesson in lessons]
        swapped = [
            places[at] for at in rng.permutation(len(places))[: round(_SWAPPED * len(places))]
        ]
        for page, at in swapped:
            other = rng.choice([name for name in names if name != labels[page][at].type])
            labels[page][at] = labels[page][at]._replace(type=str(other))
        opinions = doubts.opinions(labels, [lesson.label_traits for lesson in lessons])
        tenth = {opinion[:2] for opinion in opinions[: round(len(places) / 10)]}
        found += [place in tenth for place in swapped]
    return len(places), float(np.mean(found))


def curves(data: Path) -> Table:
    """Corrections for each true zone."""
    yield (
        "Collection",
        "After pages",
        "Corrections",
        "Without learning",
        "Deletes + draws + retypes",
    )
    for case in cases(data):
        for done, ours, theirs in curve(case):
            shares = " + ".join(f"{count / ours.zones:.2f}" for count in ours[:3])
            yield case.name, done, f"{ours.rate:.2f}", f"{theirs.rate:.2f}", shares
        took = f"{len(case.corrected[:5])}, learned in {seconds_to_learn(case):.1f} s"
        yield case.name, took, "", "", ""


def disputes(data: Path) -> Table:
    yield "Set", "Zones", f"Of {_SWAPPED:.0%} swapped types, in the most disputed tenth"
    every: tuple[splits.Part, ...] = "train", "tune", "test"
    for name, images in (
        ("newspapers", splits.images(data / "newspapers", *every)),
        ("tobacco800", splits.images(data / "tobacco800", "test")[::3]),
        ("layout-ocrd", splits.images(data / "layout-ocrd", *every)),
    ):
        zones, share = swaps_found([*map(lesson_of, images)])
        yield name, zones, f"{share:.0%}"
