"""Rankings in the page list, and Pages Like This in the window."""

from tests.driving import press_button
from tests.making import scan, tiff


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
