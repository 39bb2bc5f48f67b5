"""The table of each group."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from benchmarks.accuracy import learning, wand
from benchmarks.accuracy.alikes import retrieval, spotting
from benchmarks.accuracy.alikes.pages import Bench, Rows
from benchmarks.accuracy.detectors import (
    cleaning,
    colour,
    ink,
    kinds,
    layers,
    layout,
    script,
    speed,
    things,
)
from benchmarks.accuracy.detectors.rows import Row
from benchmarks.accuracy.similar import carrying
from benchmarks.accuracy.similar.ranking import Described
from benchmarks.accuracy.similar.sets import Sample, sets
from benchmarks.tables import Table
from training.splits import Part


@dataclass(frozen=True)
class Setup:
    data: Path
    part: Part
    work: Path
    model: Path | None
    pack: Path | None
    peers: bool

    @cached_property
    def signed(self) -> Bench:
        return Bench(self.data, self.part, self.work)

    @cached_property
    def samples(self) -> dict[str, list[Sample]]:
        return sets(self.data, self.part)


def _detectors(rows: Iterable[Row]) -> Table:
    yield "Job", "Method", "Set", "Pages", "Measure", "Result", "Target", "Corrections"
    for *names, value, target, corrections in rows:
        parts = " + ".join(f"{share:.2f}" for share in corrections)
        result = f"{value:.{3 if value < 1 else 1}f}"
        yield *names, result, target or "", parts and f"{parts} = {sum(corrections):.2f}"


def _alikes(rows: Callable[[Bench], Rows], setup: Setup) -> Table:
    yield "Measure", "Result"
    yield from ((measure, f"{round(value, 1):,}") for measure, value in rows(setup.signed))


@cache
def _described(setup: Setup, name: str) -> Described:
    return Described(setup.samples[name])


def _ranking(setup: Setup) -> Table:
    yield "Set", "Method", "mAP", "First right"
    for name in setup.samples:
        pages = _described(setup, name)
        classed, classes = sum(pages.kinds != ""), len(set(pages.kinds) - {""})
        about = f"{len(pages.looks)} pages, {classed} in {classes} classes"
        yield name, f"{about}; {1000 * pages.seconds:.0f} ms to index one", "", ""
        yield from ((name, *figures) for figures in pages.precisions())


def _classes(setup: Setup) -> Table:
    yield "Set", "Examples of each", "Right", "Wrong", "Strangers taken in"
    for name in setup.samples:
        for count, least in ((1, None), (3, None), (3, 0)):
            shares = (f"{share:.0f}" for share in _described(setup, name).classes(count, least))
            yield name, f"{count}{', --least 0' * (least == 0)}", *shares


def _carrying(setup: Setup) -> Table:
    yield "Measure", "Result"
    yield from carrying.warped(letters := setup.samples["letterheads"])
    yield from carrying.real(letters, _described(setup, "letterheads").looks)


GROUPS: dict[str, Callable[[Setup], Table]] = {
    "wand": lambda s: wand.table(s.data),
    "layout": lambda s: _detectors(layout.rows(s.data, s.part, s.model, s.peers)),
    "orientation": lambda s: _detectors(layout.orientation_rows(s.data, s.part)),
    "ink": lambda s: _detectors(ink.rows(s.data, s.part)),
    "cleaning": lambda s: _detectors(cleaning.rows(s.data, s.part)),
    "colour": lambda s: _detectors(colour.rows(s.data, s.part)),
    "things": lambda s: _detectors(things.rows(s.data, s.part)),
    "layers": lambda s: _detectors(layers.rows(s.data, s.part)),
    "kinds": lambda s: _detectors(kinds.rows(s.data, s.part, s.pack)),
    "script": lambda s: _detectors(script.rows(s.data, s.part)),
    "seconds": lambda s: speed.table(s.data, s.part, s.model),
    "learning": lambda s: learning.curves(s.data),
    "disputes": lambda s: learning.disputes(s.data),
    "descriptors": partial(_alikes, retrieval.descriptors),
    "signatures": partial(_alikes, retrieval.signatures),
    "groups": partial(_alikes, retrieval.groups),
    "unlabelled": partial(_alikes, spotting.unlabelled),
    "planted": partial(_alikes, spotting.planted),
    "words": partial(_alikes, spotting.words),
    "ranking": _ranking,
    "classes": _classes,
    "carrying": _carrying,
}
