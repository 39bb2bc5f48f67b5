"""Detectors that propose what a test tells them to, in this process and in the editor's hosts."""

import os
import pickle
import sys
import time

from gedi.assist import table
from gedi.assist.methods import Job, Method, Parameter
from gedi.assist.proposals import Proposal
from gedi.model.shapes import Box

SHIFT = Parameter("shift", "Shift", 0, (0, 100))
_TOLD = Method("told", "Told", "told:told", (SHIFT,))
_OWN = Method("own", "Own model", "told:told", needs_model=True)
_READ = Method("told", "Told", "told:told", in_zones="told:read")
JOBS = {
    "page": Job("Whole page", (_TOLD, _OWN), ordered=True),
    "text": table.DETECTORS["text"]._replace(methods=(_READ,)),
}


def install(monkeypatch=None):
    setitem = monkeypatch.setitem if monkeypatch else dict.__setitem__
    setitem(sys.modules, "gedi.assist.told", sys.modules[__name__])
    for name, job in JOBS.items():
        setitem(table.DETECTORS, name, job)


def tell(image, plan):
    """Proposals, or "raise", "exit", "die" or "hang"."""
    image.with_suffix(".plan").write_bytes(pickle.dumps(plan))


def told(scan, shift=0, model=None):
    path = (scan.page or scan).image.path.with_suffix(".plan")
    plan = pickle.loads(path.read_bytes()) if path.exists() else []
    if plan == "raise":
        raise ValueError("<b>no</b> luck")
    if plan == "exit":
        sys.exit("enough")
    if plan == "die":
        os._exit(3)
    if plan == "hang":
        time.sleep(600)
    (x, y), room = scan.corner, Box(0, 0, *scan.ink.shape[::-1])
    moved = (proposal.moved(shift - x, -y) for proposal in plan)
    return [proposal for proposal in moved if room.holds(proposal.shape.bounds)]


def read(scan, zones):
    return [[Proposal("TextLine", z.shape, 0.9, {"contents": f"at {z.shape.y}"})] for z in zones]


def line(y, name="", confidence=0.9, x=110, width=280):
    attributes = {"level": "line", "name": name}
    return Proposal("TextLine", Box(x, y, width, 20), confidence, attributes)


def region(y, name, *confidences):
    """With a line for each further confidence, named a1, a2 and so on."""
    own, *rest = confidences
    lines = [line(y + 30 * n - 20, f"{name.lower()}{n}", c) for n, c in enumerate(rest, 1)]
    shape = Box(100, y, 300, 30 * len(rest) + 10)
    return Proposal("TextRegion", shape, own, {"level": "region", "name": name}, lines)


LAYOUT = [
    region(100, "A", 0.9, 0.9, 0.8),
    region(300, "B", 0.6, 0.9, 0.3),
    region(500, "C", 0.3, 1),
]
LINES = [line(100, "a", 0.9), line(200, "b", 0.6), line(300, "c", 0.8), line(400, "d", 0.7)]
