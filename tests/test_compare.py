"""The compare view, through the real window."""

import pytest
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

import gedi
from gedi.cli import main
from gedi.eval import outcomes as looks
from gedi.eval.page_scoring import warm_up
from gedi.model.shapes import Box
from gedi.ui import app
from tests.driving import CONTROL, drag_on, press_button
from tests.making import LOWER, UPPER, chains, labels, rectangle, stored, tiff
from tests.scoring import outcomes, put, score, zone
from tests.test_score import FIRST_LINE, SECOND_LINE, nested

A, B, C = UPPER
D, E, F = LOWER


class View:
    def __init__(self, editor):
        self.editor, self.parts = editor, editor.window.comparer.view
        self.settle()

    def settle(self):
        self.editor.wait(lambda: self.parts.ranking.complete and not self.parts.comparison.busy)
        self.parts.ranking.settle()
        QApplication.processEvents()

    def press(self, *keys):
        for key in keys:
            self.editor.press(key)
            self.settle()

    @property
    def legend(self):
        return tuple(int(box.text().split()[1]) for box in self.parts.legend.boxes)

    @property
    def pages(self):
        return [self.parts.pages.text(row, 0).split()[:2] for row in range(self.parts.pages.count)]

    @property
    def rows(self):
        table = self.parts.pairs.table
        return [[table.text(row, column) for column in range(3)] for row in range(table.count)]

    @property
    def focus(self):
        table = self.parts.pairs.table
        (row,) = (row for row in range(table.count) if table.is_highlighted(row))
        return self.editor.name, self.rows[row][0]


@pytest.fixture(autouse=True, scope="module")
def compiled():
    """On a fresh install this takes longer than a test waits."""
    warm_up()


@pytest.fixture
def compare(start, monkeypatch, tmp_path):
    def run(*options, sides=("truth", "result")):
        windows = []
        monkeypatch.setattr(app, "run", lambda _, window: windows.append(window) or 0)
        main(["compare", *(str(tmp_path / side) for side in sides), *options])
        return View(start(window=windows[0]))

    return run


@pytest.fixture
def view(compare, tmp_path):
    put(tmp_path, [zone(A)], [zone(A)], "a")
    put(tmp_path, [zone(A, "LOGO"), zone(B)], [zone(A), zone(B)], "b")
    truth = [zone(A, contents="one two"), zone(B), zone(SECOND_LINE, id="s", contents="x y")]
    put(tmp_path, truth, [zone(A, contents="one tvo"), zone(C), zone(D), zone(E)], "c")
    return compare()


def test_the_view_opens_on_the_worst_page_with_the_shells_figures(view, tmp_path):
    assert view.pages == [["c.png", "5"], ["b.png", "1"], ["a.png", "0"]]
    assert (view.editor.name, view.legend) == ("c.png", (1, 0, 3, 2))
    assert f"{score(tmp_path)['segmentation']['f1']:.2%}" in view.parts.summary.figures.text()
    assert view.rows[-1] == ["MATCHED", "1.00", "one two"]
    view.editor.click_row(view.parts.pairs.table, 5)
    assert "one two" in (text := view.parts.pairs.details.toPlainText()) and "one tvo" in text
    view.press("PgDown")
    assert view.editor.name == "b.png"


def test_one_key_walks_every_mistake_of_the_collection(view):
    seen = [view.press("J") or view.focus for _ in range(5)]
    on_c = [("c.png", "MISSED"), ("c.png", "FALSE"), ("c.png", "MISSED, split")]
    assert seen == [*on_c, ("b.png", "DETECTED"), on_c[0]]
    view.press("Shift+J", "Shift+J")
    assert view.focus == on_c[2]


def test_ink_is_tinted_by_whose_it_is(view):
    def ink_at(edges):
        colour = view.editor.colour_at(edges[0] + 30, edges[1] + 10)
        return next(
            (n for n, c in zip(looks.INKS, looks.INK_COLOURS, strict=True) if QColor(c) == colour),
            None,
        )

    assert list(map(ink_at, UPPER)) == ["Shared", "Truth only", "Result only"]
    view.editor.click(310, 610)
    assert (view.focus[1], list(map(ink_at, UPPER))) == ("FALSE", [None, None, "Result only"])
    view.press("Esc", "I")
    assert ink_at(A) is None


def test_the_slider_and_the_filters_act_on_page_and_collection(view):
    view.parts.controls.threshold.setValue(40)
    assert view.legend == (2, 0, 2, 1)
    view.settle()
    assert view.pages[0] == ["c.png", "3"]
    for name in ("FALSE 2", "MISSED 1"):
        drag_on(
            box := next(b for b in view.parts.legend.boxes if b.text() == name),
            [QPointF(6, box.height() / 2)],
        )
    view.settle()
    assert ([row[0] for row in view.rows], view.pages[0]) == (["MATCHED"] * 2, ["b.png", "1"])
    types = view.parts.controls.types
    types.setCurrentText("LOGO")
    types.activated.emit(types.currentIndex())
    view.press("J")
    assert view.rows == [["DETECTED", "1.00", "LOGO as TEXT"]]


