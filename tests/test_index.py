"""The index of a collection, with a describer that gives each page's width and its zones' types."""

import os
import random
import shutil

import numpy as np
import pytest

from gedi.assist.index import Describer, Index
from gedi.errors import GediError
from gedi.parallel.runner import Runner
from gedi.storage.collection import Collection
from tests.making import box, labels, tiff

ROW = np.dtype([("width", "i4"), ("type", "S8")])
seen = []


def describe(scan, zones):
    seen.append(width := scan.pixels.shape[1])
    return np.array([(width, ""), *((width, zone.type) for zone in zones)], ROW)


WIDTHS = Describer("widths", 1, ROW, describe)


@pytest.fixture
def pages(tmp_path):
    for name, widths in {"a": [10], "b": [20, 21, 22], "c": [30]}.items():
        tiff(tmp_path / f"{name}.tif", [(width, 40) for width in widths])
    seen.clear()
    return tmp_path


ALL = {(0, 0): 10, (1, 0): 20, (1, 1): 21, (1, 2): 22, (2, 0): 30}


def widths(indexed):
    places = map(tuple, indexed.places_of(np.arange(len(indexed.rows))).tolist())
    return dict(zip(places, indexed.rows["width"].tolist(), strict=True))


def updated(folder, describer=WIDTHS, **options):
    return Index(Collection(folder), describer).update(Runner(1, **options))


def test_only_what_changed_is_described_again(pages):
    assert widths(updated(pages)) == ALL
    seen.clear()
    labels(pages / "c.xml", box(1, 1, 5, 5), src="c.tif")
    tiff(pages / "b.tif", [(25, 40), (26, 40)])
    (pages / "a.tif").unlink()
    assert widths(updated(pages)) == {(0, 0): 25, (0, 1): 26, (1, 0): 30}
    assert seen == [25, 26]
    updated(pages, WIDTHS._replace(version=2))
    assert sorted(seen[2:]) == [25, 26, 30]


def test_it_may_follow_labels(pages):
    typed = WIDTHS._replace(follows_labels=True)
    assert updated(pages, typed).rows_of(2, 0)["type"].tolist() == [b""]
    labels(pages / "c.xml", box(1, 1, 5, 5, "LOGO"), src="c.tif")
    assert updated(pages, typed).rows_of(2, 0)["type"].tolist() == [b"", b"LOGO"]
    assert len(seen) == len(ALL) + 1


def test_a_stopped_run_is_usable_and_goes_on(pages):
    def stop(done, total):
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        updated(pages, progress=stop)
    part = Index(Collection(pages), WIDTHS).load()
    assert (widths(part), part.missing) == ({(0, 0): 10, (2, 0): 30, (1, 0): 20}, [1])
    assert widths(updated(pages)) == ALL
    assert len(seen) == len(ALL)


def test_a_bad_image_is_reported_and_bad_labels_do_not_matter(pages):
    (pages / "d.png").write_bytes(b"no picture")
    (pages / "b.xml").write_text("<GEDI><DL_DOCUMENT>")
    index = Index(Collection(pages), WIDTHS)
    assert widths(index.update(Runner(1))) == ALL
    assert list(index.failures) == ["d.png"]


def test_it_may_be_deleted_or_added_to_while_it_is_built(pages, home, monkeypatch):
    monkeypatch.setattr("gedi.assist.index._WRITE_EVERY", -1)
    interruptions = [lambda: shutil.rmtree(home / "cache"), lambda: updated(pages), lambda: None]
    found = updated(pages, progress=lambda *_: interruptions and interruptions.pop()())
    assert widths(found) == ALL


@pytest.mark.parametrize("seed", range(6))
def test_damage_is_repaired(pages, seed):
    updated(pages)
    path, dice = Index(Collection(pages), WIDTHS).path, random.Random(seed)
    data = bytearray(path.read_bytes())
    for at in dice.sample([at for at, byte in enumerate(data) if byte], 1 + seed):
        data[at] = dice.randrange(256)
    path.write_bytes(data[: dice.choice([len(data), len(data), dice.randrange(len(data))])])
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 1))
    assert widths(updated(pages)) == ALL


def test_a_cache_that_cannot_be_written_is_named(pages, home):
    (home / "cache").write_text("a file in the way")
    with pytest.raises(GediError, match="The index cannot be kept in"):
        updated(pages)
