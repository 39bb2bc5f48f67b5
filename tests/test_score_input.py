"""What is wrong with the input is named and counted."""

import os
import shutil
import subprocess
import sys

import pytest

import gedi
from gedi.eval import overlap
from gedi.model.shapes import Box
from tests import samples
from tests.making import LOWER, UPPER, box, labels, scan, tiff
from tests.scoring import outcomes, put, remarks, run, score, zone

A, B, _ = UPPER


@pytest.fixture
def root(tmp_path):
    """With one page that is in order."""
    put(tmp_path, [zone(A)], [zone(A)], "good")
    return tmp_path


def test_a_page_without_its_partner(root):
    put(root, [zone(A), zone(B)], None, "lonely")
    labels(root / "result/stray.xml", zone(A))
    report = score(root)
    assert outcomes(report) == (1, 0, 0, 2)
    assert remarks(report) == {"no_result": ["lonely.png"], "no_truth": ["stray.xml"]}


def test_no_results_at_all(tmp_path):
    put(tmp_path, [zone(A)], None)
    report = score(tmp_path)
    assert (outcomes(report), report["segmentation"]["precision"]) == ((0, 0, 0, 1), 0)


@pytest.mark.parametrize(
    "damage", [os.remove, lambda path: path.write_bytes(path.read_bytes()[:200])]
)
def test_a_missing_image_fails_the_run_unless_area_was_asked_for(root, damage):
    put(root, [zone(A)], [zone(A)])
    damage(root / "truth/a.png")
    report = score(root, status=1)
    assert (outcomes(report), report["on"], list(remarks(report))) == (
        (2, 0, 0, 0),
        "ink and area",
        ["no_image"],
    )
    assert remarks(score(root, "--area")) == {}


def test_an_unreadable_result_is_all_missed_and_unreadable_truth_is_left_out(root):
    for name, side in (("a", "result"), ("b", "truth")):
        put(root, [zone(A)], [zone(A)], name)
        path = root / side / f"{name}.xml"
        path.write_bytes(path.read_bytes()[:-30])
    report = score(root, status=1)
    assert (outcomes(report), report["pages"]) == ((1, 0, 0, 1), 2)
    assert remarks(report) == {"unreadable_truth": ["b.xml"], "unreadable_result": ["a.xml"]}
    assert "a.xml, line" in run("score", root / "truth", root / "result", status=1)


def test_a_zone_that_cannot_be_read_is_counted(root):
    put(root, [zone(A)], [zone(A), box("x", 0, 1, 1)])
    assert remarks(score(root)) == {"odd": ["a.xml"]}


def test_a_result_at_another_resolution_is_scaled(tmp_path):
    put(tmp_path, [zone(A), zone(B)], None)
    runs = "".join(f"({row},0,40);" for row in range(10))
    pixels = box(90, 300, 40, 10, "TEXT", RLEIMAGE=f"(90,300),10;{runs}")
    labels(
        tmp_path / "result/a.xml",
        box(50, 300, 30, 10, "TEXT"),
        pixels,
        page='width="300" height="400"',
    )
    report = score(tmp_path, "--threshold", 1)
    assert (outcomes(report), remarks(report)) == ((2, 0, 0, 0), {"rescaled": ["a.png"]})


@pytest.mark.parametrize("dummies", [["truth"], ["result"], ["truth", "result"]])
def test_the_image_counts_against_a_dummy_size(tmp_path, dummies):
    put(tmp_path, [zone(A)], [zone(A)])
    for side in dummies:
        labels(tmp_path / side / "a.xml", zone(A), page='width="300" height="400"')
    report = score(tmp_path)
    assert (outcomes(report), remarks(report)) == ((1, 0, 0, 0), {"stated_size": ["a.png"]})


@pytest.mark.parametrize("name", ["a.ocr.xml", "A.xml", "deep/a.xml", "unrelated.xml"])
@pytest.mark.parametrize("image", [True, False])
def test_results_pair_by_stem_or_by_the_image_that_they_name(root, name, image):
    put(root, [zone(B)], None, image=image)
    (root / "result/deep").mkdir()
    labels(root / "result" / name, zone(B), src="a.png")
    report = score(root, "--area")
    told = {} if name.lower().endswith("a.xml") else {"other_name": ["a.xml"]}
    assert (outcomes(report), remarks(report)) == ((2, 0, 0, 0), told)


@pytest.mark.parametrize("image", [True, False])
@pytest.mark.parametrize(
    ("truth", "result", "pairs"),
    [
        ("scan-0001 scan-0002", "scan-0001 scan-0003", 1),
        ("one/1 one/2 two/1", "one/1 two/1 two/2", 2),
        ("one/1 two/1", "out/one/1 out/two/1", 2),
        ("x run1/x", "x", 1),
    ],
)
def test_only_the_right_files_pair(tmp_path, truth, result, pairs, image):
    for side, names in (("truth", truth), ("result", result)):
        for name in names.split():
            (path := tmp_path / side / f"{name}.xml").parent.mkdir(parents=True, exist_ok=True)
            labels(path, zone(B if "run" in name else A))
            if image and side == "truth" and "run" not in name:
                scan(path.with_suffix(".png"))
    report = score(tmp_path, "--area")
    assert (report["totals"]["matched"], report["totals"]["false"]) == (pairs, 0)


def test_two_runs_in_one_folder_are_refused(root, capsys):
    for name in ("first", "second"):
        shutil.copytree(root / "result", root / "runs" / name)
    run("score", root / "truth", root / "runs", status=2)
    assert "first/good.xml and second/good.xml" in capsys.readouterr().err