def test_the_truth_is_locked_until_edit_and_then_the_score_follows(view, tmp_path):
    results = {path: path.read_bytes() for path in (tmp_path / "result").iterdir()}
    truth = (tmp_path / "truth/c.xml").read_bytes()
    view.press("J", "J", "T", "Ctrl+A", "Del", "Ctrl+S")
    assert "locked" in view.editor.banners and (tmp_path / "truth/c.xml").read_bytes() == truth
    view.press("U", "T")
    assert (view.legend, view.focus[1]) == ((2, 0, 2, 2), "MATCHED")
    view.press("Shift+J", "Del")
    assert (view.legend, view.pages[0]) == ((2, 0, 2, 1), ["c.png", "3"])
    view.press("J", "T")
    assert (view.legend, view.pages[0]) == ((4, 0, 0, 0), ["c.png", "0"])
    view.press("J", "T", "Ctrl+S")
    assert (
        outcomes(score(tmp_path)) == (7, 0, 0, 0) and "100.00%" in view.parts.summary.figures.text()
    )
    view.press("Ctrl+Z")
    assert view.legend == (1, 1, 0, 0)
    assert results == {path: path.read_bytes() for path in (tmp_path / "result").iterdir()}


def test_a_zone_drawn_by_hand_counts_at_once(view):
    view.press("U")
    view.editor.draw(275, 595, 70, 30)
    assert view.legend == (2, 0, 2, 2)


def test_adopting_a_merge_keeps_the_texts_and_a_split_the_order(compare, tmp_path):
    truth = [
        zone(e, id=n, nextZoneID=n + 1, contents=t)
        for n, (e, t) in enumerate(zip((A, B, SECOND_LINE), "abc", strict=True))
    ]
    truth.append(zone(C, id=3, contents="d"))
    put(tmp_path, truth, [zone((100, 600, 260, 620), contents="ocr"), zone(C), zone(D), zone(E)])
    view = compare()
    view.press("U", "J", "T", "J", "T")
    saved = [{"contents": "-"} | zone for zone in view.editor.saved()]
    assert (view.legend, chains(saved)) == ((4, 0, 0, 0), ["a bc-d"])


def test_an_adopted_line_joins_its_region_and_takes_the_truths_type(compare, tmp_path):
    region = zone((90, 590, 350, 690), "paragraph", inside=zone(FIRST_LINE, "DefaultLine"))
    put(
        tmp_path,
        [region],
        [zone(FIRST_LINE, "TextLine"), zone(SECOND_LINE, "TextLine", contents="new")],
    )
    view = compare()
    view.press("U", "J", "J", "T")
    *_, added = view.editor.saved()
    assert (added["gedi_type"], added["contents"], rectangle(added)) == (
        "DefaultLine",
        "new",
        (100, 660, 240, 20),
    )
    assert view.editor.session.page[2].parent == 0


def test_checked_text_in_a_zones_parts_outlasts_adopting(compare, tmp_path):
    words = zone(A, "Word", contents="one") + zone(B, "Word", contents="two")
    result = [zone((100, 600, 260, 620), "TextLine", 3, contents="0ne tvo")]
    put(tmp_path, [zone(FIRST_LINE, "TextLine", inside=words)], result)
    view = compare("--level", "line")
    view.press("U", "J", "T")
    assert (view.legend[0], "contents" in view.editor.saved()[0]) == (1, False)


BOTH_LINES, THIRD_LINE = (100, 600, 340, 680), (100, 720, 340, 740)


def paragraph(box, *lines, **attributes):
    inside = "".join(zone(line, "TextLine", contents=text) for line, text in lines)
    whole = " ".join(text for _, text in lines)
    return zone(box, "paragraph", inside=inside, contents=whole, **attributes)


def adopted_texts(view):
    view.press("U", "J", "T")
    page = view.editor.session.page
    return [page[key].text for key in page.tree()[0]]


def test_lines_follow_an_adopted_split_and_keep_their_order(compare, tmp_path):
    both = paragraph(BOTH_LINES, (FIRST_LINE, "a"), (SECOND_LINE, "b"))
    results = [zone(box, "paragraph") for box in (FIRST_LINE, SECOND_LINE, THIRD_LINE)]
    put(tmp_path, [both, paragraph(THIRD_LINE, (THIRD_LINE, "c"))], results)
    assert adopted_texts(compare("--level", "region")) == [*"aabbcc"]


