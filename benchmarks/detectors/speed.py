"""Processor time from the file to the proposals, on one core, and the memory of the command."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gedi.assist.classic import tesseract_program
from gedi.assist.detectors import Request, propose
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from training import splits

_SETS = {"tables": "300 dpi, bilevel", "layout-ocrd": "Books", "handwriting-latin": "Manuscripts"}
_PAGES = 9


def report(data: Path, part: splits.Part, model: Path | None) -> None:
    jobs: dict[str, Callable[[Scan], object]] = {
        name: partial(propose, Request(name)) for name in ("lines", "zones", "words", "page")
    }
    if model:
        jobs[model.stem] = partial(propose, Request("lines", model=model))
    if shutil.which("tesseract"):
        jobs["Tesseract"] = lambda scan: tesseract_program.read([scan.pixels], "eng", 3)
    print("\n| Median seconds |", " | ".join(jobs), "|\n|---|" + "--:|" * len(jobs))
    for name, title in _SETS.items():
        images = splits.images(data / name, part)
        images = images[:: max(1, len(images) // _PAGES)]
        # In turns, so that a busy moment slows all alike. The first page loads the models.
        times = [[_seconds(job, image) for job in jobs.values()] for image in (images[0], *images)]
        medians = (f"{statistics.median(column):.2f}" for column in zip(*times[1:], strict=True))
        print(f"| {title} |", " | ".join(medians), "|", flush=True)
    print("\n| `gedi detect page`, with its start | Seconds | Peak MB |\n|---|--:|--:|")
    for name, title in (("tables", "300 dpi"), ("newspapers", "75 megapixels")):
        seconds, peak = _command(splits.images(data / name, part)[0])
        print(f"| {title} | {seconds:.1f} | {peak:.0f} |", flush=True)


def _seconds(job: Callable[[Scan], object], image: Path) -> float:
    def clock() -> float:
        return time.process_time() + sum(os.times()[2:4])

    start = clock()
    job(Scan(PageImage(image)))
    return clock() - start


def _command(image: Path) -> tuple[float, float]:
    """A small process runs it, since a child's peak starts at its parent's size."""
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(sum(used[:2]), used.ru_maxrss)"
    )
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "gedi", "detect", "page", str(image), "--out", out]
        said = subprocess.check_output([sys.executable, "-c", measure, *command]).split()
    return float(said[-2]), int(said[-1]) / 1024
