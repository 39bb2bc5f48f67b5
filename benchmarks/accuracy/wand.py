"""How often the wand and the proposed cuts agree with real labels.

Every second book is used. The parameters were chosen on the others."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import gedi
from benchmarks.tables import Table

_SETS = "words-modern", "print-books", "typescripts", "handwriting-latin", "handwriting-arabic"
_CLICKS = 60  # on each page, at most
_SLACK = 4  # pixels


def pages(folder: Path) -> Iterator[gedi.Page]:
    collection = gedi.open_collection(folder)
    books = sorted({name.partition("__")[0] for name in collection.names})[1::2]
    for at, name in enumerate(collection.names):
        if name.partition("__")[0] in books:
            yield from collection[at].pages


def clicks(page: gedi.Page, level: str) -> Iterator[float]:
    """Ink IoU with the true zone, after a click on the ink nearest its middle."""
    zones = [zone for zone in page.zones if zone.get("level") == level]
    for zone in random.Random(0).sample(zones, min(len(zones), _CLICKS)):
        if len(points := np.argwhere(zone.ink) + zone.window[1::-1]) >= 20:
            y, x = points[abs(points - np.median(points, axis=0)).sum(axis=1).argmin()].tolist()
            truth, found = _ink(zone), _ink(page.add_at("found", x, y, level))
            yield len(truth & found) / len(truth | found)


def cuts(page: gedi.Page) -> Iterator[bool]:
    """Whether each lies between the boxes of its two words."""
    for line in page.lines:
        words = [word.bounds for word in line.children if word.text]
        if len(words) == len(line.text.split()):
            line.propose_cuts("word")
            for cut, before, after in zip(line.cuts, words, words[1:], strict=False):
                yield before.right - _SLACK <= line.bounds.x + cut <= after.x + _SLACK


def _ink(zone: gedi.Zone | None) -> set[tuple[int, int]]:
    return set(map(tuple, (np.argwhere(zone.ink) + zone.window[1::-1]).tolist())) if zone else set()


def table(data: Path) -> Table:
    yield "Set", "Job", "Tries", "Right"
    for name in _SETS:
        jobs = {
            level: [iou >= 0.9 for page in pages(data / name) for iou in clicks(page, level)]
            for level in ("word", "line")
        }
        jobs["cut"] = [right for page in pages(data / name) for right in cuts(page)]
        for job, found in jobs.items():
            if found:
                yield name, job, len(found), f"{np.mean(found):.0%}"
