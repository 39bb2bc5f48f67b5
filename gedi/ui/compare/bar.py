"""The strip above the page: the controls, and the legend, which is also the filter."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gedi.eval import outcomes
from gedi.ui import theme
from gedi.ui.compare.comparison import Comparison
from gedi.ui.widgets import check_box, cross_button, tip

_BUTTONS = {
    "next_error": "Next Error",
    "side_by_side": "Side by Side",
    "edit_truth": "Edit Truth",
    "adopt": "Adopt",
}


class Controls(QWidget):
    def __init__(self, comparison: Comparison, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._comparison = comparison
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setRange(1, 100)
        self.threshold.setPageStep(5)
        self.threshold.setAccessibleName("Threshold")
        self.threshold.setMinimumWidth(60)
        self.threshold.setMaximumWidth(220)
        self._value = QLabel()
        self._value.setFixedWidth(self.fontMetrics().horizontalAdvance("Threshold 0.000 "))
        self.types = QComboBox(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon,
            minimumContentsLength=8,
        )
        self.types.setAccessibleName("Type")
        self.types.addItem("All types")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 4, 0)
        row.addWidget(self._value)
        row.addWidget(self.threshold, 3)
        row.addStretch()
        for name, title in _BUTTONS.items():
            action, button = actions[name], QToolButton()
            action.setIconText(title)
            button.setDefaultAction(action)
            row.addWidget(button)
        leave = cross_button("Leave the compare view")
        leave.clicked.connect(actions["compare"].trigger)
        row.addWidget(leave)
        _keep_focus_on_page(self)
        self.threshold.valueChanged.connect(lambda value: comparison.control(threshold=value / 100))
        self.types.activated.connect(self._choose_type)
        comparison.judged.connect(self.refresh)

    def refresh(self) -> None:
        comparison = self._comparison
        self._value.setText(f"Threshold {comparison.rules.threshold:.3g}")
        with QSignalBlocker(self.threshold):
            self.threshold.setValue(round(100 * comparison.rules.threshold))
        self.types.setVisible(not comparison.rules.untyped)
        if self.types.count() != 1 + len(comparison.numbers):
            self.types.clear()
            self.types.addItem("All types")
            for name in sorted(comparison.numbers, key=str.casefold):
                self.types.addItem(name, comparison.numbers[name])
            self.types.view().setMinimumWidth(self.types.view().sizeHintForColumn(0) + 24)
        self.types.setCurrentIndex(max(0, self.types.findData(comparison.sieve.type)))

    def _choose_type(self) -> None:
        self._comparison.control(
            sieve=self._comparison.sieve._replace(type=self.types.currentData())
        )


class Legend(QWidget):
    def __init__(self, comparison: Comparison, types: QWidget) -> None:
        """`types` is the filter by type, which stands under that by outcome."""
        super().__init__()
        self._comparison = comparison
        self.boxes = [check_box(name, True) for name in outcomes.NAMES[: outcomes.IGNORED]]
        upper, lower = QHBoxLayout(), QHBoxLayout()
        for box, colour, meaning in zip(
            self.boxes, outcomes.COLOURS, outcomes.MEANINGS, strict=False
        ):
            (swatch := QPixmap(12, 12)).fill(QColor(colour))
            box.setIcon(QIcon(swatch))
            box.setToolTip(tip(meaning.capitalize()))
            box.clicked.connect(self._filter)
            upper.addWidget(box)
        upper.addStretch()
        self._key = QLabel(textFormat=Qt.TextFormat.RichText)
        self._key.setForegroundRole(theme.Role.PlaceholderText)
        lower.addWidget(self._key, 1)
        lower.addWidget(types)
        column = QVBoxLayout(self)
        column.setSizeConstraint(
            QLayout.SizeConstraint.SetNoConstraint
        )  # it must not widen the window
        column.setContentsMargins(8, 2, 4, 3)
        column.setSpacing(1)
        column.addLayout(upper)
        column.addLayout(lower)
        self.setMinimumWidth(1)
        _keep_focus_on_page(self)
        comparison.judged.connect(self._count)

    def describe(self, side_by_side: bool, tinted: bool) -> None:
        inks = zip(outcomes.INKS, outcomes.INK_COLOURS, strict=True)
        keys = " &nbsp;".join(
            f'<span style="color:{c}">■</span> {name.lower()}' for name, c in inks
        )
        sides = "Truth left, result right." if side_by_side else "Truth solid, result dashed."
        self._key.setText(sides + f" &nbsp; Ink: {keys}" * tinted)

    def _count(self) -> None:
        findings = self._comparison.findings
        if findings is not None or not self._comparison.busy:
            for outcome, box in enumerate(self.boxes):
                count = f" {findings.verdict.counts[outcome]:,}" if findings is not None else ""
                box.setText(outcomes.NAMES[outcome] + count)

    def _filter(self) -> None:
        wanted = frozenset(outcome for outcome, box in enumerate(self.boxes) if box.isChecked())
        self._comparison.control(sieve=self._comparison.sieve._replace(outcomes=wanted))


def _keep_focus_on_page(bar: QWidget) -> None:
    for child in bar.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
