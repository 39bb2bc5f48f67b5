"""Text fields for Python: colours and indenting, and for a whole script line numbers."""

import re

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

from gedi.ui import theme
from gedi.ui.keys import ENTER
from gedi.ui.scripts.highlighter import Highlighter

Key, Modifier, Move = Qt.Key, Qt.KeyboardModifier, QTextCursor.MoveOperation
_INDENT = "    "


class CodeView(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name.capitalize())
        self.setFrameShape(QFrame.Shape.NoFrame)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)

    def event(self, event: QEvent) -> bool:
        """No plain key, such as F2 or PageDown, reaches the page from here."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = not event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier)
            if plain:
                event.accept()
                return True
        return super().event(event)


class CodeField(CodeView):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.highlighter = Highlighter(self.document())
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(_INDENT))

    @property
    def source(self) -> str:
        """toPlainText would turn no-break spaces into others."""
        return self.document().toRawText().replace("\u2029", "\n")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.highlighter.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if key in ENTER:
            indent = before[: len(before) - len(before.lstrip())]
            self.insertPlainText("\n" + indent + _INDENT * before.rstrip().endswith(":"))
            self.ensureCursorVisible()
        elif key == Key.Key_Tab and not cursor.hasSelection():
            self.insertPlainText(_INDENT[len(before) % len(_INDENT) :])
        elif key in (Key.Key_Tab, Key.Key_Backtab):
            self._shift(key == Key.Key_Tab and not event.modifiers() & Modifier.ShiftModifier)
        elif (
            key == Key.Key_Backspace
            and re.fullmatch(f"({_INDENT})+", before)
            and not cursor.hasSelection()
        ):
            self._shift(inwards=False)
        else:
            super().keyPressEvent(event)

    def _shift(self, inwards: bool) -> None:
        cursor, document = self.textCursor(), self.document()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        first, last = (document.findBlock(at).blockNumber() for at in (start, max(start, end - 1)))
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            line, spaces = QTextCursor(block), len(block.text()) - len(block.text().lstrip(" "))
            if not inwards:
                line.movePosition(
                    Move.Right, QTextCursor.MoveMode.KeepAnchor, min(spaces, len(_INDENT))
                )
            line.insertText(_INDENT * inwards)
        cursor.endEditBlock()


class ScriptEditor(CodeField):
    focused = Signal()

    def __init__(self) -> None:
        super().__init__("script")
        self._margin = _Margin(self)
        self._margin_width = self.fontMetrics().horizontalAdvance("0000") + 6
        self.setViewportMargins(self._margin_width, 0, 0, 0)
        self.updateRequest.connect(lambda *_: self._margin.update())

    def mark(self, line: int | None) -> None:
        """Show the line that failed."""
        marks = []
        if line and (block := self.document().findBlockByNumber(line - 1)).isValid():
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(theme.faded(theme.DANGER, 50))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self.setTextCursor(mark.cursor)
        self.setExtraSelections(marks)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused.emit()
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._margin.setGeometry(0, 0, self._margin_width, self.height())


class _Margin(QWidget):
    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, block = self._editor, self._editor.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(theme.Role.AlternateBase))
            painter.setPen(theme.colour(theme.Role.PlaceholderText))
            painter.setFont(editor.font())
            while block.isValid():
                line = editor.blockBoundingGeometry(block).translated(editor.contentOffset())
                if line.top() > self.height():
                    break
                rect = QRect(0, round(line.top()), self.width() - 6, self.height())
                painter.drawText(rect, Qt.AlignmentFlag.AlignRight, str(block.blockNumber() + 1))
                block = block.next()
