"""Scripts, the console, other programs and the find box, in the real window."""

import os
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gedi.scripting import library
from gedi.ui.scripts import preview_layer
from tests.batches import NUDGE, RENAME, apart, column, dying_at, script, tree
from tests.driving import press_button
from tests.making import box, labels, scan, stored, tiff
from tests.samples import put

RETYPE = "def edit(doc):\n    for zone in doc.zones:\n        zone.type = 'SEEN'\n"
ENDLESS = """import os
def edit(doc):
    print(os.getpid(), file=open({!r}, "a"), flush=True)
    while True:
        print("again")
"""
WIDEN = """text = open(sys.argv[2]).read()
open(sys.argv[2], "w").write(text.replace('"20"', '"60"'))
"""


class Panel:
    def __init__(self, editor):
        self.editor, self.scripter = editor, editor.window.scripter
        editor.press("Ctrl+P")
        self.widget = self.scripter.panel

    def write(self, source):
        self.widget.editor.selectAll()
        self.widget.editor.insertPlainText(source)

    def start(self, source, scope="Page"):
        self.write(source)
        self.widget.scope.setCurrentText(scope)
        self.editor.press("Ctrl+Return")

    def run(self, source, scope="Page"):
        self.start(source, scope)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.editor.press(key)
            self.settle()

    def enter(self, *lines):
        self.widget.console.input.setFocus()
        for line in lines:
            self.editor.type(line)
            self.press("Return")

    def settle(self):
        self.editor.wait(lambda: not self.scripter.busy)

    @property
    def log(self):
        return self.widget.console.output.toPlainText()

    @property
    def types(self):
        page = self.editor.session.page
        return [page[key].type for key in page]


@pytest.fixture
def panel(start, scans):
    return Panel(start(scans))


def is_tinted(editor, colour, x=300, y=90):
    """Paper under a preview's fill."""
    channels = editor.colour_at(x, y).getRgb()[:3]
    wanted = bytes.fromhex(colour[1:])
    return all(
        abs(c - (255 - (255 - w) * 40 / 255)) < 3 for c, w in zip(channels, wanted, strict=True)
    )


def test_a_run_is_previewed_then_applied_as_one_undo_step(panel, scans):
    editor, before = panel.editor, tree(scans)
    panel.run(RETYPE + "    doc.pages[0].add('NEW', (400, 300, 90, 90))\n    print('hello')\n")
    assert panel.types == ["DLLogo", "DLSignature"] and "hello\nWould change 3 zones" in panel.log
    assert is_tinted(editor, preview_layer.CHANGING) and is_tinted(
        editor, preview_layer.COMING, 440, 340
    )
    panel.press("Ctrl+Shift+Return")
    assert [zone["gedi_type"] for zone in editor.saved()] == ["SEEN", "SEEN", "NEW"]
    assert not is_tinted(editor, preview_layer.CHANGING)
    panel.press("Ctrl+Z", "Ctrl+S")
    assert tree(scans) == before


def test_a_preview_goes_when_it_is_discarded_or_outdated(panel):
    panel.run(RETYPE)
    press_button(panel.widget, "Discard")
    assert not panel.scripter.previewing and not is_tinted(panel.editor, preview_layer.CHANGING)
    panel.run(RETYPE)
    panel.press("Esc")
    panel.editor.draw(450, 450)
    assert not panel.scripter.previewing and "SEEN" not in panel.types


@pytest.mark.parametrize(("scope", "seen"), [("Selection", 1), ("Page", 2), ("Document", 3)])
def test_a_script_sees_its_scope_with_the_unsaved_edits(start, tmp_path, scope, seen):
    editor = start(tiff(tmp_path / "fax.tif", [(600, 800)] * 2))
    editor.draw()
    editor.press("PgDown")
    editor.draw()
    editor.draw(300, 300)
    panel = Panel(editor)
    panel.run(RETYPE, scope)
    panel.press("Ctrl+Shift+Return")
    assert [zone["gedi_type"] for zone in editor.saved()][::-1] == (
        ["SEEN"] * seen + ["MACHINEPRINT"] * 3
    )[:3]


@pytest.mark.parametrize("scope", ["Page", "Collection"])
def test_a_failing_script_changes_nothing_and_its_line_is_marked(panel, scope):
    panel.run(RETYPE + "    1 / 0\n", scope)
    assert "line 4, in edit" in panel.log and not panel.scripter.previewing
    assert [mark.cursor.blockNumber() for mark in panel.widget.editor.extraSelections()] == [3]


