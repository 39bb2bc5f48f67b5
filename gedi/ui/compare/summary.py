"""The collection's figures, the choice among several results, and what was odd in the input."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import counted
from gedi.eval.differences import differences
from gedi.eval.figures import Figures
from gedi.eval.output import tables
from gedi.eval.rules import LEVEL_TITLES
from gedi.ui import theme
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.ranking import Ranking
from gedi.ui.widgets import tip

_RATES = ("precision", "recall", "f1", "typed_f1")


class Summary(QWidget):
    def __init__(self, comparison: Comparison, ranking: Ranking) -> None:
        super().__init__()
        self._comparison, self._ranking = comparison, ranking
        paths = comparison.partners.paths[1:]
        distinct = len({path.name for path in paths}) == len(paths)
        self._names = [path.name if distinct and path.name else str(path) for path in paths]
        self.results = QComboBox(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.results.setAccessibleName("Result")
        self.results.addItems(self._names)
        self.figures, self.versus = (
            QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True) for _ in range(2)
        )
        self.notes = QPushButton()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 4)
        for widget in (self.results, self.figures, self.versus, self.notes):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            widget.setMinimumWidth(1)
            column.addWidget(widget)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.versus.setVisible(len(paths) > 1)
        self._rest = QTimer(self, singleShot=True, interval=250)  # these take more than a frame
        self._rest.timeout.connect(self._show_rest)
        self.results.activated.connect(lambda at: comparison.control(result=at))
        self.notes.clicked.connect(self._list_notes)
        self.notes.hide()
        ranking.changed.connect(self._show_figures)
        self._show_figures()

    def _show_figures(self) -> None:
        comparison, ranking, scope = self._comparison, self._ranking, self._comparison.scope
        total = ranking.standings.total if ranking.standings else None
        state = "Preparing…"
        if scope:
            ground = "area" if scope.rules.area else "ink"
            what = f"{LEVEL_TITLES[scope.level].capitalize()} on {ground}"
            done = f"{ranking.documents_done / len(comparison.partners.indexes):.0%} scored…"
            state = f"{what}, {counted(len(ranking.order), 'page') if ranking.complete else done}"
            self.figures.setToolTip(tip("\n".join([*comparison.partners.lines, *scope.lines])))
        rates = _RATES[:-1] if comparison.rules.untyped else _RATES
        cells = ((tables.TITLES[n], tables.shown(n, total and total.rate(n))) for n in rates)
        rows = "".join(
            f"<tr><td>{title}<td align=right><b>{rate}</b></tr>" for title, rate in cells
        )
        muted = theme.colour(theme.Role.PlaceholderText).name()
        self.figures.setText(
            f'<div style="color:{muted}">{state}</div><table width="100%">{rows}</table>'
        )
        self._rest.start()

    def _show_rest(self) -> None:
        remarks = self._ranking.remarks
        failures = remarks.failures
        self.notes.setText(
            f"{counted(failures, 'fault')} in the input…"
            if failures
            else f"{counted(len(remarks), 'note')} on the input…"
        )
        self.notes.setVisible(bool(remarks))
        self.versus.setText(
            self._against_the_first() if len(self._names) > 1 and self._ranking.complete else ""
        )

    def _against_the_first(self) -> str:
        runs = []
        for at in range(len(self._names)):
            if not (standings := self._ranking.standings_of(at)):
                return ""
            pages = zip(standings.entries, standings.counts.tolist(), strict=True)
            runs.append({entry.id: Figures(*counts) for entry, counts in pages})
        lines = [f"F against {escape(self._names[0])}:"]
        for row in differences(self._names, runs, ["f1"]):
            points, interval, real = tables.difference_cells(row)
            verdict = "real" if row["real"] else real
            lines.append(
                f"{escape(row['result'])} <b>{points}</b>, {verdict}"
                + f" ({interval})" * bool(row["interval"])
            )
        return "<br>".join(lines)

    def _list_notes(self) -> None:
        notices = list(tables.notices({"remarks": self._ranking.remarks.as_json()}))
        box = QMessageBox(QMessageBox.Icon.Information, "The Input", "", parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText("\n".join(f"{notice.text}." for notice in notices))
        box.setDetailedText("\n\n".join("\n".join([f"{n.text}:", *n.items]) for n in notices))
        box.open()
