import json

import pytest
from PySide6.QtWidgets import QMessageBox

import gedi
from gedi.model.shapes import Box
from gedi.ui.dialogs.export import ExportDialog
from tests.driving import press_button
from tests.foreign import convert, files_in, tree
from tests.making import stored, tiff
from tests.samples import FILES, PAGE, coco, put


def question(editor):
    (box,) = (box for box in editor.window.findChildren(QMessageBox) if box.isVisible())
    return box


@pytest.mark.parametrize("format", FILES)
def test_foreign_labels_open_and_edits_go_to_a_file_of_our_own(start, folder, format):
    source = put(folder, format)
    before, data, editor = files_in(folder), source.read_bytes(), start(folder)
    zones = len(editor.session.page)
    editor.press("PgDown", "PgUp", "Ctrl+S")
    assert zones and files_in(folder) == before
    editor.draw(400, 300)
    assert "Edits are saved to a.gedi.xml" in editor.banners
    editor.window.close()
    assert (files_in(folder), source.read_bytes()) == (sorted([*before, "a.gedi.xml"]), data)
    for path in (folder, source):
        assert len(start(path).session.page) == zones + 1
    assert convert(folder, folder / "out", "gedi")["zones"] == zones + 1


def test_it_says_once_where_edits_go_and_undoing_them_leaves_no_file(start, folder):
    (folder / "all.json").write_text(coco("a.png", "b.png"), "utf-8")
    editor = start(folder)
    place = editor.at(400, 300), editor.canvas.size()
    editor.draw(400, 300)
    editor.press("PgDown")
    editor.draw(400, 300)
    assert place == (editor.at(400, 300), editor.canvas.size())
    assert (
        "a.gedi.xml" in editor.banners
        and "b.gedi.xml" not in editor.banners
        and len(editor.saved()) == 4
    )
    editor.press("Ctrl+Z", "Ctrl+S")
    assert [name for name in files_in(folder) if "xml" in name] == ["a.gedi.xml"]


def test_edits_to_one_source_do_not_stand_in_for_another(folder):
    truth, result = put(folder, "page"), put(folder, "hocr")
    for path in (result, truth):
        document = gedi.open(path)
        document.pages[0].zones[0]["from"] = path.name
        document.save()
    assert [gedi.open(p).pages[0].zones[0]["from"] for p in (truth, result)] == ["a.xml", "a.hocr"]
    assert gedi.open(folder / "a.png").source == truth


def test_oddities_are_shown_and_a_damaged_source_is_left_alone(start, folder):
    put(folder, "page", lambda text: text.replace("400,50", "-4,50"))
    (folder / "b.xml").write_text(PAGE[:400])
    editor = start(folder)
    assert "Odd in a.xml: zones with negative coordinates: 1." in editor.banners
    editor.press("PgDown")
    assert "b.xml, line 7: the XML is damaged" in editor.banners and "Odd" not in editor.banners
    press_button(editor.window.banners, "Label in a .gedi.xml File")
    editor.draw()
    assert (len(editor.saved()), (folder / "b.xml").read_text()) == (1, PAGE[:400])


def test_a_baseline_is_drawn_and_follows_its_line(start, folder):
    put(folder, "page")
    editor = start(folder)
    editor.click(300, 608)
    editor.drag((300, 608), (310, 408))
    line = next(zone for zone in editor.saved() if zone["id"] == "upper")
    assert line["baseline"] == "(110,418);(210,417);(350,416)"
    shades = [editor.colour_at(300, 416.4 + dy) for dy in (-1, 0, 1)]
    assert any(shade.red() > shade.green() + 30 for shade in shades)
    editor.press("Ctrl+C", "PgDown", "Ctrl+V")
    (copy,) = (zone for zone in editor.saved() if "baseline" in zone)
    assert (copy["polygon"][:9], copy["baseline"][:9]) == ("(110,400)", "(110,418)")


def test_a_lines_text_follows_its_words(folder):
    document = gedi.open(put(folder, "alto", lambda text: text.replace('<HYP CONTENT="-"/>', "")))
    _, line, word, *_ = document.pages[0].zones
    word["contents"] = "Gruß"
    assert line["contents"] == "Gruß zwei"


def test_export_back_asks_first_and_keeps_the_old_file(start, folder):
    source = put(folder, "page")
    editor = start(folder)
    editor.draw(400, 300)
    editor.menu("export_back")
    assert (
        "Replace a.xml" in question(editor).text()
        and "TranskribusMetadata" in question(editor).text()
    )
    press_button(question(editor), "Cancel")
    assert source.read_bytes() == PAGE.encode()
    editor.menu("export_back")
    press_button(question(editor), "Replace")
    assert len(tree(source).xpath("Page/*[@id]")) == 4
    assert [path.read_bytes() for path in folder.glob("*.bak")] == [PAGE.encode()]