@pytest.mark.parametrize("scope", ["Page", "Collection"])
def test_an_endless_loop_holds_up_nothing_and_is_cancelled(panel, tmp_path, scope):
    mark = tmp_path / "pid"
    panel.start(
        ENDLESS.format(str(mark)),
        scope,
    )
    panel.editor.wait(lambda: mark.exists() and mark.read_text())
    panel.editor.press("Esc")
    panel.editor.draw(450, 450)
    assert len(panel.editor.saved()) == 3 and panel.scripter.busy
    pid = int(mark.read_text().split()[0])
    press_button(panel.widget, "Cancel")
    panel.editor.wait(lambda: not os.path.exists(f"/proc/{pid}/cwd"))
    panel.run(RETYPE)
    assert panel.scripter.previewing


def test_a_crash_takes_only_the_script(panel):
    panel.run("import os\ndef edit(doc):\n    os._exit(1)\n")
    assert "has ended" in panel.log
    panel.enter("len(page.zones)")
    assert panel.log.endswith("2\n")


def test_a_run_on_the_collection_is_one_step_between_hand_edits(panel, scans):
    editor = panel.editor
    panel.press("Esc")
    original = tree(scans)
    editor.draw(450, 450)
    editor.saved()
    drawn = tree(scans)
    panel.run(RETYPE, "Collection")
    editor.wait(lambda: is_tinted(editor, preview_layer.CHANGING))
    assert tree(scans) == drawn and "6 zones in 3 of 3 documents" in panel.log
    panel.press("Ctrl+Shift+Return")
    assert column(scans) == ["SEEN"] * 6 and panel.types == ["SEEN"] * 3
    applied = tree(scans)
    editor.draw(200, 300)
    for state in (applied, drawn, original):
        panel.press("Ctrl+Z", "Ctrl+S")
        assert tree(scans) == state
    panel.press("Ctrl+Shift+Z", "Ctrl+S")
    assert len(stored(scans / "0.xml")) == 3


def test_the_preview_lists_the_documents_that_would_change(panel, scans):
    panel.run(
        "def edit(doc):\n    for z in doc.find('width < 300'):\n        z.move(1, 1)\n",
        "Collection",
    )
    before = tree(scans)
    panel.press("Ctrl+Shift+Return", "Ctrl+Z")
    assert tree(scans) == before
    panel.press("Ctrl+Shift+Z")
    assert tree(scans) != before
    panel.editor.menu("undo_run")
    panel.settle()
    assert tree(scans) == before
    panel.run(
        "def edit(doc):\n    for z in doc.find('area < 9'):\n        z.delete()\n", "Collection"
    )
    assert (panel.editor.name, panel.editor.window.pages.list.count) == ("2.png", 1)


def test_cancelling_while_it_writes_puts_everything_back(panel, scans):
    before = tree(scans)
    panel.run(NUDGE, "Collection")
    panel.editor.press("Ctrl+Shift+Return")
    host = panel.scripter.runs.history.host
    host.progressed.connect(
        lambda: panel.editor.menu("cancel_script"), Qt.ConnectionType.SingleShotConnection
    )
    panel.editor.wait(lambda: "All is as it was" in panel.log)
    assert tree(scans) == before
    panel.editor.draw(450, 450)
    assert len(panel.editor.saved()) == 3


def test_a_conflict_is_settled_before_any_run_writes(panel, scans):
    editor = panel.editor
    panel.run(RETYPE, "Collection")
    panel.press("Esc")
    editor.draw(450, 450)
    editor.saved()
    labels(scans / "0.xml")
    editor.wait(lambda: "changed on disk" in editor.banners)
    panel.press("Ctrl+Shift+Return")
    assert "Settle that first" in editor.banners and len(panel.types) == 3


def test_a_run_that_was_stopped_is_offered_to_be_finished(start, scans):
    assert apart("relabel", scans, *RENAME, before=dying_at(2)).returncode == 9
    editor = start(scans)
    press_button(editor.window.banners, "Finish It")
    editor.wait(lambda: "stopped halfway" not in editor.banners)
    assert column(scans).count("LOGO") == 2


