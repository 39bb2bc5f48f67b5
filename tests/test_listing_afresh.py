"""The window exports from a collection that it has listed again."""

import gedi
from gedi.storage.collection import Collection
from tests.making import box, labels, scan


def test_images_that_lie_elsewhere_are_still_found(tmp_path):
    for name in ("truth", "pictures"):
        (tmp_path / name).mkdir()
    labels(tmp_path / "truth/a.xml", box(5, 5, 20, 20))
    scan(tmp_path / "pictures/a.png")
    opened, out = Collection(tmp_path / "truth", image_dir=tmp_path / "pictures"), tmp_path / "out"
    gedi.convert(opened.afresh(out, None), out, "page", copy_images=True, jobs=1)
    assert (out / "a.png").exists()