def test_export_back_to_coco_touches_only_the_edited_images(start, folder):
    (source := folder / "all.json").write_text(coco("a.png", "b.png", "c.png"), "utf-8")
    before, editor = json.loads(source.read_bytes()), start(folder)
    for _ in range(2):
        editor.draw(400, 300)
        editor.press("PgDown")
    editor.menu("export_all_back")
    press_button(question(editor), "Replace")
    after = json.loads(source.read_bytes())
    assert (after["info"], after["images"]) == (before["info"], before["images"])
    assert after["annotations"][6:9] == before["annotations"][6:]
    assert before["annotations"][0].items() <= after["annotations"][0].items()
    assert [(a["id"], a["image_id"], a["category_id"]) for a in after["annotations"][9:]] == [
        (109, 10, 10),
        (110, 11, 10),
    ]


@pytest.mark.parametrize("format", ["alto", "hocr", "voc", "yolo", "pixels", "labelme"])
def test_a_script_exports_back(folder, format):
    document = gedi.open(source := put(folder, format))
    page = document.pages[0]
    page.add(page.zones[0].type, Box(400, 300, 10, 10))
    document.export_back()
    document.path.unlink()
    assert [z.type for z in gedi.open(source).pages[0].zones] == [z.type for z in page.zones]


def test_export_back_refuses_what_the_source_cannot_say(folder):
    (folder / "classes.txt").write_text("a\nb\n")
    for format, message in (
        ("yolo", "“new” is not among the YOLO classes"),
        ("tsv", "cannot write"),
    ):
        document = gedi.open(put(folder, format))
        document.pages[0].zones[0].type = "new"
        with pytest.raises(gedi.GediError, match=message):
            document.export_back()


def test_the_export_dialog_writes_the_latest_edits(editor, tmp_path_factory):
    editor.draw()
    editor.press("PgDown")
    editor.draw()
    editor.press("Ctrl+E")
    dialog, out = editor.window.findChild(ExportDialog), tmp_path_factory.mktemp("out")
    dialog.format.setCurrentText("GEDI XML")
    dialog.folder.setText(str(out))
    for scope, files in (
        ("This document", ["b.xml"]),
        ("The whole collection", ["a.xml", "b.xml"]),
    ):
        dialog.scope.setCurrentText(scope)
        press_button(dialog, "Export")
        editor.wait(dialog.report.toPlainText)
        assert files_in(out) == files
    assert (
        "Converted 2 pages with 2 zones" in dialog.report.toPlainText()
        and len(stored(out / "b.xml")) == 1
    )


def edited(path, page=0):
    document = gedi.open(path)
    document.pages[page].add("new", Box(1, 1, 5, 5))
    document.save()
    return document


def test_export_back_leaves_a_changed_source_alone_but_knows_its_own_changes(folder):
    edited(source := put(folder, "page")).export_back()
    edited(source).export_back()
    put(folder, "alto")
    with pytest.raises(gedi.GediError, match="has changed since"):
        edited(source).export_back()
    gedi.open(source).export_back(force=True)
    assert len(tree(source).xpath("//*[@LABEL='new']")) == 1


def test_export_back_follows_renamed_files_and_renumbered_images(folder):
    edited(put(folder, "voc"))
    for old, new in (("a.png", "z.png"), ("a.xml", "z.xml"), ("a.gedi.xml", "z.gedi.xml")):
        (folder / old).rename(folder / new)
    assert gedi.open(folder / "z.png").source == folder / "z.xml"
    (source := folder / "all.json").write_text(coco("b.png", "c.png"), "utf-8")
    edited(folder / "b.png")
    source.write_text(coco("c.png", "b.png"), "utf-8")
    for _ in range(2):
        gedi.open(source).export_back(force=True)
    *kept, new = json.loads(source.read_bytes())["annotations"]
    assert kept == json.loads(coco("c.png", "b.png"))["annotations"]
    assert (new["id"], new["image_id"]) == (106, 11)


@pytest.mark.parametrize("format", ["alto", "hocr"])
def test_export_back_keeps_zones_on_their_pages(tmp_path, format):
    tiff(tmp_path / "a.tif", [(600, 800)] * 3)
    document = edited(source := put(tmp_path, format, lambda t: t.replace('NR="7"', 'NR="1"')), 2)
    document.export_back()
    document.path.unlink()
    assert [len(page.zones) for page in gedi.open(source).pages][1:] == [0, 1]


def test_an_undo_after_export_back_is_kept(start, folder):
    source, editor = put(folder, "voc"), start(folder)
    editor.draw(400, 300)
    editor.menu("export_back")
    press_button(question(editor), "Replace")
    editor.activate()
    editor.press("Ctrl+Z", "Ctrl+S")
    assert len(gedi.open(source).pages[0].zones) == 2