@pytest.mark.parametrize("level", ["region", "all"])
def test_lines_follow_an_adopted_merge_in_reading_order(compare, tmp_path, level):
    first = paragraph(FIRST_LINE, (FIRST_LINE, "a"), nextZoneID="next")
    second = paragraph(SECOND_LINE, (SECOND_LINE, "b"), id="next")
    put(tmp_path, [second, first], [zone(BOTH_LINES, "paragraph")])
    assert adopted_texts(compare("--level", level)) == ["a\nb", "a", "b"]


def test_a_file_that_is_also_the_result_stays_locked(compare, tmp_path):
    put(tmp_path, [zone(A)], None)
    view = compare(sides=("truth", "truth"))
    view.press("U", "Ctrl+A", "Del")
    assert "also the result" in view.editor.banners and len(view.editor.saved()) == 1


def test_a_filter_takes_what_it_hides_out_of_the_selection(view):
    view.press("U", "J")
    view.parts.legend.boxes[looks.MISSED].click()
    view.press("Del")
    assert len(view.editor.saved()) == 3


def test_keys_may_come_faster_than_pages_are_scored(view, tmp_path):
    view.press("U", "J", "J", "J")
    for name in ("next_error", "adopt"):
        view.editor.window.menus.actions[name].trigger()
    view.settle()
    assert (view.editor.name, view.legend) == ("b.png", (2, 0, 0, 0))
    view.press("PgUp")
    for name in ("next_page", "undo", "next_page"):
        view.editor.window.menus.actions[name].trigger()
    view.editor.wait(lambda: view.pages[1] == ["b.png", "1"])


def test_dont_care_zones_and_chosen_types_survive_page_turns_and_the_dialog(compare, tmp_path):
    put(tmp_path, [zone(A, "LOGO"), zone(B, "LOGO"), zone(C, "STAMP")], [], "a")
    put(tmp_path, [zone(A)], [], "b")
    view = compare("--ignore", "STAMP", "--type", "LOGO")
    view.editor.hover(130, 610)
    view.press("PgDown")
    view.editor.menu("score_rules")
    press_button(view.editor.window.findChild(QDialog), "OK")
    view.settle()
    assert view.pages == [["a.png", "2"], ["b.png", "0"]]


def test_scoring_again_reads_new_results(view, tmp_path):
    put(tmp_path, None, [zone(A), zone(B), zone(SECOND_LINE)], "c")
    view.editor.press("Ctrl+R")
    assert View(view.editor).legend == (3, 0, 0, 0)


def test_the_open_annotators_file_is_the_truth(start, tmp_path, monkeypatch):
    put(tmp_path, [zone(A)], None)
    editor = start(labels(tmp_path / "truth/a.bob.xml", zone(A), zone(B), src="a.png"))
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "truth/a.xml"), "")
    )
    editor.menu("compare_file")
    assert (View(editor).legend, editor.session.file.pair.labels.name) == (
        (1, 0, 0, 1),
        "a.bob.xml",
    )


def test_a_cell_of_the_matrix_shows_its_zones_and_leads_to_them(view):
    matrix = view.parts.matrix
    row, column = matrix.results.index("TEXT"), 1 + matrix.truths.index("LOGO")
    assert matrix.text(row, column) == "1"
    drag_on(matrix.viewport(), [matrix.visualRect(matrix.model().index(row, column)).center()])
    gallery = view.parts.gallery
    view.editor.wait(lambda: gallery.crops.thumbnails.ready)
    (crop,) = gallery.crops.thumbnails.ready.values()
    assert gallery.title.text() == "LOGO taken for TEXT: 1 zone"
    assert crop.pixelColor(crop.rect().center()) == QColor("black")
    drag_on(gallery.crops.viewport(), [gallery.crops.rect_of(0).center()])
    view.settle()
    assert view.focus == ("b.png", "DETECTED")
    view.press("U", "T")
    assert gallery.title.text().endswith("0 zones")


def test_side_by_side_has_one_zoom_and_each_side_its_own_zones(view):
    view.press("S", "I")
    twin, canvas = view.editor.window.findChild(QWidget, "result canvas"), view.editor.canvas
    view.editor.wheel(220, 640, 4, CONTROL)

    def colours(widget):
        image, at = widget.grab().toImage(), view.editor.at(220, 590).toPoint()
        near = (image.pixelColor(x, at.y() + dy) for dy in range(30) for x in range(image.width()))
        return {
            "blue" if c.blue() > c.red() + 90 else "red" if c.red() > c.blue() + 90 else ""
            for c in near
        }

    assert abs(twin.width() - canvas.width()) <= 1
    assert (
        "red" in colours(canvas),
        "blue" in colours(canvas),
        "blue" in colours(twin),
        "red" in colours(twin),
    ) == (False, True, False, True)
    drag_on(twin, [view.editor.at(130, 610)])
    assert view.focus[1] == "MATCHED"


