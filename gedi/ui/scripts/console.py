"""The log, and under it a line of Python to run on the open document."""

import codeop
import warnings

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from gedi.ui.keys import ENTER
from gedi.ui.scripts.code_editor import CodeField, CodeView, Key, Modifier, Move
from gedi.ui.scripts.runs import Runs

_MOST_LINES = 6  # of the input that are shown


class Console(QWidget):
    def __init__(self, runs: Runs) -> None:
        super().__init__()
        self.output, self.input = CodeView("output"), _Input(runs)
        runs.log.document.setDefaultFont(self.output.font())
        self.output.setDocument(runs.log.document)
        self.output.setReadOnly(True)
        self.output.setPlaceholderText("What scripts print and change is shown here.")
        runs.log.grew.connect(self._scroll_to_end)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.output)
        layout.addWidget(self.input)

    def _scroll_to_end(self) -> None:
        self.output.moveCursor(Move.End)
        self.output.ensureCursorVisible()


class _Input(CodeField):
    def __init__(self, runs: Runs) -> None:
        super().__init__("console")
        self._runs, self._history, self._at = runs, [""], 0  # the last is what is being typed
        self.setPlaceholderText(">>> Python, with doc, page and selection")
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.blockCountChanged.connect(self._fit)
        self._fit(1)

    def event(self, event: QEvent) -> bool:
        """With nothing typed, Undo and Redo mean the last line's edit."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            travel = map(
                event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            )
            if any(travel) and self.document().isEmpty():
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, line = event.key(), self.textCursor().blockNumber()
        if (
            key in ENTER
            and not event.modifiers() & Modifier.ShiftModifier
            and _is_whole(self.source)
        ):
            self._run()
        elif key == Key.Key_Up and line == 0:
            self._recall(-1)
        elif key == Key.Key_Down and line == self.blockCount() - 1:
            self._recall(1)
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        if (source := self.source.strip()) and self._runs.run_input(source):
            self._runs.log.heading(">>> " + source.replace("\n", "\n... "))
            self._history[-1:], self._at = [source, ""], len(self._history)
            self.clear()

    def _recall(self, step: int) -> None:
        if 0 <= self._at + step < len(self._history):
            if self._at == len(self._history) - 1:
                self._history[-1] = self.source
            self._at += step
            self.setPlainText(self._history[self._at])
            self.moveCursor(Move.End)

    def _fit(self, lines: int) -> None:
        self.setFixedHeight(min(lines, _MOST_LINES) * self.fontMetrics().lineSpacing() + 14)


def _is_whole(source: str) -> bool:
    """A block ends with an empty line. What cannot be compiled is run, to show why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return codeop.compile_command(source.lstrip().rstrip(" ")) is not None
    except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError):
        return True
