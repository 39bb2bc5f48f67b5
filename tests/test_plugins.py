"""The example plug-in, installed as a package would be, and commands that go on after a kill."""

import os
import tomllib

import pytest

from tests.batches import ROOT, apart, column, dying_at, letters, tree
from tests.making import box, labels, rectangle, scan, stored, tiff
from tests.samples import put

EXAMPLE = ROOT / "examples" / "plugin"


@pytest.fixture
def installed(tmp_path_factory, monkeypatch):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    info = tmp_path_factory.mktemp("site") / "gedi_example-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: gedi-example\nVersion: 1.0\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, entries in project["entry-points"].items():
            print(f"[{group}]", *(f"{k} = {v}" for k, v in entries.items()), sep="\n", file=file)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (info.parent, EXAMPLE))))
    return info


def test_its_detector_format_and_script_work_together(installed, folder, tmp_path_factory):
    found, boxes, back = (tmp_path_factory.mktemp(name) for name in ("found", "boxes", "back"))
    assert "Did you mean “blobs”" in apart("detect", "blob", folder, "--out", found).stderr
    assert apart("detect", "blobs", folder, "--out", found).returncode == 0
    zones = stored(found / "a.xml")
    assert [(rectangle(z), z["detector"]) for z in zones] == [((100, 600, 240, 80), "blobs")]
    assert apart("convert", found, boxes, "--to", "boxes").returncode == 0
    assert (boxes / "a.boxes").read_text() == 'boxes of a.png\n["BLOB", 100, 600, 240, 80]\n'
    assert apart("relabel", boxes, "--where", "True", "--type", "A").returncode == 0
    assert apart("convert", boxes, back, "--to", "gedi").returncode == 0
    assert column(back) == ["A"] * 3
    tiff(folder / "empty.tif", [(50, 50)])
    assert apart("run", "mark-blank", folder).returncode == 0
    assert [path.name for path in folder.glob("*.xml")] == ["empty.xml"]
    assert stored(folder / "empty.xml", "DL_PAGE")[0]["blank"] == "yes"


def test_a_script_calls_a_detector(installed, folder):
    lines = "import gedi; print(gedi.open(sys.argv[1]).pages[0].detect('blobs')); sys.exit()"
    assert apart(folder / "a.png", before=lines).stdout == "[<Zone BLOB at 100, 600 (240 x 80)>]\n"


def test_detect_leaves_labels_alone_and_names_bad_images(installed, scans):
    (scans / "bad.png").write_bytes(b"no image")
    before = tree(scans)
    done = apart("detect", "blobs", scans, "--out", scans)
    assert (done.returncode, tree(scans)) == (1, before)
    assert "0.xml is in the way" in done.stdout and "bad.png is damaged" in done.stdout


def test_detect_hides_no_labels_and_keeps_what_it_is_told_to_replace(installed, scans):
    scan(scans / "a.png")
    put(scans, "hocr")
    assert "It has labels in a.hocr" in apart("detect", "blobs", scans, "--out", scans).stdout
    truth = (scans / "0.xml").read_bytes()
    assert apart("detect", "blobs", scans, "--out", scans, "--overwrite").returncode == 0
    assert [path.read_bytes() for path in scans.glob("0.xml.*.bak")] == [truth]


def test_a_broken_plugin_breaks_nothing_else(installed, scans, tmp_path):
    (installed / "entry_points.txt").write_text("[gedi.formats]\nbad = nothing_of_the_kind\n")
    (scans / "notes.md").write_text("")
    done = apart("convert", scans, tmp_path / "out", "--to", "page")
    assert done.returncode == 0 and "“bad” cannot be loaded" in done.stderr


@pytest.mark.parametrize(
    ("words", "death"),
    [
        ("detect blobs {} --out {}", dying_at(5)),
        ("convert {} {} --to page --split 50/50/0", dying_at(5)),
        ("convert {} {} --to coco", dying_at(1, "annotations.json")),
    ],
    ids=["detect", "convert", "into one file"],
)
def test_a_command_that_was_killed_goes_on(installed, tmp_path, home, words, death):
    scans, out, fresh = letters(tmp_path / "scans", 7), tmp_path / "out", tmp_path / "fresh"
    assert apart(*words.format(scans, out).split(), before=death).returncode == 9
    labels(scans / "0.xml", box(1, 1, 50, 50, "EDITED"))
    os.utime(scans / "0.png", (0, 0))
    done = apart(*words.format(scans, out).split())
    earlier = 6 if "coco" in words else 3
    assert done.returncode == 0 and f"An earlier run had done {earlier} documents" in done.stdout
    assert apart(*words.format(scans, fresh).split()).stdout.splitlines()[0] in done.stdout
    assert tree(out) == tree(fresh) and not list(home.glob("checkpoints/*"))
