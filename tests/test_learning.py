"""Learning from labelled pages: in Python, from the shell and in the window."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtWidgets import QFileDialog

import gedi
from gedi.assist.learning import model_file
from gedi.assist.learning.grouping import groups_of
from gedi.assist.learning.lessons import varied
from gedi.assist.type_mapping import Naming
from gedi.cli import main
from gedi.scripting.live.learning import relearn
from gedi.storage.collection import Collection
from tests.typeset import paragraph, printed, typeset

TAUGHT = "abcd"


def letter(folder, name, labelled):
    """A reference at the top right, two paragraphs that the user takes as one, and a footer that
    they do not want."""
    seed = ord(name)
    top, rows = 170 + 7 * (seed % 4), 4 + seed % 3
    lines = [(430 + seed % 5 * 8, 70, 20, f"Ref {seed * 731}")]
    lines += paragraph(50, top, rows, width=500, seed=seed)
    lines += paragraph(50, top + 28 * rows + 25, 4, width=500, seed=seed)
    cover, masks = typeset([*lines, (50, 640, 16, "printed on the usual paper")], (600, 700))
    Image.fromarray(printed(cover, 30, 235)).save(folder / f"{name}.png")
    boxes = {
        type: gedi.Box.around(np.argwhere(np.any(own, axis=0))[:, ::-1]).grown(6)
        for type, own in (("Our <ref>", masks[:1]), ("Körper", masks[1:-1]))
    }
    if labelled:
        document = gedi.open(folder / f"{name}.png")
        for type, box in boxes.items():
            document.pages[0].add(type, box)
        document.pages[0].status = "done"
        document.save()
    return boxes


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """Four done pages and one to do, that page's true boxes, and a model. All share one cache."""
    root = tmp_path_factory.mktemp("learning")
    (folder := root / "letters").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GEDI_HOME", str(root / "home"))
        true = [letter(folder, name, name in TAUGHT) for name in f"{TAUGHT}e"][-1]
        report = gedi.learn(folder, root / "letters.gedimodel", jobs=1)
    return folder, true, root / "letters.gedimodel", report


@pytest.fixture
def letters(taught, monkeypatch):
    """Its labels are put back afterwards."""
    folder = taught[0]
    monkeypatch.setenv("GEDI_HOME", str(home := folder.with_name("home")))
    before = {path: path.read_bytes() for path in folder.glob("*.xml")}
    yield folder
    for path in [
        *folder.glob("*.xml"),
        *home.glob("models/*"),
        *home.glob("proposals/*"),
        *home.glob("settings.*"),
    ]:
        path.unlink()
    for path, data in before.items():
        path.write_bytes(data)


def assert_true(zones, true):
    assert sorted(zone.type for zone in zones) == sorted(true)
    for zone in zones:
        assert np.allclose(zone.shape.bounds.window, true[zone.type].window, atol=8)


def retype(path, old, new):
    document = gedi.open(path)
    (zone,) = (zone for zone in document.pages[0].zones if zone.type == old)
    zone.type = new
    document.save()


def test_a_model_proposes_the_users_types_cut_their_way(taught, letters, tmp_path):
    _, true, model, report = taught
    assert report.summary.pages == 4
    assert report.summary.figures.learned < 0.5 < report.summary.figures.bundled
    command = ["detect", "learned", str(letters / "e.png"), "--out", str(tmp_path)]
    assert main([*command, "--model", str(model), "--jobs", "1"]) == 0
    assert_true(gedi.open(tmp_path / "e.xml").pages[0].zones, true)


def test_a_model_of_the_first_format_still_works(taught, letters):
    model = Path(__file__).parent / "stored/learned-1.gedimodel"
    assert_true(gedi.open(letters / "e.png").pages[0].detect("learned", model=model), taught[1])


def test_of_too_many_pages_a_sample_is_learned_that_keeps_the_rare_type(
    letters, tmp_path, monkeypatch
):
    monkeypatch.setattr("gedi.scripting.batch.learning.MOST_PAGES", 1)
    report = gedi.learn(letters, tmp_path / "model", jobs=1)
    assert report.summary.pages == 1 and "leaves out 3 labelled pages" in str(report)
    pages = [{"body"}] * 500 + [{"body", "stamp"}] * 3
    assert varied(pages, 10)[-3:] == [500, 501, 502] and varied(pages, 503) == [*range(503)]


def test_one_example_of_one_type_is_enough(taught, letters, tmp_path, capsys):
    document = gedi.open(letters / "a.xml")
    next(zone for zone in document.pages[0].zones if zone.type == "Körper").delete()
    document.save()
    assert main(["learn", str(letters / "a.xml"), "--out", str(tmp_path / "one")]) == 0
    assert "Learned Our <ref> from 1 page." in capsys.readouterr().out
    zones = gedi.open(letters / "e.png").pages[0].detect("learned", model=tmp_path / "one")
    assert_true(zones, {"Our <ref>": taught[1]["Our <ref>"]})


def test_lines_are_learned_too_and_nest_on_a_whole_page(letters, tmp_path):
    for name in TAUGHT:
        document = gedi.open(letters / f"{name}.xml")
        page = document.pages[0]
        body = next(zone for zone in page.zones if zone.type == "Körper")
        page.detect("lines", within=body, mapping={"TextLine": "Zeile"})
        for zone in page.zones if name in "ab" else ():  # as if they were drawn
            for attribute in {"level", "baseline"}.intersection(zone.attributes):
                del zone[attribute]
        document.save()
    gedi.learn(letters, tmp_path / "model", jobs=1)
    zones = gedi.open(letters / "e.png").pages[0].detect("page", model=tmp_path / "model")
    assert [zone.parent.type for zone in zones if zone.type == "Zeile"] == ["Körper"] * 10


