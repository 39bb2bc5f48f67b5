"""Asks what to score: the level, ink or area, and what each type counts as."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QScrollArea,
    QWidget,
)

from gedi.eval.rules import LEVEL_TITLES, Rules
from gedi.ui.widgets import check_box

SCORE, LEAVE_OUT, IGNORE = range(3)


class RulesDialog(QDialog):
    def __init__(
        self, parent: QWidget, rules: Rules, types: Iterable[str], use: Callable[[Rules], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("What to Score")
        self._rules = rules
        self.level = QComboBox()
        for name, title in {"": "as the files suggest", **LEVEL_TITLES}.items():
            self.level.addItem(title.capitalize(), name)
        self.level.setCurrentIndex(self.level.findData(rules.level))
        self.area = check_box("Count all pixels, and not only ink", rules.area)
        self.untyped = check_box("Take all zones to be of one type", rules.untyped)
        names = sorted(
            {*types, *rules.named, *rules.types, *rules.mapping.values()}, key=str.casefold
        )
        self.choices = {name: self._choice(name, names) for name in names}
        listed = QFormLayout(inner := QWidget())
        for name, choice in self.choices.items():
            listed.addRow(QLabel(name, textFormat=Qt.TextFormat.PlainText), choice)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(inner)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("Level", self.level)
        for widget in (self.area, self.untyped, scroller, buttons):
            form.addRow(widget)
        self.resize(480, 460)
        self.accepted.connect(lambda: use(self._chosen()))

    def _choice(self, name: str, names: list[str]) -> QComboBox:
        rules, choice = self._rules, QComboBox()
        choice.addItems(["Score", "Leave out", "Don't care"])
        for other in (other for other in names if other != name):
            choice.addItem(f"In results, means {other}", other)
        if rules.mapping.get(name, name) != name:
            choice.setCurrentIndex(choice.findData(rules.mapping[name]))
        elif name in rules.ignore:
            choice.setCurrentIndex(IGNORE)
        elif not rules.wants(name):
            choice.setCurrentIndex(LEAVE_OUT)
        return choice

    def _chosen(self) -> Rules:
        picked = {name: choice.currentIndex() for name, choice in self.choices.items()}
        left_out = frozenset(name for name, index in picked.items() if index == LEAVE_OUT)
        # The list may lack types of other pages, and those must stay as they are.
        only = frozenset(name for name in picked if picked[name] == SCORE and self._rules.types)
        return replace(
            self._rules,
            level=self.level.currentData(),
            area=self.area.isChecked(),
            untyped=self.untyped.isChecked(),
            types=only,
            without=frozenset() if only else left_out,
            ignore=frozenset(name for name, index in picked.items() if index == IGNORE),
            mapping={
                n: c.currentData() for n, c in self.choices.items() if c.currentIndex() > IGNORE
            },
        )
