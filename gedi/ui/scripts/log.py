"""What scripts have printed, and what became of them. It is kept with no panel too."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from gedi.ui import theme

_MOST_LINES, _LONGEST = 5000, 1000


class Log(QObject):
    grew = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = QTextDocument(self, undoRedoEnabled=False, maximumBlockCount=_MOST_LINES)
        self.document.setDocumentLayout(QPlainTextDocumentLayout(self.document))

    def printed(self, text: str) -> None:
        self._add(text, QTextCharFormat())

    def note(self, text: str) -> None:
        self._add_lines(text, QTextCharFormat())

    def heading(self, text: str) -> None:
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.Bold)
        self._add_lines(text, style)

    def error(self, text: str) -> None:
        style = QTextCharFormat()
        style.setForeground(theme.DANGER)
        self._add_lines(text, style)

    def _add_lines(self, text: str, style: QTextCharFormat) -> None:
        self._add("\n" * bool(self.document.lastBlock().text()) + text.rstrip("\n"), style)
        self._add("\n", QTextCharFormat())

    def _add(self, text: str, style: QTextCharFormat) -> None:
        """Qt lays a line out whole, so a very long one is broken up."""
        lines = text.split("\n")[-_MOST_LINES:]
        pieces = (
            line[at : at + _LONGEST] for line in lines for at in range(0, len(line) or 1, _LONGEST)
        )
        cursor = QTextCursor(self.document)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText("\n" * (cursor.positionInBlock() > _LONGEST) + "\n".join(pieces), style)
        self.grew.emit()