def test_several_results_can_be_switched(compare, tmp_path):
    put(tmp_path, [zone(A), zone(B)], [zone(A)])
    put(tmp_path, None, [zone(A), zone(B)], results="better")
    view = compare(sides=("truth", "result", "better"))
    view.editor.wait(lambda: "+33.33" in view.parts.summary.versus.text())
    assert view.legend == (1, 0, 0, 1)
    view.parts.summary.results.activated.emit(1)
    assert view.legend == (2, 0, 0, 0)


def test_the_level_can_be_changed_in_the_window(compare, tmp_path):
    put(tmp_path, nested(), nested())
    view = compare()
    assert view.legend[0] == 1
    view.editor.menu("score_rules")
    dialog = view.editor.window.findChild(QDialog)
    dialog.level.setCurrentText("Words")
    press_button(dialog, "OK")
    view.settle()
    assert view.legend[0] == 6


def test_pages_of_a_document_and_bad_input_are_told(compare, tmp_path):
    put(tmp_path, [zone(A)], None, "lonely")
    doc = gedi.open(tiff(tmp_path / "truth/fax.tif", [(600, 800)] * 3))
    for x in (0, 100):
        doc.pages[2].add("TEXT", Box(x, 0, 50, 50))
    doc.save()
    (tmp_path / "result/fax.xml").write_text("<GEDI><DL_DOC")
    view = compare()
    assert (view.editor.session.page.index, view.legend) == (2, (0, 0, 0, 2))
    assert "fax.xml, line 1" in view.editor.banners
    view.press("PgDown")
    assert "no result" in view.editor.banners
    view.editor.wait(lambda: "1 fault" in view.parts.summary.notes.text())


@pytest.mark.parametrize("name", ["view.png", "report.html"])
def test_the_view_and_a_report_can_be_saved(view, tmp_path, name):
    def answer():
        dialog = view.editor.window.findChild(QFileDialog)
        dialog.selectFile(str(tmp_path / name))
        dialog.accept()

    QTimer.singleShot(0, answer)
    view.editor.menu("save_view" if name == "view.png" else "save_report")
    view.editor.wait(lambda: "saved as" in view.editor.window.status.hint.text())
    if name == "view.png":
        assert QImage(str(tmp_path / name)).height() > view.editor.canvas.height()
    else:
        assert "c.png: 1 MATCHED" in (tmp_path / name).read_text("utf-8")


def test_a_larger_collection_is_scored_by_workers(compare, tmp_path):
    for number in range(11):
        put(tmp_path, [zone(A)], [zone(A)], str(number))
    assert len(compare().pages) == 11


def test_untyped_it_lists_real_types_and_a_split_in_many_as_one_row(compare, tmp_path):
    put(tmp_path, [zone((100, 600, 340, 680), "TABLE")], [*map(zone, (A, B, C, D, E, F))])
    view = compare("--untyped")
    assert [(row[0], row[2]) for row in view.rows] == [("MISSED, split in 6", "TABLE")]
    assert not view.parts.matrix.isVisible() and "Typed" not in view.parts.summary.figures.text()
    view.parts.legend.boxes[looks.MISSED].click()
    view.settle()
    assert [row[0] for row in view.rows] == ["FALSE, split in 6"]
    assert view.parts.comparison.findings.row_of(None, 4) == 0


def test_the_sample_compares_in_one_click_and_leaving_restores_the_editor(start):
    editor = start()
    docks = {title for title, dock in editor.window.docks.items() if dock.isVisible()}
    for _ in range(2):
        press_button(editor.window, "Compare")
        assert min(View(editor).legend) > 0
        assert not editor.window.findChild(QWidget, "result canvas").isVisible()
        editor.press("Ctrl+K")
    assert docks == {title for title, dock in editor.window.docks.items() if dock.isVisible()}
    editor.press("PgDown")
    editor.draw()
    assert (editor.name, len(editor.saved())) == ("2-article.jpg", 17)


def test_the_menu_compares_the_open_collection(start, tmp_path, monkeypatch):
    for name in "ab":
        put(tmp_path, [zone(A)], [zone(B)], name, results="truth/found")
    editor = start(tmp_path / "truth/b.png")
    monkeypatch.setattr(
        QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "truth/found")
    )
    editor.menu("compare_folder")
    view = View(editor)
    assert (editor.name, view.legend, len(view.pages)) == ("b.png", (0, 0, 1, 1), 2)
    view.press("U", "J", "J", "T", "Ctrl+S")
    assert [len(stored(tmp_path / n)) for n in ("truth/b.xml", "truth/found/b.xml")] == [2, 1]
    editor.menu("open_sample")
    assert not editor.window.comparer.view and editor.session.editable
