"""The table of a page's pairs and left-over zones, with the differences between their texts."""

import html

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QStaticText
from PySide6.QtWidgets import QFrame, QTextBrowser, QVBoxLayout, QWidget

from gedi.eval.outcomes import COLOURS
from gedi.eval.text_errors import errors, excerpt, marked_up
from gedi.ui import theme
from gedi.ui.compare.comparison import Comparison
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.widgets import draw_swatch

OUTCOME, SCORE, WHAT = range(3)
_LONGEST = 3000  # characters that are compared for show


class PairsPanel(QWidget):
    def __init__(self, comparison: Comparison, canvas: QWidget) -> None:
        super().__init__()
        self._comparison = comparison
        self.table = PairTable(comparison, canvas)
        self.details = QTextBrowser()
        self.details.setFrameShape(QFrame.Shape.NoFrame)
        self.details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.details.setAccessibleName("The zones in focus")
        self.details.setFixedHeight(
            (7 if self.screen().availableSize().height() > 850 else 4) * self.fontMetrics().height()
            + 10
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        column.addWidget(self.table)
        column.addWidget(self.details)
        self.details.setPlaceholderText("Click a row or a zone to see its truth and its result.")
        self._shown = ""
        for signal in (comparison.judged, comparison.focus_changed):
            signal.connect(self._describe)

    def sizeHint(self) -> QSize:
        return QSize(370, 460)

    def _describe(self) -> None:
        page, spot, lines = self._comparison.page, self._comparison.spot, []
        if page and spot:
            sides = (page.truth, spot.truth), (page.result, spot.result)
            texts = [
                " ".join(map(side.text, side.in_order(keys)))[:_LONGEST] for side, keys in sides
            ]
            shown = marked_up(*texts) if all(texts) else tuple(map(html.escape, texts))
            muted = theme.colour(MUTED).name()
            for title, (side, keys), text in zip(("Truth", "Result"), sides, shown, strict=True):
                names = ", ".join(dict.fromkeys(side.zones[key].type for key in keys)) or "none"
                count = f" ({len(keys)} zones)" * (len(keys) > 1)
                lines.append(
                    f'<div style="color:{muted}">{title}: {html.escape(names)}{count}</div>'
                )
                lines += [f'<div style="white-space:pre-wrap">{text}</div>'] * bool(text)
        if (described := "".join(lines)) != self._shown:
            self._shown = described
            self.details.setHtml(described)


class PairTable(Rows):
    chosen = Signal(int)

    def __init__(self, comparison: Comparison, canvas: QWidget) -> None:
        super().__init__(
            "pairs", canvas, canvas.fontMetrics().height() + 5, ("Outcome", "Score", "Type or text")
        )
        self._comparison = comparison
        self._marked: dict[tuple[str, str], QStaticText] = {}
        header, advance = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.resizeSection(OUTCOME, advance("MISSED, split in 00") + 26)
        header.resizeSection(SCORE, advance("Score") + 14)
        self.pressed.connect(lambda index: self.chosen.emit(index.row()))
        comparison.judged.connect(lambda: self.set_count(len(comparison.findings or ())))
        comparison.scored.connect(self._start_page)
        comparison.focus_changed.connect(self._follow_focus)

    def text(self, row: int, column: int) -> str:
        page, findings = self._comparison.page, self._comparison.findings
        assert page and findings
        if column != WHAT:
            return findings.title(row) if column == OUTCOME else findings.score(row)
        truth, result = findings.keys(row)
        sides = [
            (side, key)
            for side, key in ((page.truth, truth), (page.result, result))
            if key is not None
        ]
        if self._comparison.rules.untyped:
            types = [sides[0][0].zones[sides[0][1]].type]
        else:
            types = list(dict.fromkeys(side.types[key] for side, key in sides))
        text = " ".join(sides[0][0].text(sides[0][1])[:200].split())
        return text if text and len(types) == 1 else " as ".join(types)

    def is_highlighted(self, row: int) -> bool:
        return row == self._comparison.focus

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        assert self._comparison.findings
        text = self.text(row, column)
        if column == OUTCOME:
            draw_swatch(painter, rect, COLOURS[self._comparison.findings.outcome(row)])
            self.write(painter, rect.adjusted(17, 0, 6, 0), text)
        elif column == SCORE:
            self.write(painter, rect, text, MUTED, RIGHT)
        elif marked := self._difference(row):
            painter.save()
            painter.setClipRect(rect)
            painter.setPen(theme.colour(theme.Role.Text))
            painter.drawStaticText(rect.x(), rect.y() + 2, marked)
            painter.restore()
        else:
            self.write(painter, rect, text)

    def _difference(self, row: int) -> QStaticText | None:
        """The number of errors and the first of them, if a pair of one type differs in its text."""
        page, findings = self._comparison.page, self._comparison.findings
        assert page and findings
        truth, result = findings.keys(row)
        if truth is None or result is None or page.truth.types[truth] != page.result.types[result]:
            return None
        texts = page.truth.text(truth)[:_LONGEST], page.result.text(result)[:_LONGEST]
        if texts not in self._marked and all(texts) and (wrong := errors(*texts)[1]):
            marked = f'<nobr style="white-space:pre"><b>{wrong} ≠</b> {excerpt(*texts)}</nobr>'
            self._marked[texts] = QStaticText(marked)
        return self._marked.get(texts)

    def _start_page(self) -> None:
        self._marked.clear()
        self.scrollToTop()

    def _follow_focus(self) -> None:
        if self._comparison.focus is not None:
            self.reveal(self._comparison.focus)
        self.viewport().update()
