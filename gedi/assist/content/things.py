"""Figures, tables, signatures, logos and stamps: the network's boxes, as a judge weighs them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gedi.assist.boxes import share_inside
from gedi.assist.content.thing_candidates import candidates
from gedi.assist.networks import likelihood
from gedi.assist.perceptrons import judged
from gedi.assist.proposals import LIKELY, LOGO, SIGNATURE, STAMP, TABLE, Proposal
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box

_HOPELESS = 0.05  # a confidence
_COVERED = 0.6  # of a box, by a surer one


class Thing(NamedTuple):
    type: str
    box: Box
    confidence: float


def _detect(type: str, scan: Scan) -> list[Proposal]:
    return [Proposal(*thing) for thing in scan.once(find_things) if thing.type == type]


signatures, logos, stamps, tables = (partial(_detect, t) for t in (SIGNATURE, LOGO, STAMP, TABLE))


def likely_things(scan: Scan) -> list[Thing]:
    return [thing for thing in scan.once(find_things) if thing.confidence >= LIKELY]


def find_things(scan: Scan) -> list[Thing]:
    """The surest first."""
    if scan.page:  # a thing is told by its size and its place on the whole page
        return list(_cut_out(scan, scan.page.once(find_things)))
    weighed = (
        Thing(type, box, float(likelihood(judged("things", traits[None]))[0]))
        for type, box, traits in candidates(scan)
    )
    things: list[Thing] = []
    for thing in sorted(weighed, key=lambda thing: -thing.confidence):
        if thing.confidence > _HOPELESS and not any(_repeats(thing, other) for other in things):
            things.append(thing)
    return things


def _repeats(thing: Thing, surer: Thing) -> bool:
    """A table may hold a signature, but one mark is not both a logo and a stamp."""
    if thing.type == surer.type:
        return share_inside(thing.box, surer.box) > _COVERED
    return min(share_inside(thing.box, surer.box), share_inside(surer.box, thing.box)) > _COVERED


def _cut_out(part: Scan, things: Sequence[Thing]) -> Iterator[Thing]:
    """Those that lie mostly in it."""
    for thing in things:
        box = thing.box.moved(-part.corner[0], -part.corner[1])
        inside = Box.between(*box.window_on(*part.pixels.shape[1::-1]))
        if inside.area > box.area / 2:
            yield thing._replace(box=inside)
