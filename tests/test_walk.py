"""Random mouse and key events on every tool, command, panel and dialog of the window."""

import json
import time
from collections import Counter

import pytest
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QTabBar,
    QWidget,
)

from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.imaging.decode import PageImage
from gedi.ui.host import Host
from tests.assisting import LAYOUT
from tests.batches import NUDGE, script
from tests.driving import CONTROL, LEFT, PLAIN, RIGHT, SHIFT, drag_on
from tests.endurance import ROUNDS, dice
from tests.making import box, labels, scan, tiff
from tests.test_properties import ZONES

LEAVING = {"quit", "open_sample", "compare_sample"}  # the collection
KEYS = "Return", "Esc", "Esc", "Space", "Left", "Down", "Shift+Right", "Tab", "Del", "Home"
WORDS = "a", "two words", "<b>&", "-1", "1e99", 'type == "LOGO"', "%s {0} \\"
CONTROLS = (
    *(QAbstractButton, QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox),
    *(QComboBox, QLineEdit, QTabBar),
)


class Walker:
    def __init__(self, editor):
        self.editor, self.window, self.chance = editor, editor.window, dice("walk")
        self.used = Counter()  # commands
        self.edits = 0
        editor.session.edited.connect(self._count_edit)
        for name in LEAVING:
            self.window.menus.actions[name].triggered.disconnect()
        self._answer = QTimer(self.window, interval=20, timeout=self._answer_question)
        self._answer.start()

    def step(self):
        """In an event loop, as in real use, or Qt deletes a closed popup amid its own event."""
        loop = QEventLoop()
        QTimer.singleShot(0, self._move)
        QTimer.singleShot(0, loop.quit)
        loop.exec()

    def _move(self):
        if self._on_top():
            return self.in_dialog()
        if self.chance.random() < 0.1:
            return self.unblock()
        moves = self.command, self.tool, self.gesture, self.select, self.key, self.control
        return self.chance.choices(moves, (6, 2, 7, 3, 2, 2))[0]()

    def command(self):
        """The less one has been used, the likelier it is, since many are seldom enabled."""
        menus = self.window.menus
        rows = [r for r in menus.rows if menus.actions[r.id].isEnabled()]
        # These reach past later edits to a run, and so leave no single way back.
        for name, back in (("undo_run", True), ("redo_run", False)):
            rows = [r for r in rows if r.id != name or self.window.scripter.can_travel(back)]
        weights = [(1 if row.menu else 0.1) / (1 + self.used[row.id]) ** 2 for row in rows]
        self._use(self.chance.choices(rows, weights)[0])

    def tool(self):
        self._use(self.chance.choice([r for r in self.window.menus.rows if r.id[:5] == "tool_"]))

    def gesture(self):
        chance, editor = self.chance, self.editor
        points = [self._point() for _ in range(chance.randint(1, 4))]
        button = chance.choice([LEFT] * 8 + [RIGHT, Qt.MouseButton.MiddleButton])
        held, kind = chance.choice([PLAIN] * 6 + [SHIFT, CONTROL]), chance.random()
        if not editor.canvas.isVisible():
            self.control()
        elif kind < 0.1:
            editor.double_click(*points[0])
        elif kind < 0.15:
            editor.wheel(*points[0], chance.randint(-3, 3), held)
        else:
            editor.drag(*points, button=button, keys=held, release=kind < 0.85)
            if kind >= 0.85:
                chance.choice([self.command, self.key])()
                editor.drag(points[0], button=button)

    def select(self):
        self.editor.canvas.setFocus()
        self._press(*self.chance.choice([["V", "Ctrl+A"], ["Tab"], ["Tab", "Tab"]]))

    def key(self):
        if self.chance.random() < 0.7:
            self._press(self.chance.choice(KEYS))
        elif (field := QApplication.focusWidget()) and field is not self.editor.canvas:
            QTest.keyClicks(field, self.chance.choice(WORDS))

    def control(self, parent=None):
        widgets = (parent or self.window).findChildren(QWidget)
        usable = [w for w in widgets if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()]
        lists = [w for w in usable if isinstance(w, QAbstractScrollArea)]
        widget = self.chance.choice(usable + 3 * lists or [parent])
        widget.setFocus()
        widget = widget.viewport() if widget in lists else widget
        across, down = self.chance.random(), self.chance.random() ** 2  # rows are at the top
        at = QPointF(across * widget.width(), down * widget.height())
        drag_on(widget, [at], keys=self.chance.choice([PLAIN] * 6 + [SHIFT, CONTROL]))

    def in_dialog(self):
        dialog, kind = self._on_top(), self.chance.random()
        if kind < 0.3:
            dialog.close()
        else:
            self.control(dialog) if kind < 0.7 else self.key()

    def unblock(self):
        """Leave the modes in which nothing can be edited."""
        for name in ("compare", "grid", "gallery", "alike_groups", "read_only", "geometry_locked"):
            if self.window.menus.actions[name].isChecked() and not self._on_top():
                self.editor.menu(name)

    def settle(self):
        def busy():
            return self.editor.session.work.busy or any(host.busy for host in hosts)

        hosts = self.window.findChildren(Host)
        deadline = time.monotonic() + 120
        while busy():
            assert time.monotonic() < deadline
            QTest.qWait(10)

    def undo_everything(self):
        editor, undo = self.editor, self.window.menus.actions["undo"]
        while dialog := self._on_top():
            dialog.close()
        self.settle()
        self.window.browser.leave()
        self.unblock()
        self.unblock()
        editor.menu("tool_select")
        for _ in range(10 * ROUNDS):  # runs on the collection lie between the documents' edits
            before = self.edits, editor.session.saver.handovers
            for index in range(len(editor.session.collection)):
                editor.session.go_to(index)
                self.window.menus.refresh()
                for _ in range(20 * ROUNDS):
                    if undo.isEnabled():
                        editor.menu("undo")
                        self.settle()
                assert not undo.isEnabled(), editor.banners
            if before == (self.edits, editor.session.saver.handovers):
                break
        editor.menu("save")

    def _use(self, row):
        self.used[row.id] += 1
        if row.keys and self.editor.canvas.isVisible():
            self.editor.canvas.setFocus()
            self._press(self.chance.choice(row.keys))
        else:
            self.editor.menu(row.id)

    def _press(self, *keys):
        if not QApplication.focusWidget():
            (self._on_top() or self.window).activateWindow()
            QApplication.processEvents()
        for key in keys:
            if QApplication.focusWidget():
                self.editor.press(key)

    def _point(self):
        return self.chance.uniform(-20, 400), self.chance.uniform(450, 720)

    def _on_top(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def _answer_question(self):
        """A dialog with an event loop of its own would hold the walk up for ever."""
        if self.window.thread().loopLevel() > 1 and (dialog := self._on_top()):
            dialog.close()

    def _count_edit(self):
        self.edits += 1


def label_files(folder):
    return {p.name: p.read_bytes() for p in folder.glob("*.xml") if p.name != "GEDIConfig.xml"}


@pytest.fixture
def letters(tmp_path, home, monkeypatch):
    """With proposals, a script and results. Other questions about files are cancelled."""
    (folder := tmp_path / "letters").mkdir()
    (results := tmp_path / "results").mkdir()
    words = [box(100 + 80 * n, 598, 62, 24, "WORD", contents=f"w{n}", id=20 + n) for n in range(3)]
    for name in "abc":
        scan(folder / f"{name}.png")
        labels(results / f"{name}.xml", *words[1:], box(90, 650, 260, 40))
    tiff(folder / "d.tif", [(600, 800), (300, 200)])
    labels(folder / "a.xml", *ZONES, box(100, 500, 300, 200), page='pageID="1" layout="form"')
    labels(folder / "b.xml", *words, box(95, 655, 250, 30, contents="one two three"))
    (folder / "e.png").write_bytes((folder / "a.png").read_bytes()[:200])
    (folder / "f.xml").write_bytes((folder / "b.xml").read_bytes()[:300])
    for name in "ac":
        image, found = PageImage(folder / f"{name}.png"), Found("page", LAYOUT, True)
        memory.keep(image, memory.packed(image, Search(Request("page")), found))
    (home / "settings.json").write_text(json.dumps({"script": str(script(tmp_path, NUDGE))}))

    def ask_folder(_parent, title, *_):
        return str(results) if "Results" in title else ""

    monkeypatch.setattr(QFileDialog, "getExistingDirectory", ask_folder)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.chdir(tmp_path)
    return folder


def test_a_random_walk_raises_nothing_and_can_be_undone_to_the_byte(start, letters, home):
    original, walker = label_files(letters), Walker(start(letters))
    for _ in range(12 * ROUNDS):
        walker.step()
        if walker.chance.random() < 0.2:  # or else the next step meets work that is under way
            walker.settle()
    unused = {row.id for row in walker.window.menus.rows if row.menu} - walker.used.keys()
    print(walker.edits, "edits. Unused:", *sorted(unused))
    assert walker.edits
    walker.undo_everything()
    assert label_files(letters) == original
    assert not (log := home / "errors.log").exists(), log.read_text("utf-8")