def test_the_menu_takes_a_run_back_past_later_edits_and_keeps_the_history(panel, scans):
    editor = panel.editor
    panel.press("Esc")
    editor.draw(450, 450)
    panel.run(RETYPE, "Collection")
    panel.press("Ctrl+Shift+Return", "PgDown")
    editor.draw(450, 450)
    editor.menu("undo_run")
    panel.settle()
    assert "1.xml: It has been edited since" in panel.log
    panel.press("Ctrl+Z", "PgUp", "Ctrl+Z")
    assert panel.types == ["DLLogo", "DLSignature"]
    editor.menu("undo_run")
    panel.settle()
    assert "SEEN" not in column(scans)


def test_the_console_keeps_its_variables_and_each_line_is_a_step(panel):
    panel.enter(
        "logo = page.zones[0]", "logo.type = 'A'", "for n in (1, 2):", "logo.move(n, 0)", ""
    )
    panel.enter("logo.delete(); 1 / 0", "logo")
    assert panel.log.endswith("<Zone A at 103, 50 (320 x 80)>\n") and "ZeroDivision" in panel.log
    panel.press("Ctrl+Z")
    panel.enter("logo.bounds.x, logo.type")
    assert panel.log.endswith("(100, 'A')\n")
    panel.press("Esc", "PgDown")
    panel.enter("logo.type = 'B'")
    assert "no longer open" in panel.log


def test_typing_code_indents_colours_and_fires_no_hotkey(panel):
    editor, field = panel.editor, panel.widget.editor
    editor.session.select([0])
    panel.write("")
    editor.type("def r():")
    editor.press("Return", "F2", "PgDown")
    editor.type("'1'")
    assert (field.source, panel.types[0], editor.name) == ("def r():\n    '1'", "DLLogo", "0.png")
    editor.wait(
        lambda: (
            [(f.start, f.length) for f in field.document().firstBlock().layout().formats()]
            == [(0, 3), (4, 1)]
        )
    )


def test_a_script_on_a_key_is_kept_and_runs_at_once(panel, start, scans):
    panel.write(RETYPE)
    for key, refused in (("R", True), ("Alt+F", False), ("Alt+Q", False), ("Alt+K", False)):
        panel.widget.key.setFocus()
        panel.press(key)
        assert ("is the key for Rectangle" in panel.editor.banners) == refused
    panel.editor.window.close()
    editor = start(scans)
    editor.click(300, 90)
    editor.press("Alt+K", "PgDown")
    editor.wait(lambda: column(scans)[:3] == ["SEEN", "DLSignature", "DLLogo"])


def test_an_edited_example_becomes_a_copy_and_outside_edits_are_followed(panel):
    example = library.examples()["tidy-text"].read_bytes()
    panel.widget.shelf.open("tidy-text")
    panel.scripter.bind("tidy-text", "K")
    panel.run(RETYPE)
    assert library.own()["my-tidy-text"].read_text() == RETYPE
    assert panel.scripter.keys == {"my-tidy-text": "K"}
    assert library.examples()["tidy-text"].read_bytes() == example
    library.own()["my-tidy-text"].write_text(NUDGE)
    panel.press("Ctrl+Return")
    assert panel.widget.editor.source == NUDGE and "moved" in panel.log


def program(panel, folder, source, arguments):
    start_program(panel, folder, source, arguments)
    panel.settle()


def start_program(panel, folder, source, arguments):
    script(folder, "import sys\n" + source, "tool.py")
    panel.widget.shelf.add_file(
        script(
            folder,
            f'NAME=Tool\nCOMMAND="{sys.executable}" tool.py {arguments}\n',
            "tool.properties",
        )
    )
    panel.editor.press("Ctrl+Return")