def test_a_new_name_for_a_type_is_learned_though_the_old_model_knew_those_pages(letters, tmp_path):
    def relearned():
        names, naming = [f"{name}.png" for name in TAUGHT], Naming.of(["Körper"])
        return relearn(Collection(letters).recipe, names, tmp_path / "model", naming).in_use.types

    assert relearned() == ["Körper", "Our <ref>"]
    gedi.relabel(letters, 'type == "Körper"', type="Body", jobs=1)
    assert relearned() == ["Body", "Our <ref>"]


def test_a_page_without_its_image_is_named(letters, tmp_path):
    document = gedi.open(letters / "a.xml")
    document.pages[0].status = "to do"
    document.save()
    (letters / "a.xml").rename(tmp_path / "a.xml")
    for survey in (gedi.doubt, gedi.disputes):
        assert survey(tmp_path, jobs=1).failures == {"a.xml": "Its image was not found."}


def test_a_wrong_type_is_disputed(letters, capsys):
    assert list(gedi.disputes(letters, jobs=1)) == []
    assert list(gedi.disputes(letters / "a.xml")) == []
    retype(letters / "b.xml", "Our <ref>", "Körper")
    assert main(["disputes", str(letters), "--json", "-", "--jobs", "1"]) == 0
    first = json.loads(capsys.readouterr().out)["rows"][0]
    assert (first["file"], first["type"], first["likelier"]) == ("b.xml", "Körper", "Our <ref>")


def test_a_strange_page_is_the_most_doubtful(taught, letters, request):
    lines = [(60 + 190 * (n % 3), 60 + 75 * (n // 3), 20, f"No {n * 977}") for n in range(24)]
    Image.fromarray(printed(typeset(lines, (600, 700))[0])).save(letters / "f.png")
    request.addfinalizer((letters / "f.png").unlink)
    assert [row.file for row in gedi.doubt(letters, model=taught[2], jobs=1)] == ["f.png", "e.png"]


def test_learning_needs_zones_and_replaces_only_a_model(letters, folder):
    with pytest.raises(gedi.GediError, match="no zones to learn from"):
        gedi.learn(folder, folder / "model")
    with pytest.raises(gedi.GediError, match="is no learned model"):
        gedi.learn(letters, letters / "a.xml")


def test_a_pickle_in_a_model_is_not_loaded(taught, tmp_path):
    with zipfile.ZipFile(tmp_path / "model", "w") as archive, archive.open("head.npy", "w") as head:
        np.save(head, np.array([print], object))
    with pytest.raises(gedi.GediError, match="no learned model"):
        gedi.detect("learned", taught[0], tmp_path / "out", model=tmp_path / "model")


@settings(max_examples=25)
@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_damaged_model_is_refused_or_reads_the_same(taught, tmp_path_factory, place, cut):
    data = bytearray(taught[2].read_bytes())
    data[at := int(place * len(data))] ^= 0x55
    (path := tmp_path_factory.mktemp("damaged") / "model").write_bytes(data[:at] if cut else data)
    try:
        assert model_file.read(path).summary == taught[3].summary
    except gedi.GediError as error:
        assert "is damaged" in str(error)


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.floats(0, 1)), min_size=1))
def test_groups_nest_and_the_chances_of_a_line_add_up_to_one_at_most(links):
    links = np.array(links)
    groups = list(groups_of(8, links[:, :2].astype(int), links[:, 2]))
    for line in range(8):
        own = sorted((set(group.lines) for group in groups if line in group.lines), key=len)
        assert own and all(map(set.__lt__, own, own[1:]))
        assert sum(group.chance for group in groups if line in group.lines) <= 1 + 1e-9


def settled(editor):
    desk = editor.window.assistant.desk
    editor.qtbot.waitUntil(lambda: not (desk.busy or desk.teacher.busy), timeout=90_000)
    return editor.window.assistant.panel


def test_the_window_learns_from_done_pages_and_then_proposes_and_suggests(taught, letters, start):
    editor = start(letters / "e.png")
    editor.wait(lambda: editor.window.index.complete)
    editor.press("Ctrl+Shift+A")
    assert "from 4 pages. On 4 pages left out" in settled(editor).learning.text()
    editor.press("Ctrl+U")
    settled(editor)
    editor.press("Shift+Y", "Ctrl+S")
    assert_true(gedi.open(letters / "e.xml").pages[0].zones, taught[1])
    editor.press("Ctrl+Z")
    editor.draw(*taught[1]["Our <ref>"])
    editor.wait(lambda: "This looks like Our <ref>" in editor.window.status.hint.text())
    editor.press("Ctrl+Shift+Y")
    assert [zone["gedi_type"] for zone in editor.saved()] == ["Our <ref>"]


def test_the_window_takes_a_model_and_shows_where_to_look(
    taught, letters, start, monkeypatch, tmp_path
):
    retype(letters / "b.xml", "Our <ref>", "Körper")
    editor = start(letters)
    desk = editor.window.assistant.desk
    desk.teacher.choose_learning(False)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(taught[2]), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "copy"), ""))
    editor.menu("adopt_model")
    editor.menu("list_disputes")
    assert "from 4 pages" in settled(editor).learning.text()
    editor.menu("save_model")
    assert (tmp_path / "copy").read_bytes() == taught[2].read_bytes()
    for _ in range(2):
        editor.click_row(desk.outlook.disputes.list, 0, across=0.9)
    assert editor.name == "b.png" and "Our <ref>" in [z["gedi_type"] for z in editor.saved()]
    editor.menu("rank_by_doubt")
    assert "Ordered 1 unfinished page." in settled(editor).status.text()
    editor.press("PgDown")
    assert editor.name == "e.png"
