"""A collection that is indexed already. The folder is GEDI_HOME while it is made."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

import gedi
from benchmarks.generated.scans import DISTINCT, fax, stem
from gedi.assist.alike.catalogue import SPOTS, ZONES
from gedi.assist.index import Index, Rows
from gedi.assist.similar.look import LOOKS
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box
from gedi.model.zone import Zone
from gedi.parallel.runner import Runner
from gedi.storage.collection import Collection

_SPOTS = 300  # on a real letter


def indexed(folder: Path, pages: int) -> None:
    """pages/ with its indexes, and one zone. Describing each page would take hours, so none is
    opened: they get the rows of the page that they link to, with the codes disturbed a little."""
    fax(folder / "distinct", min(pages, DISTINCT))
    originals = sorted((folder / "distinct").iterdir())
    (links := folder / "pages").mkdir()
    for number in range(pages):
        (links / f"{stem(number)}.tif").symlink_to(originals[number % DISTINCT])
    scans = [Scan(PageImage(path)) for path in originals]
    spots = [SPOTS.describe(scan, ())[:_SPOTS] for scan in scans]
    document = gedi.open(links / f"{stem(0)}.tif")
    document.pages[0].add("word", Box.between(*spots[0]["window"][0].tolist()))
    document.save()
    for describer, rows in (
        (SPOTS, spots),
        (ZONES, [some[:0] for some in spots]),
        (LOOKS, [LOOKS.describe(scan, ()) for scan in scans]),
    ):
        stand_in = describer._replace(describe=partial(_copied, rows))
        with mock.patch(
            "gedi.assist.index.pages_of", lambda pair, _: [(PageImage(pair.image), ())]
        ):
            Index(Collection(links), stand_in).update(Runner(1))


def _copied(originals: list[Rows], scan: Scan, _: Sequence[Zone]) -> Rows:
    assert scan.image
    number = int(Path(scan.image.path).stem)
    rows = originals[number % DISTINCT].copy()
    if rows.dtype == SPOTS.row:
        noise = np.random.default_rng(number).integers(-6, 7, rows["code"].shape, np.int8)
        rows["code"] = rows["code"].clip(-120, 120) + noise
    return rows
