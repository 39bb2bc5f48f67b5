"""The Assist panel: the detector, where to run it, and what to do with its proposals."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QWidget,
)

from gedi.assist.found import READER
from gedi.assist.offer import Offer
from gedi.errors import counted
from gedi.ui import theme
from gedi.ui.assist.desk import Desk
from gedi.ui.assist.detector_form import DetectorForm
from gedi.ui.assist.type_form import TypeForm
from gedi.ui.widgets import button, check_box, closing_cross, column_of, plain_label, row_of, slider

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


_WIDTH, _LINES = 38, 36  # in characters


class AssistPanel(QWidget):
    def __init__(self, window: MainWindow, desk: Desk) -> None:
        super().__init__()
        self.desk, self._window = desk, window
        self._enabling: dict[QWidget, Callable[[], object]] = {}
        self.form, self.types = DetectorForm(desk), TypeForm(window.session, desk.review)
        self.status = plain_label()
        self.status.setWordWrap(True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(3 * self.fontMetrics().height())  # so the buttons stay put
        self._progress = QProgressBar(textVisible=False, maximum=0)
        self._progress.setFixedHeight(12)
        self._progress.setMinimumWidth(1)
        self._cancel = button("Cancel", desk.cancel)
        self._cancel.setFixedHeight(self.fontMetrics().height() + 4)
        self.slider = slider("Least confidence", 0, 100, round(100 * desk.review.least))
        self._least, self.learning = plain_label(), plain_label(role=theme.Role.PlaceholderText)
        self.learning.setWordWrap(True)
        self.setMinimumWidth(_WIDTH * self.fontMetrics().averageCharWidth())
        self._lay_out()
        self.slider.valueChanged.connect(lambda percent: desk.review.set_least(percent / 100))
        desk.collection.host.progressed.connect(self._show_progress)
        session = window.session
        for signal in (
            desk.changed,
            desk.stepper.changed,
            desk.teacher.changed,
            session.selection_changed,
            session.mode_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), _LINES * self.fontMetrics().height())

    def _lay_out(self) -> None:
        body = QWidget()
        rows = *self._running_rows(), *self._reviewing_rows(), *self._learning_rows()
        column_of(body, *rows).addStretch(1)
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(body)
        heading, cross = _heading("Assist"), closing_cross(self, "Close the Assist panel")
        column_of(self, row_of(heading, cross, stretch=heading), scrolled)

    def _running_rows(self) -> list[QHBoxLayout]:
        desk, window, session = self.desk, self._window, self._window.session
        collection = self._button("Collection", lambda: None, lambda: True)
        collection.setMenu(window.menus.menu("Assist/Collection"))
        page = self._button("Run on Page", desk.run, window.menus.actions["detect"].isEnabled)
        selection = self._button(
            "In Selection", window.menus.actions["detect"].trigger, lambda: session.selection
        )
        return [
            row_of(self.form, margin=0),
            row_of(page, selection),
            row_of(self._action_button("In an Area", "tool_area"), collection),
            row_of(_option("Run ahead on the next pages", desk.choices.runs_ahead, desk.run_ahead)),
        ]

    def _learning_rows(self) -> list[QHBoxLayout]:
        learns = _option(
            "Learn from done pages", self.desk.choices.learns, self.desk.teacher.choose_learning
        )
        more = self._button("More", lambda: None, lambda: True)
        more.setMenu(self._window.menus.menu("Assist/Learning"))
        return [row_of(learns, more, stretch=learns), row_of(self.learning)]

    def _reviewing_rows(self) -> list[QHBoxLayout]:
        review, stepper, session = self.desk.review, self.desk.stepper, self._window.session

        def decidable() -> object:
            return stepper.current is not None and session.editable

        self._least.setFixedWidth(self.fontMetrics().horizontalAdvance("100% "))
        heading = _heading("Proposals")
        heading.setMinimumHeight(self.fontMetrics().height() + 6)
        return [
            row_of(heading, self._progress, self._cancel, stretch=self._progress),
            row_of(self.status),
            row_of(QLabel("Confidence"), self.slider, self._least, stretch=self.slider),
            row_of(
                self._action_button("Accept All", "accept_all"),
                self._action_button("Step Through", "step_through"),
            ),
            row_of(
                self._button("Accept", stepper.accept, decidable, "Enter"),
                self._button("Reject", stepper.reject, decidable, "Delete"),
                self._button("Skip", lambda: stepper.step(1), lambda: review.steps, "Tab"),
            ),
            row_of(_option("Doubtful first", review.doubtful_first, review.set_doubtful_first)),
            row_of(self.types, margin=0),
            row_of(
                self._action_button("Restore Rejected", "restore_rejected"),
                self._action_button("Discard", "discard_proposals"),
            ),
        ]

    def _button(
        self, title: str, run: Callable[[], object], enabled: Callable[[], object], key: str = ""
    ) -> QPushButton:
        made = button(title, run)
        made.pressed.connect(self._window.canvas.setFocus)
        made.setToolTip(key)
        made.setMinimumWidth(self.fontMetrics().horizontalAdvance(title) + 16)
        self._enabling[made] = enabled
        return made

    def _action_button(self, title: str, name: str) -> QPushButton:
        action = self._window.menus.actions[name]
        made = self._button(title, action.trigger, action.isEnabled, action.toolTip())
        action.enabledChanged.connect(made.setEnabled)
        return made

    def _refresh(self) -> None:
        desk = self.desk
        for widget, enabled in self._enabling.items():
            widget.setEnabled(bool(enabled()))
        self._progress.setVisible(desk.busy)
        self._cancel.setVisible(desk.busy)
        if not desk.collection.host.busy:
            self._progress.setMaximum(0)
        self._least.setText(f"{desk.review.least:.0%}")
        self.status.setText(self._state)
        self.learning.setText("Learning…" if desk.teacher.host.busy else desk.teacher.state)
        idle = not (desk.busy or desk.message or desk.review.offer is not None)
        self.status.setForegroundRole(theme.Role.PlaceholderText if idle else theme.Role.WindowText)

    def _show_progress(self, done: int, total: int) -> None:
        self._progress.setMaximum(total)
        self._progress.setValue(done)

    @property
    def _state(self) -> str:
        desk, offer = self.desk, self.desk.review.offer
        lines = [f"{desk.collection.title}…" if desk.collection.host.busy else desk.message]
        if desk.page_runs.busy:
            lines.append("Detecting…")
        elif offer is not None:
            lines.append(_tally(offer, len(desk.review.steps)))
        return "\n".join(filter(None, lines)) or "Run a detector to get proposals."


def _tally(offer: Offer, steps: int) -> str:
    if not offer.proposals:
        unread = " Zones that have text are not read." * (offer.found.detector == READER)
        return f"The detector found nothing here.{unread}"
    offered = int(offer.open.sum())
    parts = f", with {counted(offered - steps, 'part')}" * (offered > steps)
    others = {
        "below the slider": offer.pending & ~offer.open,
        "on the page": offer.taken,
        "rejected": offer.rejected & ~offer.taken,
        "of types not proposed": offer.omitted & ~offer.rejected & ~offer.taken,
    }
    rest = ", ".join(f"{n:,} {why}" for why, some in others.items() if (n := int(some.sum())))
    headline = f"{steps:,} to review{parts}." if steps else "None to review."
    return f"{headline}\n{rest}." if rest else headline


def _heading(title: str) -> QLabel:
    label = QLabel(title)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


def _option(title: str, checked: bool, choose: Callable[[bool], object]) -> QCheckBox:
    box = check_box(title, checked)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.toggled.connect(choose)
    return box
