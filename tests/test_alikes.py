"""Look-alikes and groups, in the shell, in Python and in the window."""

import json
import shutil

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import gedi
from gedi.errors import GediError
from tests.batches import shell, tree
from tests.making import box, labels, rectangle, stored

EXAMPLE = 'id == "1"'


def emblem(seed, scale=1.0, turn=0.0):
    """A ring around a scribble, tight around its ink."""
    points = np.random.default_rng(seed).uniform(-1, 1, (9, 2)) * (52, 30)
    ring = cv2.ellipse2Poly((0, 0), (70, 45), 0, 0, 360 - 180 * (seed % 2), 6)
    paper, matrix = np.zeros((360, 360), np.uint8), cv2.getRotationMatrix2D((0, 0), turn, scale)
    lines = [(line @ matrix[:, :2].T + 180).astype(np.int32) for line in (points, ring)]
    cv2.polylines(paper, lines, False, 255, round(4 * scale))
    x, y, width, height = cv2.boundingRect(paper)
    return paper[y : y + height, x : x + width]


def sheet(path, *emblems):
    """Returns the boxes of the emblems, which stand below each other."""
    paper, boxes, top = np.full((800, 600), 255, np.uint8), [], 40
    for ink in emblems:
        paper[top : top + len(ink), 80 : 80 + ink.shape[1]] -= ink
        boxes.append((80, top, ink.shape[1], len(ink)))
        top += len(ink) + 70
    Image.fromarray(paper).save(path)
    return boxes


@pytest.fixture
def letters(tmp_path):
    """One logo is labelled in a. It is unlabelled in a and b, and mislabelled in c."""
    (folder := tmp_path / "letters").mkdir()
    first, _, _ = sheet(folder / "a.png", emblem(0), emblem(1), emblem(0))
    labels(folder / "a.xml", box(*first, "LOGO", id="1"))
    sheet(folder / "b.png", emblem(3), emblem(0, 1.5, 6))
    third, _ = sheet(folder / "c.png", emblem(0, 0.7), emblem(5))
    labels(folder / "c.xml", box(*third, "STAMP", owner="Ana"))
    return folder


@pytest.fixture
def stamps(tmp_path):
    """Three of one kind, two of another, a stray one and a blank one."""
    (folder := tmp_path / "stamps").mkdir()
    for name, seeds in {"a": (0, 1, 7), "b": (1, 0, 0)}.items():
        boxes = sheet(folder / f"{name}.png", *(emblem(s, 1 + n / 9) for n, s in enumerate(seeds)))
        zones = [box(*place, "STAMP", seed=seed) for place, seed in zip(boxes, seeds, strict=True)]
        labels(folder / f"{name}.xml", *zones, *[box(400, 9, 50, 50, "STAMP")] * (name == "a"))
    return folder


def values(folder, name="gedi_type"):
    return {path.stem: [z.get(name) for z in stored(path)] for path in sorted(folder.glob("*.xml"))}


def alike(capsys, folder, *words):
    return shell(capsys, "alike", folder / "a.xml", folder, "--where", EXAMPLE, *words)


def test_look_alikes_come_first_whether_or_not_they_have_zones(letters, capsys):
    before = tree(letters)
    status, output = alike(capsys, letters, "--json", "-", "--jobs", 1)
    hits = json.loads(output)["hits"]
    best = {(hit["document"], hit["type"]) for hit in hits[:3]}
    assert best == {("a.png", None), ("b.png", None), ("c.png", "STAMP")}
    assert hits[2]["likeness"] > 0.8 > hits[3]["likeness"]
    assert status == 0 and tree(letters) == before
    only = json.loads(alike(capsys, letters, "--json", "-", "--zones-only")[1])["hits"]
    assert [hit["type"] for hit in only] == ["STAMP"]


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 99), st.floats(0.6, 1.8), st.floats(-10, 10))
def test_a_picture_is_found_at_any_size_and_slight_turn(tmp_path_factory, seed, scale, turn):
    folder = tmp_path_factory.mktemp("page")
    Image.fromarray(255 - emblem(seed)).save(example := tmp_path_factory.mktemp("cut") / "x.png")
    others = emblem(seed + 1), emblem(seed + 2)
    _, wanted, _ = sheet(folder / "a.png", others[0], emblem(seed, scale, turn), others[1])
    assert gedi.alike(example, folder).hits[0].box == pytest.approx(wanted, abs=6)


def test_accepting_adds_zones_once_and_spares_what_is_there(letters, capsys):
    before, accepting = tree(letters), ("--accept", 0.8, "--set", "owner=Bo")
    assert "Would change" in alike(capsys, letters, *accepting, "--dry-run")[1]
    assert tree(letters) == before
    output = alike(capsys, letters, *accepting)[1]
    assert "gedi undo" in output and "Left 1 zone of another type alone" in output
    assert values(letters) == {"a": ["LOGO", "LOGO"], "b": ["LOGO"], "c": ["STAMP"]}
    assert values(letters, "detector") == {"a": [None, "alike"], "b": ["alike"], "c": [None]}
    assert "Nothing to change" in alike(capsys, letters, "--accept", 0.8, "--set", "owner=Cy")[1]
    assert values(letters, "owner") == {"a": [None, "Bo"], "b": ["Bo"], "c": ["Ana"]}
    alike(capsys, letters, *accepting, "--overwrite")
    (retyped,) = stored(letters / "c.xml")
    assert [retyped[n] for n in ("gedi_type", "owner", "type_detector")] == ["LOGO", "Bo", "alike"]
    gedi.undo(letters), gedi.undo(letters)
    assert tree(letters) == before