def test_a_program_gets_the_names_whole_and_its_output_is_compared(start, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    image = scan(folder / "a b;$(touch pwned).png")
    truth = labels(image.with_suffix(".xml"), box(90, 590, 260, 100), box(1, 1, 20, 20))
    before, panel = tree(folder), Panel(start(folder))
    program(panel, tmp_path, f"print(sys.argv[1], file=sys.stderr)\n{WIDEN}", "[%img] [%xml]")
    comparison = panel.editor.window.comparer.view.comparison
    panel.editor.wait(lambda: comparison.findings)
    assert comparison.findings.verdict.counts[:4] == [1, 0, 1, 1] and str(image) in panel.log
    assert tree(folder) == before and len(stored(truth)) == 2


def test_two_editors_run_one_program_at_once(start, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    for name in "ab":
        labels(scan(folder / f"{name}.png").with_suffix(".xml"), box(1, 1, 20, 20))
    waiting = tmp_path / "waiting"
    source = f"""{WIDEN}
import pathlib, time
if sys.argv[1].endswith("a.png"):
    (waiting := pathlib.Path({str(waiting)!r})).touch()
    while waiting.exists():
        time.sleep(0.01)
"""
    start_program(slow := Panel(start(folder / "a.png")), tmp_path, source, "[%img] [%xml]")
    slow.editor.wait(waiting.exists)
    program(quick := Panel(start(folder / "b.png")), tmp_path, source, "[%img] [%xml]")
    waiting.unlink()
    slow.settle()
    for panel, name in ((slow, "a.xml"), (quick, "b.xml")):
        assert "The result is in" in panel.log
        result = panel.editor.window.comparer.view.comparison.partners.paths[1]
        assert result.name == name and 'width="60"' in result.read_text()
    assert sorted(os.listdir(result.parent)) == ["a.xml", "b.xml"]


def test_on_an_empty_page_a_programs_output_is_offered(start, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    editor = start(tiff(folder / "fax.tif", [(60, 60), (600, 800)]))
    editor.press("PgDown")
    panel, hocr = Panel(editor), put(tmp_path, "hocr")
    check = "from PIL import Image; assert Image.open(sys.argv[1]).size == (600, 800)"
    program(
        panel,
        tmp_path,
        f"{check}\nsys.stdout.buffer.write(open(sys.argv[2], 'rb').read())",
        f"[%img] {hocr.name}",
    )
    panel.press("Ctrl+Shift+Return")
    assert "Word" in panel.types and len(editor.saved()) == len(panel.types)


@pytest.mark.parametrize(
    ("source", "arguments", "message"),
    [
        ("", '"cat [%img]"', "must be an argument"),
        ("", "[%img] > out.xml", "no shell"),
        ("", "sh -c [%img]", "must be an argument"),
        ("", "[%image]", "is unknown"),
        ("sys.exit('broken')", "", "broken\npython ended with status 1"),
        ("print('hello')", "", "gave no labels"),
    ],
)
def test_a_program_that_cannot_work_says_why(panel, tmp_path, source, arguments, message):
    program(panel, tmp_path, source, arguments)
    assert message.replace("python", os.path.basename(sys.executable)) in panel.log


def test_nothing_in_a_collection_is_run(start, scans, tmp_path, monkeypatch):
    for name in ("numpy.py", "pickle.py", "gedi.py", "sitecustomize.py", "edit.py"):
        script(scans, f"open({str(tmp_path / 'ran')!r}, 'w')", name)
    monkeypatch.chdir(scans)
    panel = Panel(start(scans))
    panel.run(RETYPE, "Collection")
    assert panel.scripter.previewing and not (tmp_path / "ran").exists()


def test_the_find_box_takes_expressions_and_selects_what_it_finds(start, scans):
    editor = start(scans)
    pages = editor.window.pages
    editor.press("Ctrl+F")
    editor.type('type == "DLSignatur"')
    editor.wait(lambda: "Did you mean “DLSignature”?" in pages.message.text())
    editor.press("Ctrl+A")
    editor.type('width < 280 and file != "0.xml"')
    editor.press("Return")
    editor.wait(editor.window.findChild(QWidget, "canvas").hasFocus)
    assert (editor.name, pages.list.count, pages.message.text()) == ("1.png", 2, "2 zones found.")
    editor.press("3", "Ctrl+J", "3", "Ctrl+S")
    assert column(scans) == ["DLLogo", "DLSignature", "DLLogo", "SIGNATURE", "SIGNATURE"]
    editor.press("Ctrl+F")
    editor.type("AuthorID")
    editor.press("Return")
    editor.wait(lambda: pages.message.text() == "2 zones found." and pages.list.numbers == [0, 1])
    editor.press("Ctrl+F", "Esc")
    assert pages.list.count == 3


def test_a_find_reaches_the_right_page_of_a_tiff(start, scans):
    tiff(scans / "fax.tif", [(600, 800)] * 3)
    labels(scans / "fax.xml", box(1, 1, 50, 50, "STAMP"), page='pageID="3"', src="fax.tif")
    editor = start(scans)
    editor.press("Ctrl+F")
    editor.type('type == "STAMP"')
    editor.press("Return")
    editor.wait(lambda: editor.session.selection)
    assert (editor.name, editor.session.page.index) == ("fax.tif", 2)
