"""The time of a search of 26,000 pages. They are real pages over and over, with real codes that
are disturbed a little in each copy."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.alikes.pages import Bench, Rows
from gedi.assist import index
from gedi.assist.alike.catalogue import SPOTS, ZONES
from gedi.assist.alike.hits import USUAL_COUNT
from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.library import page_shelves
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.zone import Zone
from gedi.parallel.runner import Runner
from gedi.scripting.live import alikes
from gedi.storage.collection import Collection

_PAGES, _SEARCHES = 26_000, 15


def rows(bench: Bench) -> Rows:
    signed = [bench.signatures[at] for at in bench.queries]
    real, spots = bench.unlabelled("letters", {one.image for one in signed})
    (folder := bench.work / "many").mkdir(exist_ok=True)
    for number in range(_PAGES):
        if not (link := folder / f"{number}.tif").exists():
            link.symlink_to((real.folder / real.names[number % len(real)]).resolve())
    for name in real.names:  # as indexing would have
        ink_of(PageImage(real.folder / name))
    collection = Collection(folder)
    for describer in (ZONES, SPOTS):
        stand_in = describer._replace(describe=partial(_copied, spots, describer is SPOTS))
        index.Index(collection, stand_in).update(Runner(1))
    index._read.cache_clear()  # as in a new process
    yield "Pages", _PAGES
    yield "Index, MB", index.Index(collection, SPOTS).path.stat().st_size / 1e6
    yield "Loading it, once, ms", _timed(partial(alikes.warm_up, collection.recipe))
    examples = [(PageImage(one.image), one.box, "") for one in signed[::15][: _SEARCHES + 1]]
    find = partial(alikes.find, collection.recipe, "0.tif", 0)
    times = [_timed(partial(find, example, True, USUAL_COUNT)) for example in examples]
    yield "The first search, ms", times[0]
    yield "Further searches: median, ms", float(np.median(times[1:]))
    yield "Further searches: slowest, ms", max(times[1:])
    pages = (partial(page_shelves, real, at, 0) for at in range(0, len(real), 25))
    yield "Indexing a page whose ink is cached, ms", float(np.mean(list(map(_timed, pages))))


def _copied(spots: index.Indexed, whole: bool, scan: Scan, _: Sequence[Zone]) -> index.Rows:
    """In place of zones, a page has its first two spots."""
    assert scan.image
    number = int(Path(scan.image.path).stem)
    real = spots.rows_of(number % len(spots.places), 0)
    assert real is not None
    copy = real[: None if whole else 2].copy()
    noise = np.random.default_rng(number).integers(-6, 7, copy["code"].shape, np.int8)
    copy["code"] = copy["code"].clip(-120, 120) + noise
    return copy


def _timed(work: Callable[[], object]) -> float:
    """Processor time, which other programs disturb less. The files are in the system's cache."""
    start = time.process_time()
    work()
    return round(1000 * (time.process_time() - start))