def test_a_result_that_was_corrected_into_the_truth_is_scored_as_it_came(tmp_path):
    scan(tmp_path / "a.png")
    doc = gedi.open(source := samples.put(tmp_path, "voc"))
    doc.pages[0].zones[-1].delete()
    doc.save()
    assert score(tmp_path, "--level", "all", sides=(doc.path, source))["totals"]["false"] == 1


@pytest.mark.parametrize(("name", "text"), [("found.json", "[ ]\n"), ("good.txt", "")])
def test_a_file_that_says_nothing_was_found(root, name, text):
    (root / name).write_text(text)
    assert outcomes(score(root, sides=("truth/good.xml", name))) == (0, 0, 0, 1)


def test_a_resolution_that_no_file_states_fails_the_run(root):
    put(root, [zone(A), zone(B)], [box(50, 300, 30, 10), box(90, 300, 40, 10)])
    (remark,) = score(root, status=1)["remarks"]
    assert "2.00 times" in remark["items"][0]["detail"]


def test_a_slight_change_of_resolution_is_settled_for_the_whole_set(tmp_path):
    for name, x in (("near", 0), ("far", 400)):
        put(tmp_path, [box(x, x, 100, 100)], None, name)
        scaled = box(x * 0.96, x * 0.96, 96, 96)
        labels(tmp_path / f"result/{name}.xml", scaled, page='width="576" height="768"')
    assert outcomes(score(tmp_path, "--threshold", 0.99)) == (2, 0, 0, 0)


def test_equal_names_in_other_folders_do_not_pair(tmp_path):
    for path in ("truth/one", "truth/two", "result/two", "result/three"):
        (tmp_path / path).mkdir(parents=True)
        labels(tmp_path / path / "1.xml", zone(A))
    assert remarks(score(tmp_path, "--area")) == {
        "no_result": ["one/1.xml"],
        "no_truth": ["three/1.xml"],
    }


def test_results_may_lie_inside_the_truths_folder_and_images_elsewhere(root):
    shutil.move(root / "result", root / "truth/found")
    (root / "scans").mkdir()
    shutil.move(root / "truth/good.png", root / "scans")
    report = score(root, "--images", root / "scans", sides=("truth", "truth/found"))
    assert (outcomes(report), report["on"], remarks(report)) == ((1, 0, 0, 0), "ink", {})


@pytest.mark.parametrize("sides", [("whole", "pages"), ("pages", "whole")])
@pytest.mark.parametrize("image", [True, False])
def test_a_document_pairs_with_the_files_of_its_pages(tmp_path, sides, image):
    (tmp_path / "whole").mkdir()
    doc = gedi.open(tiff(tmp_path / "whole/fax.tif", [(600, 800)] * 3))
    for page, (x, y, _, _) in zip(doc.pages, LOWER, strict=True):
        page.add("table", Box(x, y, 50, 20))
    doc.save()
    gedi.convert(tmp_path / "whole", tmp_path / "pages", "voc")
    if not image:
        os.remove(tmp_path / "whole/fax.tif")
    report = score(tmp_path, "--area", sides=sides)
    assert (outcomes(report), report["pages"], remarks(report)) == ((3, 0, 0, 0), 3, {})


def test_edits_to_foreign_truth_count(tmp_path):
    put(tmp_path, [zone(A)], [zone(A), zone(B)])
    gedi.convert(tmp_path / "truth", tmp_path / "alto", "alto")
    doc = gedi.open(scan(tmp_path / "alto/a.png"))
    doc.pages[0].add("TEXT", Box(180, 600, 80, 20))
    doc.save()
    assert outcomes(score(tmp_path, sides=("alto", "result"))) == (2, 0, 0, 0)


def test_a_page_past_the_limits_is_refused(root, monkeypatch):
    monkeypatch.setattr(overlap, "MAX_PAIRS", 1000)
    put(root, [zone(A)] * 40, [zone(A)] * 40)
    report = score(root, status=1)
    assert (report["pages"], remarks(report)) == (1, {"refused": ["a.png"]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--threshold", "80"], "such as 0.8"),
        (["--level", "lines"], "is no level"),
        (["--fail-under", "90"], "from 0 to 1"),
        (["--fail-under", "recal=0.9"], "is no figure"),
        (["--json", "{}/truth/good.xml"], "is no report"),
        (["--html", "{}/truth/good.png"], "is no report"),
        (["--history", "{}/truth/good.xml"], "no run of a history"),
        (["--csv", "{}/missing/a.csv"], "no such folder"),
        (["--level", "word", "--type", "TEXT", "--ignore", "TEXT"], "nothing to score"),
        (["--history", "{}/missing/runs"], "no such folder"),
        (["--jobs", "0"], "1 or more"),
    ],
)
def test_a_wrong_call_says_why_and_changes_nothing(root, capsys, options, message):
    before = {path: path.read_bytes() for path in root.rglob("*.*")}
    run("score", root / "truth", root / "result", *(o.format(root) for o in options), status=2)
    assert message in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in root.rglob("*.*")}


def test_workers_score_as_one_process_does_and_need_no_qt(root):
    for page in range(40):
        put(root, [zone(A), zone(B)], [zone(A, margin=page)], str(page))
    code = (
        "import sys; from gedi import cli; from gedi.parallel import runner;"
        "runner._TRIAL = runner._WORTH_STARTING = 0;"
        "cli.main(); assert 'PySide6' not in sys.modules"
    )
    command = [sys.executable, "-c", code, "score", root / "truth", root / "result", "--json", "-"]
    one, two = (subprocess.check_output([*command, "--jobs", jobs]) for jobs in "12")
    assert one == two and b'"pages": 41' in one
