"""What keeps the window quick on heavy pages changes nothing that the user sees."""

import weakref

import numpy as np
import pytest

from gedi.formats.zone_attributes import read_zone
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.notation import points_text
from gedi.model.runs import Runs, painted
from gedi.parallel.garbage import without_collection
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import Pair
from gedi.ui.canvas import backdrop
from tests.making import box, labels, stored, tiff


def test_the_view_sharpens_though_it_is_repainted_without_a_pause(editor, monkeypatch):
    monkeypatch.setattr(backdrop, "_QUICK", -1)
    editor.screen()
    editor.canvas.zoom_to(32, editor.at(100, 600))

    def is_sharp():
        return [editor.colour_at(x, 600.5).red() for x in (99.9, 100.1)] == [255, 0]

    assert not is_sharp()
    editor.wait(is_sharp)


def test_tags_follow_a_scroll_and_an_edit(start, folder, monkeypatch):
    monkeypatch.setattr(backdrop, "_QUICK", 60)
    labels(folder / "a.xml", box(200, 300, 150, 50))
    editor = start(folder)
    editor.canvas.zoom_to(2)

    def has_tag_above(x, y):
        return editor.colour_at(x + 1, y - 4).name() != "#ffffff"

    assert has_tag_above(200, 300)
    editor.canvas.scroll_by(0, 70)
    assert has_tag_above(200, 300)
    editor.session.edit("Move", lambda draft: edits.move(draft, [0], 0, 100))
    assert has_tag_above(200, 400) and not has_tag_above(200, 300)


def test_an_intricate_polygon_is_drawn_all_round(start, folder):
    turn = np.linspace(0, 2 * np.pi, 6000, endpoint=False)
    circle = (300 + 200 * np.column_stack([np.cos(turn), np.sin(turn)])).round(2)
    labels(folder / "a.xml", f'<DL_ZONE gedi_type="A" polygon="{points_text(circle)}"/>')
    editor = start(folder)
    screen = editor.screen()
    for x, y in (editor.at(*point).toPoint().toTuple() for point in circle[::100]):
        near = [screen.pixelColor(x + dx, y + dy).name() for dx in (-1, 0) for dy in (-1, 0)]
        assert set(near) != {"#ffffff"}


def test_regions_are_painted_together_as_each_is_alone():
    masks = np.random.default_rng(0).random((3, 12, 18)) < 0.1
    regions, window = [Runs.from_mask(mask, -3, -3) for mask in masks], (0, 0, 12, 9)
    cells = masks[:, 3:, 3:15].reshape(3, 3, 3, 4, 3).any(axis=(2, 4))
    last = (cells * np.arange(1, 4)[:, None, None]).max(axis=0)
    assert (painted(regions, np.arange(1, 4), window, 3) == last).all()


@pytest.mark.parametrize("runs", ["(0,1,3);(2,0,4);", "(0, 1, 3); (2, 0, 4)", "(0,1.2,3);(2,0,4);"])
def test_runs_are_read_alike_however_they_are_spelled(runs):
    zone = read_zone({"RLEIMAGE": f"(10,20),2;{runs}"})
    assert zone.shape.runs == Runs([(20, 11, 13), (22, 10, 14)])


def test_a_resting_document_keeps_its_edits_and_their_history(tmp_path):
    image = tiff(tmp_path / "a.tif", [(600, 800)] * 3)
    zones = [box(10 * n, 0, 5, 5, id=n) for n in range(3)]
    path = labels(tmp_path / "a.xml", *zones, page='pageID="2"', src="a.tif")
    original, pair = path.read_bytes(), Pair(path, image)
    file = DocumentFile(pair)
    document, (first, page, _) = file.document, file.document.pages

    def edit(page, make, *arguments):
        make(draft := Draft(document, page), *arguments)
        document.commit(draft.change("Edit"))
        file.save(file.snapshot(), "ana")
        file.rest()

    edit(page, edits.delete, [2])
    edit(page, edits.move, [1], 0, 7)
    edit(first, edits.paste, {0: page[1]})
    assert [zone["row"] for zone in stored(path)] == ["7", "0", "7"]
    assert page.rows["type"].tolist() == [0, 0, -1] and page.with_id("1") == 1
    while document.undo():
        file.rest()
    file.save(file.snapshot(), "ana")
    assert path.read_bytes() == original


def test_a_page_that_was_only_seen_is_freed_without_the_garbage_collector(start, folder):
    labels(folder / "a.xml", box(200, 300, 150, 50))
    editor = start(folder)
    editor.click(250, 320)
    seen = weakref.ref(editor.session.page), weakref.ref(editor.session.file.source)
    with without_collection():  # which passes over what a heavy page has made
        editor.press("PgDown")
        assert [reference() for reference in seen] == [None, None]


def test_each_save_has_the_latest_state_of_zones_that_earlier_saves_wrote(tmp_path):
    pair = Pair(labels(tmp_path / "a.xml", box(0, 0, 5, 5)), None)
    file = DocumentFile(pair)
    page = file.document.pages[0]
    steps = [(edits.paste, {0: page[0]}), *((edits.move, k, 0, 1) for k in ([0, 1], [0], [1]))]
    for make, *arguments in steps:
        make(draft := Draft(file.document, page), *arguments)
        file.document.commit(draft.change("Edit"))
        file.save(file.snapshot(), "ana")
        assert [int(zone["row"]) for zone in stored(pair.labels)] == [page[k].shape.y for k in page]