def test_a_new_zone_has_the_margins_of_the_example_but_not_on_a_finished_page(letters):
    labels(letters / "b.xml", page='pageID="1" status="done"')
    (zone,) = gedi.open(letters / "a.xml").zones
    zone.shape = zone.bounds.grown(10)
    gedi.alike(zone, letters, accept=0.8)
    assert rectangle(stored(letters / "a.xml")[1])[2:] == zone.bounds[2:]
    assert stored(letters / "b.xml") == []


def test_the_index_follows_the_files_and_can_be_damaged_or_deleted(letters, home):
    def found(**options):
        hits = gedi.alike(letters / "a.xml", letters, EXAMPLE, **options).hits
        return sorted(hit.document for hit in hits if hit.likeness > 0.8)

    assert found() == ["a.png", "b.png", "c.png"]
    sheet(letters / "b.png", emblem(4))
    assert found() == ["a.png", "c.png"]
    (moved,) = sheet(letters / "b.png", emblem(0))
    labels(letters / "b.xml", box(*moved))
    assert found(zones_only=True) == ["b.png", "c.png"]
    for file in (home / "cache").glob("*/*"):
        file.write_bytes(file.read_bytes()[:50])
    assert found() == ["a.png", "b.png", "c.png"]
    shutil.rmtree(home / "cache")
    assert found() == ["a.png", "b.png", "c.png"]


def test_one_bad_file_is_named_and_does_not_stop_the_search(letters, capsys):
    (letters / "bad.png").write_bytes(b"no image")
    Image.new("1", (1, 1)).save(letters / "dot.png")
    status, output = alike(capsys, letters)
    assert status == 1 and "1 file failed:\n  bad.png" in output and "c.png" in output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "width < 0"}, "selects 0 zones"),
        ({"box": (400, 400, 50, 50)}, "no ink"),
        ({"box": (9000, 9000, 50, 50)}, "no ink"),
        ({"box": (9, 9, float("nan"), 5)}, "width and a height"),
        ({"where": EXAMPLE, "box": (1, 1, 9, 9)}, "not both"),
        ({"page": 2}, "no page 2"),
        ({"accept": 0.8}, "--type"),
        ({"accept": 80}, "from 0 to 1"),
        ({"type": "LOGO"}, "--accept"),
        ({"where": EXAMPLE, "accept": 0.8, "set": {"width": 3}}, "width"),
    ],
)
def test_a_wrong_call_says_why(letters, options, message):
    with pytest.raises(GediError, match=message):
        gedi.alike(letters / "a.xml", letters, **options)


def test_groups_leave_outliers_out_and_are_labelled_at_once(stamps, capsys):
    before, grouping = tree(stamps), ("cluster", stamps, "--where", 'type == "STAMP"')
    status, output = shell(capsys, *grouping, "--least", 0.8, "--json", "-")
    found = json.loads(output)
    assert (status, list(map(len, found["groups"])), len(found["outliers"])) == (0, [3, 2], 2)
    shell(capsys, *grouping, "--least", 0.8, "--number", "kind", "--group", 2, "--type", "LOGO")
    assert values(stamps, "kind") == {"a": ["1", "2", None, None], "b": ["2", "1", "1"]}
    assert values(stamps)["b"] == ["LOGO", "STAMP", "STAMP"]
    gedi.undo(stamps)
    assert tree(stamps) == before
    gedi.cluster(stamps, 'type == "STAMP"', least=0.8, number="text")
    assert values(stamps, "contents")["b"] == ["2", "1", "1"]
    assert "no group 9" in shell(capsys, *grouping, "--group", 9, "--type", "X")[1]
    assert "--group goes with" in shell(capsys, *grouping, "--type", "X")[1]
    assert gedi.cluster(stamps, "width < 0").groups == []


def test_the_gallery_accepts_by_key_and_takes_it_back(start, letters):
    editor = start(letters)
    editor.click(150, 85)
    editor.press("Shift+H")
    view = editor.window.browser.view
    editor.wait(lambda: view.tiles.count)
    assert {hit.document for hit in view.tiles.hits} == {"a.png"}
    editor.press("Ctrl+Shift+F")
    editor.wait(lambda: any(hit.type for hit in view.tiles.hits))  # once all is indexed
    editor.press("Right", "Right", "Shift+Y", "Ctrl+S")
    assert values(letters) == {"a": ["LOGO", "LOGO"], "b": ["LOGO"], "c": ["STAMP"]}
    view.tiles.go_to([hit.type for hit in view.tiles.hits].index("STAMP"))
    view.values.setText("owner=Bo")
    editor.press("Return", "Home", "Return", "Ctrl+S")
    assert values(letters) == {"a": ["LOGO", "LOGO"], "b": ["LOGO"], "c": ["LOGO"]}
    assert values(letters, "owner")["c"] == ["Bo"]
    editor.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert values(letters) == {"a": ["LOGO"], "c": ["STAMP"]}
    editor.session.options["geometry_locked"] = True
    editor.press("Home", "Return", "Shift+Return")
    assert editor.window.browser.view is None and len(editor.saved()) == 1
    editor.press("Ctrl+Shift+F")
    assert editor.window.browser.view is view and view.tiles.count


def test_the_window_labels_a_group_but_for_a_zone_left_out(start, stamps):
    editor = start(stamps)
    editor.press("Ctrl+Shift+G")
    view = editor.window.browser.view
    editor.wait(lambda: view.tiles.count)
    assert view.title.text() == "7 zones · 2 groups and 2 outliers"
    view.values.setFocus()
    editor.type("owner=Bo")
    editor.press("Return", "Space", "Space", "4", "Ctrl+S")
    assert values(stamps, "owner") == {"a": ["Bo", None, None, None], "b": [None, "Bo", "Bo"]}
    assert [kind for kinds in values(stamps).values() for kind in kinds].count("LOGO") == 2
