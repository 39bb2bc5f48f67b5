"""Processor time from the file to the proposals, on one core."""

import os
import shutil
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.tables import Table
from gedi.assist.classic import tesseract_program
from gedi.assist.detectors import Request, propose
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from training import splits

_SETS = {"tables": "300 dpi, bilevel", "layout-ocrd": "Books", "handwriting-latin": "Manuscripts"}
_PAGES = 9


def table(data: Path, part: splits.Part, model: Path | None) -> Table:
    jobs: dict[str, Callable[[Scan], object]] = {
        name: partial(propose, Request(name)) for name in ("lines", "zones", "words", "page")
    }
    if model:
        jobs[model.stem] = partial(propose, Request("lines", model=model))
    if shutil.which("tesseract"):
        jobs["Tesseract"] = lambda scan: tesseract_program.read([scan.pixels], "eng", 3)
    yield "Median seconds", *jobs
    for name, title in _SETS.items():
        images = splits.images(data / name, part)
        images = images[:: max(1, len(images) // _PAGES)]
        # In turns, so that a busy moment slows all alike. The first page loads the models.
        times = [[_seconds(job, image) for job in jobs.values()] for image in (images[0], *images)]
        medians = (f"{statistics.median(column):.2f}" for column in zip(*times[1:], strict=True))
        yield title, *medians


def _seconds(job: Callable[[Scan], object], image: Path) -> float:
    def clock() -> float:
        return time.process_time() + sum(os.times()[2:4])

    start = clock()
    job(Scan(PageImage(image)))
    return clock() - start
