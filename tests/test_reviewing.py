import pytest
from PySide6.QtWidgets import QInputDialog

from gedi.ui import finder
from tests.driving import SHIFT, drag_on, press_button
from tests.making import box, labels, rectangle, scan, stored, tiff


def statuses(folder):
    return [
        page.get("status")
        for path in sorted(folder.glob("*.xml"))
        for page in stored(path, "DL_PAGE")
    ]


def test_done_goes_on_to_the_next_unfinished_page_and_round(start, folder):
    labels(folder / "b.xml", page='pageID="1" width="600" height="800" status="Done"')
    editor = start(folder)
    editor.press("Shift+D", "Q")
    assert editor.name == "c.png"
    editor.press("D")
    assert (
        editor.name == "a.png" and editor.window.pages.progress.text == "2 done (66%) · 1 to review"
    )
    editor.press("D", "Ctrl+S")
    assert editor.name == "a.png" and statuses(folder) == ["done", "Done", "done"]
    editor.press("Ctrl+Z", "Ctrl+S")
    assert statuses(folder)[0] == "needs review"


def test_unfinished_pages_are_found_inside_a_document(start, tmp_path):
    editor = start(tiff(tmp_path / "a.tif", [(99, 99)] * 3))
    editor.press("PgDown", "D", "D")
    assert editor.session.page.index == 0


def test_comments_on_a_zone_and_on_the_page(editor):
    editor.press(";")
    editor.type("torn")
    editor.press("Return")
    editor.draw()
    editor.press(";")
    editor.type("stamp?")
    editor.press("Return")
    assert (editor.saved()[0]["comments"], editor.saved("DL_PAGE")[0]["comments"]) == (
        "stamp?",
        "torn",
    )
    editor.press(";", "Ctrl+A", "Del", "Return")
    assert "comments" not in editor.saved()[0]


def test_the_users_name_is_recorded_from_when_it_is_given(editor, monkeypatch):
    editor.draw()
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Bo <b>", True))
    editor.menu("user")
    editor.draw(200)
    assert [user["name"] for user in editor.saved("USER")] == ["ana", "Bo <b>"]


@pytest.fixture
def faulty(start, folder):
    labels(
        folder / "a.xml",
        box(90, 590, 260, 100, id=1),
        box(550, 0, 90, 50, id=2),
        box(9, 9, 9, 9, id=3, nextZoneID=7),
    )
    editor = start(folder)
    editor.press("Ctrl+Shift+M")
    panel = editor.window.reviewer.problems()

    def faults():
        editor.wait(lambda: not panel.busy)
        return [problem.rule for problem in panel.list.problems if problem.fault]

    return editor, panel, faults


def test_problems_follow_the_edits_and_a_click_goes_there_or_fixes(faulty):
    editor, panel, faults = faulty
    assert faults() == ["off-page", "broken-link"]
    editor.click_row(panel.list, 1)
    assert editor.selected("id") == "3"
    editor.click_row(panel.list, 0, across=0.95)
    assert faults() == ["broken-link"] and rectangle(editor.saved()[1]) == (550, 0, 50, 50)
    editor.press("Ctrl+Z")
    assert faults() == ["off-page", "broken-link"]
    editor.press("PgDown")
    assert faults() == [] and [problem.rule for problem in panel.list.problems] == ["uncovered-ink"]


def test_keys_step_through_problems_and_fix_them(faulty):
    editor, _, faults = faulty
    for _ in range(2):
        editor.press(".", "Shift+F")
        faults()
    assert faults() == [] and len(editor.saved()) == 3


def test_all_faults_are_fixed_in_one_step(faulty):
    editor, panel, faults = faulty
    faults()
    press_button(panel, "Fix All Faults")
    assert faults() == [] and len(editor.session.file.document.undo_stack) == 1


def test_statistics_count_the_collection_with_its_edits(editor):
    editor.draw()
    editor.press("D", "Ctrl+Shift+T")
    panel = editor.window.reviewer.stats()
    editor.wait(lambda: not panel.busy)
    rows = {panel.plots.text(row, 0) for row in range(panel.plots.count)}
    assert {"MACHINEPRINT: 1", "done: 1", "to do: 2", "ana: 1"} <= rows


def click_tile(view, at, **options):
    drag_on(view.tiles.viewport(), [view.tiles.rect_of(at).center()], **options)


def types(folder):
    return "".join(
        zone["gedi_type"][0] for name in "abc" for zone in stored(folder / f"{name}.xml")
    )


@pytest.fixture
def gallery(start, folder):
    for name in "abc":
        labels(
            folder / f"{name}.xml",
            box(0, 0, 9, 9, "TABLE"),
            *(box(x, 590, 80, 40, "LOGO") for x in (90, 270)),
        )
    editor = start(folder)
    editor.click(100, 600)
    editor.press("Ctrl+B")
    view = editor.window.browser.view
    editor.wait(lambda: not view.busy)
    return editor, view


