"""The script panel. It only assembles the parts."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QMenu,
    QProgressBar,
    QPushButton,
    QSplitter,
    QWidget,
)

from gedi.scripting import library
from gedi.scripting.live.view import PAGE, SCOPES
from gedi.ui.actions.keymap import check_free
from gedi.ui.key_field import KeyField
from gedi.ui.keys import as_shown
from gedi.ui.scripts.code_editor import ScriptEditor
from gedi.ui.scripts.console import Console
from gedi.ui.scripts.runs import Runs
from gedi.ui.scripts.shelf import Shelf
from gedi.ui.widgets import column_of, cross_button

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


class ScriptPanel(QWidget):
    def __init__(self, window: MainWindow, runs: Runs) -> None:
        super().__init__()
        self._window, self._runs = window, runs
        self.editor, self.console = ScriptEditor(), Console(runs)
        self.shelf = Shelf(self.editor, window.settings)
        self.key = KeyField("Click, and press the key that runs this script. Backspace removes it.")
        self.scope = QComboBox()
        self.scope.setAccessibleName("Scope")
        self.scope.addItems([scope.capitalize() for scope in SCOPES])
        self.scope.setCurrentIndex(SCOPES.index(PAGE))
        self.progress = QProgressBar()
        self.progress.setMaximumWidth(160)
        self._buttons = {
            name: self._button(name) for name in ("run_script", "apply_script", "cancel_script")
        }
        self._lay_out()
        self._connect()
        self._show_script()
        self._show_state()
        runs.pages.host.start()

    def run(self) -> None:
        self.shelf.follow_disk()
        self.shelf.save()
        self.editor.mark(None)
        self._runs.run(self.shelf.path, self.editor.source, SCOPES[self.scope.currentIndex()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._window.canvas.setFocus()
        else:
            event.ignore()

    def _button(self, name: str) -> QPushButton:
        action = self._window.menus.actions[name]
        button = QPushButton(action.text().partition(" ")[0])
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setToolTip(action.toolTip())
        button.clicked.connect(action.trigger)
        return button

    def _lay_out(self) -> None:
        menu, more, close = QMenu(self), QPushButton("New"), cross_button("Hide the scripts")
        menu.addAction("Script…", lambda: self._create("script", ".py"))
        menu.addAction("Program…", lambda: self._create("program", library.PROGRAM_SUFFIX))
        menu.addAction("From a File…", self._ask_file)
        menu.addSeparator()
        menu.addAction("Show My Folder", self._show_folder)
        more.setMenu(menu)
        more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(self._window.scripter.toggle)
        bar = QHBoxLayout()
        bar.setContentsMargins(6, 4, 6, 4)
        bar.setSpacing(6)
        choices = self.shelf, more, QLabel(" Key"), self.key, QLabel("  On the"), self.scope
        for widget in (*choices, *self._buttons.values(), self.progress):
            bar.addWidget(widget)
        for widget in (self.shelf, self.key, *self._buttons.values()):
            widget.setMinimumWidth(60)  # so that it fits a small screen
        bar.addStretch()
        bar.addWidget(close)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.editor)
        halves.addWidget(self.console)
        halves.setSizes([1000, 1000])
        column_of(self, bar, halves)

    def _connect(self) -> None:
        self.shelf.chosen.connect(self._show_script)
        self.shelf.activated.connect(lambda: self.editor.setFocus())
        self.shelf.failed.connect(self._window.troubles.warn)
        self.editor.modificationChanged.connect(self._unmark_if)
        self.key.pressed.connect(self._bind)
        self.shelf.copied.connect(self._hand_key_over)
        self._runs.changed.connect(self._show_state)
        self._runs.progressed.connect(self._show_progress)
        self._runs.failed_at.connect(self._mark)

    def _mark(self, script: Path, line: int) -> None:
        if script == self.shelf.path:
            self.editor.mark(line)

    def _unmark_if(self, edited: bool) -> None:
        if edited:
            self.editor.mark(None)

    def _show_script(self) -> None:
        self.key.setText(as_shown(self._window.scripter.keys.get(self.shelf.name, "")))
        program = self.shelf.path.suffix == library.PROGRAM_SUFFIX
        self.scope.setEnabled(not program)
        if program:
            self.scope.setCurrentIndex(SCOPES.index(PAGE))
        self.editor.mark(None)

    def _show_state(self) -> None:
        busy, previewing = self._runs.busy, self._runs.previewing
        run, apply, cancel = self._buttons.values()
        run.setEnabled(not busy)
        apply.setEnabled(previewing and not busy)
        cancel.setEnabled(busy or previewing)
        cancel.setText("Discard" if previewing and not busy else "Cancel")
        self.progress.setVisible(busy)
        self.progress.setRange(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _hand_key_over(self, example: str, copy: str) -> None:
        if keys := self._window.scripter.keys.get(example):
            self._window.scripter.bind(copy, keys)

    def _bind(self, keys: str) -> None:
        window = self._window
        with window.troubles.reported():
            check_free(keys, [row for row in window.menus.rows if not row.is_script])
            window.troubles.warn("")
            self.shelf.save(even_if_unedited=not self.shelf.path.exists())
            window.scripter.bind(self.shelf.name, keys)
        window.canvas.setFocus()
        self._show_script()

    def _create(self, what: str, suffix: str) -> None:
        title, given = QInputDialog.getText(self, f"New {what.capitalize()}", f"The {what}'s name:")
        if given:
            with self._window.troubles.reported():
                self.shelf.add_new(title.strip(), suffix)
                self.editor.setFocus()

    def _ask_file(self) -> None:
        kinds = f"Scripts and programs (*.py *{library.PROGRAM_SUFFIX})"
        if name := QFileDialog.getOpenFileName(self, "Open a Script", "", kinds)[0]:
            self.shelf.add_file(Path(name))

    def _show_folder(self) -> None:
        library.own_folder().mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(library.own_folder()))
