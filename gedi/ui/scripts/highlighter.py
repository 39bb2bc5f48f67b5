"""Colours Python. The whole text is lexed, since a string can span lines."""

from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument

from gedi.ui import theme

_COLOURS: tuple[tuple[Any, tuple[str, str]], ...] = (  # light, dark
    (Comment, ("#6e7781", "#8b949e")),
    (String, ("#0a7d38", "#7ee787")),
    (Number, ("#0550ae", "#79c0ff")),
    (Keyword, ("#cf222e", "#ff7b72")),
    (Operator.Word, ("#cf222e", "#ff7b72")),
    (Name.Function, ("#8250df", "#d2a8ff")),
    (Name.Class, ("#8250df", "#d2a8ff")),
    (Name.Builtin, ("#0550ae", "#79c0ff")),
)
_LONGEST = 200_000  # characters
_PAUSE_MS = 60

_Span = tuple[int, int, str]  # start and length in UTF-16, as Qt counts; and the colour


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.is_python = True
        self._lexer, self._lines = PythonLexer(), list[list[_Span]]()
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.refresh)
        document.contentsChange.connect(self._refresh_soon)

    def refresh(self) -> None:
        document, old = self.document(), self._lines
        assert document
        text = document.toRawText().replace("\u2029", "\n")
        self._lines = self._spans(text) if self.is_python and len(text) < _LONGEST else []
        if len(old) != len(self._lines):
            self.rehighlight()
        else:
            for number in (n for n, spans in enumerate(self._lines) if spans != old[n]):
                self.rehighlightBlock(document.findBlockByNumber(number))
        self._pause.stop()

    def highlightBlock(self, text: str) -> None:
        number = self.currentBlock().blockNumber()
        for start, length, colour in self._lines[number] if number < len(self._lines) else ():
            self.setFormat(start, length, QColor(colour))

    def _refresh_soon(self) -> None:
        """A long script waits for a pause in the typing."""
        self._pause.start(0 if len(self._lines) < 150 else len(self._lines) // 2 + _PAUSE_MS)

    def _spans(self, text: str) -> list[list[_Span]]:
        dark = theme.colour(theme.Role.Base).lightness() < 128
        lines, at = [list[_Span]()], 0
        for _, token, value in self._lexer.get_tokens_unprocessed(text + "\n"):
            colour = next((colours[dark] for kind, colours in _COLOURS if token in kind), None)
            for number, piece in enumerate(value.split("\n")):
                if number:
                    lines.append([])
                    at = 0
                length = len(piece.encode("utf-16-le", "surrogatepass")) // 2
                if colour:
                    lines[-1].append((at, length, colour))
                at += length
        return lines
