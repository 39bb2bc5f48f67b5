"""Rankings in the page list, and Pages Like This in the window."""

from PySide6.QtWidgets import QInputDialog

from tests.driving import press_button
from tests.making import scan, stored, tiff
from tests.test_similar_forms import forms


def listed(editor):
    rows = editor.window.pages.list
    return [rows.text(row, 0) for row in range(rows.count)]


def test_page_turns_follow_a_ranking_until_it_is_left(start, folder, tmp_path_factory):
    tiff(folder / "d.tif", [(60, 80)] * 3)
    editor = start(folder)
    pages, session = editor.window.pages, editor.session
    pages.rank("<b>Odd</b> first", [(3, 2), (1, 0), (3, 0)], ["odd", "less so", "least"])
    visited = []
    for key in ["PgDown"] * 4 + ["PgUp", "Ctrl+Shift+J"]:
        editor.press(key)
        visited.append((session.index, session.page.index))
    assert visited == [(3, 2), (1, 0), (3, 0), (3, 0), (1, 0), (3, 2)]
    assert listed(editor) == ["d.tif (3/3)\nodd", "b.png\nless so", "d.tif (1/3)\nleast"]

    pages.finder.setText("c.png")
    assert len(listed(editor)) == 1 and not pages.way_back.isVisible()
    pages.finder.clear()
    session.reopen()
    editor.click_row(pages.list, 1)
    assert editor.name == "b.png"
    press_button(pages, "Back to the Usual Order")
    editor.press("PgDown")
    assert (editor.name, len(listed(editor))) == ("c.png", 6)

    pages.rank("Odd first", [(2, 0)])
    editor.window.opener.open_dropped([scan(tmp_path_factory.mktemp("other") / "x.png")])
    assert not pages.is_ranked and len(listed(editor)) == 1


def test_rank_carry_and_classify(start, tmp_path):
    folder = forms(tmp_path / "forms")
    (folder / "d.png").write_bytes(b"no picture")
    editor = start(folder)
    window = editor.window

    def run(name):
        editor.menu(name)
        editor.wait(lambda: not (window.likener.busy or editor.session.frozen))

    editor.press("Ctrl+Shift+L")
    editor.menu("cancel_similar")
    assert not (window.likener.busy or window.pages.is_ranked)
    run("rank_similar")
    assert listed(editor)[0] == "a1.png\n100% alike" and "d.png is damaged" in editor.banners
    assert [row[0] for row in listed(editor)[:3]] == ["a"] * 3

    run("carry_zones")
    assert "Proposals wait on 2 pages." in editor.banners and len(listed(editor)) == 2
    editor.press("PgDown", "Shift+Y")
    editor.wait(lambda: len(editor.session.page) == 5)
    assert {zone["detector"] for zone in editor.saved()} == {"carry"}

    run("classify_pages")
    assert "No page has the attribute “layout”" in editor.banners
    editor.menu("give_layout")
    (dialog := window.findChild(QInputDialog)).setTextValue("<i>order")
    dialog.accept()
    run("classify_pages")
    assert [row.split()[1] for row in listed(editor)] == ["<i>order"] * 3 + ["no"] * 3
    assert stored(folder / "a1.xml", "DL_PAGE")[0]["layout"] == "<i>order"
    run("undo")
    assert "layout" not in stored(folder / "a1.xml", "DL_PAGE")[0]