def test_the_gallery_shows_crops_and_retypes_across_documents_in_one_step(gallery, folder):
    editor, view = gallery
    editor.wait(lambda: len(view.tiles.thumbnails.ready) == 6)
    crop = view.tiles.tile(0).picture
    assert view.title.text() == "6 zones" and crop.pixelColor(crop.rect().center()).value() == 0
    for at in (0, 3, 5):
        click_tile(view, at)
    editor.press("5", "Ctrl+S")
    assert types(folder) == "TSLTLSTLS"
    editor.press("Left", "Del", "Ctrl+S")
    assert types(folder) == "TSLTLSTS"
    editor.press("Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert types(folder) == "TLL" * 3
    editor.press("Ctrl+Shift+Z", "Ctrl+S")
    assert types(folder) == "TSLTLSTLS"


def test_keys_leave_the_hidden_page_alone(gallery, folder):
    editor, _ = gallery
    editor.press("5", "Del", "Ctrl+N", "D", "Ctrl+S")
    assert not editor.session.file.document.revision and types(folder) == "TLL" * 3


def test_a_tile_opens_its_zone_and_the_gallery_waits_as_it_was(gallery):
    editor, view = gallery
    click_tile(view, 0)
    click_tile(view, 3, keys=SHIFT)
    editor.press("Return")
    assert (editor.name, editor.session.selection, editor.canvas.hasFocus()) == ("b.png", {2}, True)
    editor.press("Ctrl+B")
    assert view.tiles.marked == {0, 1, 2, 3} and not view.busy
    editor.press("Esc", "Esc")
    assert editor.canvas.isVisible()


def test_a_zone_that_changed_on_disk_is_left_and_named(gallery, folder):
    editor, view = gallery
    labels(folder / "b.xml", box(1, 1, 50, 50, "LOGO"))
    editor.press("Ctrl+A", "5", "Ctrl+S")
    assert types(folder) == "TSSLTSS" and "b.png: A zone has changed" in editor.banners
    view.where.setFocus()
    editor.type("widht > 3")
    editor.press("Return")
    editor.wait(lambda: "width" in view.title.text())


def test_a_read_only_gallery_changes_nothing(gallery, folder):
    editor, _ = gallery
    editor.menu("read_only")
    editor.press("Ctrl+A", "5")
    assert "read-only" in editor.banners and types(folder) == "TLL" * 3


def test_the_grid_opens_pages_and_marks_many(start, folder):
    for number in range(8):
        scan(folder / f"d{number}.png")
    editor = start(folder)
    editor.press("Ctrl+Shift+B")
    view = editor.window.browser.view
    editor.wait(lambda: view.tiles.tile(1).picture)
    editor.press("Ctrl+A", "Space", "D", "Ctrl+S")
    assert statuses(folder) == ["done"] * 10 and not (folder / "a.xml").exists()
    editor.press("Ctrl+Z", "Ctrl+S", "Right", "Return")
    assert statuses(folder) == [] and editor.name == "b.png"


def test_problems_are_found_again_on_coming_back(faulty):
    editor, _, faults = faulty
    editor.press("D")
    editor.press("PgUp")
    before = faults()
    editor.press("PgDown", "PgUp")
    assert faults() == before != []


def test_the_gallery_tells_twins_apart_and_knows_what_a_deletion_took(start, folder):
    child = box(12, 12, 9, 9, contents="inner")
    labels(
        folder / "a.xml",
        box(9, 9, 50, 50, contents="kept"),
        box(9, 9, 50, 50, inside=child, contents="junk"),
    )
    editor = start(folder)
    editor.press("Ctrl+B")
    view = editor.window.browser.view
    editor.wait(lambda: not view.busy)
    click_tile(view, 1)
    editor.press("Del", "Ctrl+A")
    view.where.setFocus()
    editor.press("F2", "Esc", "4")
    assert [(zone["contents"], zone["gedi_type"]) for zone in editor.saved()] == [("kept", "LOGO")]


def test_the_gallery_starts_afresh_on_another_collection(gallery, tmp_path_factory):
    editor, view = gallery
    scan((other := tmp_path_factory.mktemp("other")) / "x.png")
    labels(other / "x.xml", box(1, 1, 9, 9, "STAMP"))
    editor.window.opener.open(other)
    editor.press("Ctrl+B")
    editor.wait(lambda: not view.busy)
    assert (view.kind.currentText(), view.title.text()) == ("STAMP", "1 zone")


def test_a_head_start_lists_no_zone_twice(gallery, monkeypatch):
    editor, view = gallery
    monkeypatch.setattr(finder, "_LARGE", 2)
    monkeypatch.setattr(finder, "_HEAD_START", 2)
    press_button(view, "Search Again")
    editor.wait(lambda: not view.busy)
    assert [view.tiles.seen(at).document for at in range(view.tiles.count)] == [0, 0, 1, 1, 2, 2]
