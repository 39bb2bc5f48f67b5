"""`gedi enhance`: its files, its refusals and its seeds."""

import numpy as np
import pytest
from PIL import Image

import gedi
from tests.batches import apart, shell, tree
from tests.making import SIZE, scan, tiff

OTSU = "enhance", "binarize", "--method", "otsu"


def test_each_page_becomes_a_png_and_a_bad_file_stops_nothing(tmp_path, capsys):
    (scans := tmp_path / "scans" / "box").mkdir(parents=True)
    scan(scans / "a.jpg", dpi=(300, 300))
    tiff(scans / "b.tif", [(50, 60), (70, 80)])
    (scans / "bad.png").write_bytes(b"no image")
    status, text = shell(capsys, *OTSU, scans.parent, "--out", out := tmp_path / "out")
    assert status == 1 and "Enhanced 3 pages." in text and "box/bad.png is damaged" in text
    images = {path.name: Image.open(path).copy() for path in (out / "box").iterdir()}
    sizes = {name: image.size for name, image in images.items()}
    assert sizes == {"a.png": SIZE, "b-0001.png": (50, 60), "b-0002.png": (70, 80)}
    assert [images["a.png"].getpixel(place) for place in ((110, 610), (5, 5))] == [0, 255]
    assert np.allclose(images["a.png"].info["dpi"], 300, atol=0.1)


def test_a_source_is_never_replaced(folder, capsys):
    before = tree(folder)
    status, text = shell(capsys, "enhance", "thin", folder, "--out", folder, "--overwrite")
    assert (status, tree(folder)) == (1, before) and "a.png is part of the source" in text


def test_only_its_own_untouched_output_is_replaced_unasked(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    gedi.enhance("degrade", folder, out)
    (out / "a.png").write_bytes(b"retouched")
    assert [*gedi.enhance("degrade", folder, out, seed=1).failures] == ["a.png"]
    assert not gedi.enhance("degrade", folder, out, overwrite=True).failed
    assert [path.read_bytes() for path in out.glob("*.bak")] == [b"retouched"]


def test_a_seed_gives_the_same_damage_again(folder, tmp_path_factory):
    def damaged(**settings):
        out = tmp_path_factory.mktemp("out")
        gedi.enhance("degrade", folder / "a.png", out, **settings)
        return np.array(Image.open(out / "a.png"))

    heavy = {"rules": 1, "clutter": 1, "skew": 3}
    assert np.array_equal(damaged(seed=5, **heavy), damaged(seed=5, **heavy))
    assert not np.array_equal(damaged(seed=5, **heavy), damaged(seed=6, **heavy))
    assert np.array_equal(damaged(blur=0, noise=0), Image.open(folder / "a.png"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("binarise", "Did you mean “binarize”?"),
        ("thin --method fast", "There is no method “fast”"),
        ("degrade --set sead=1", "Did you mean “seed”?"),
        ("rules --set sensitivity=high", "takes a number from 0.0 to 1.0"),
    ],
)
def test_a_wrong_call_gets_one_line(folder, capsys, words, message):
    status, text = shell(capsys, "enhance", *words.split(), folder, "--out", folder / "out")
    assert (status, text.count("\n"), message in text) == (2, 1, True)
    assert not (folder / "out").exists()


@pytest.mark.parametrize(("command", "setting"), [("enhance", "blur=1"), ("detect", "reach=1")])
def test_help_lists_the_parameters_without_loading_numpy(command, setting):
    done = apart(command, "--help", before="sys.modules['numpy'] = None")
    assert done.returncode == 0 and f"--set {setting}" in done.stdout


def test_an_output_folder_that_cannot_be_made_is_refused_before_any_work(folder):
    with pytest.raises(gedi.GediError, match=r"a\.png is a file"):
        gedi.enhance("degrade", folder, folder / "a.png/out")
