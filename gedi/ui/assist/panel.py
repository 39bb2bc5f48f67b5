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
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from gedi.assist.offer import Offer
from gedi.assist.table import READER
from gedi.errors import counted
from gedi.ui import theme
from gedi.ui.assist.desk import Desk
from gedi.ui.assist.detector_form import DetectorForm
from gedi.ui.assist.type_form import TypeForm
from gedi.ui.widgets import (
    button,
    check_box,
    closing_cross,
    column_of,
    heading,
    plain_label,
    row_of,
    slider,
)

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


_WIDTH = 38  # characters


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
        desk.teacher.changed.connect(self._show_learning)
        desk.collection.host.progressed.connect(self._show_progress)
        session = window.session
        for signal in (
            desk.changed,
            desk.stepper.changed,
            session.selection_changed,
            session.mode_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()
        self._show_learning()

    def sizeHint(self) -> QSize:
        height = self._cancel.maximumHeight() + 6 + self._column.heightForWidth(self.minimumWidth())
        return QSize(self.minimumWidth(), height + 6)

    def take_room(self) -> None:
        """As much as shows it whole, of the side that it shares with the pages."""
        docks = self._window.docks
        room, height = self._window.column.geometry().height(), self.sizeHint().height()
        docks.share({"Pages": max(room - height, 1), "Assist": height})

    def _lay_out(self) -> None:
        self._body, self._options = QWidget(), QWidget()
        column_of(self._options, *self._option_rows())
        self._options.setVisible(self.desk.choices.shows_options)
        rows = *self._running_rows(), *self._reviewing_rows()
        self._column = column_of(self._body, *rows, self._options, row_of(self.learning))
        self._column.setStretchFactor(self._options, 0)
        self._column.addStretch(1)
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(self._body)
        cross = closing_cross(self, "Close the Assist panel")
        top = row_of(heading("Assist"), self._progress, self._cancel)
        top.setStretch(1, 100)
        top.addStretch(1)
        top.addWidget(cross)
        column_of(self, top, scrolled)

    def _running_rows(self) -> list[QHBoxLayout]:
        self._run = self._action_button("Run in Selection", "detect")
        self._run.setFixedWidth(self._run.minimumWidth())
        return [row_of(self.form.detector, self._run, stretch=self.form.detector)]

    def _reviewing_rows(self) -> list[QHBoxLayout]:
        desk, session = self.desk, self._window.session
        review, stepper = desk.review, desk.stepper

        def decidable() -> object:
            return stepper.current is not None and session.editable

        self._least.setFixedWidth(self.fontMetrics().horizontalAdvance("100% "))
        ahead = _option("Run ahead", desk.choices.runs_ahead, desk.run_ahead)
        ahead.setToolTip("Run the detector on this page and the next two, as you go")
        return [
            row_of(self.status),
            row_of(QLabel("Confidence"), self.slider, self._least, stretch=self.slider),
            row_of(
                self._button("Accept", stepper.accept, decidable, "Enter"),
                self._button("Reject", stepper.reject, decidable, "Delete"),
                self._button("Skip", lambda: stepper.step(1), lambda: review.steps, "Tab"),
            ),
            row_of(
                self._action_button("Accept All", "accept_all"),
                self._action_button("Step Through", "step_through"),
                self._more_button(),
            ),
            row_of(ahead, self._options_button(), stretch=ahead),
        ]

    def _option_rows(self) -> list[QHBoxLayout]:
        desk, review = self.desk, self.desk.review
        learns = _option("Learn from done pages", desk.choices.learns, desk.teacher.choose_learning)
        return [
            row_of(self.form, margin=0),
            row_of(_option("Doubtful first", review.doubtful_first, review.set_doubtful_first)),
            row_of(learns),
            row_of(self.types, margin=0),
        ]

    def _more_button(self) -> QPushButton:
        menus, menu = self._window.menus, QMenu(self)
        menu.addActions([menus.actions[name] for name in ("restore_rejected", "discard_proposals")])
        menu.addSeparator()
        menu.addAction(menus.actions["tool_area"])
        menu.addMenu(menus.menu("Assist/All Pages"))
        menu.addMenu(menus.menu("Assist/Learning"))
        made = self._button("More", lambda: None, lambda: True)
        made.setMinimumWidth(made.minimumWidth() + 12)  # for its arrow
        made.setMenu(menu)
        return made

    def _options_button(self) -> QToolButton:
        def unfold(wanted: bool) -> None:
            self.desk.choices.choose_showing_options(wanted)
            self._options.setVisible(wanted)
            self._column.activate()
            self.take_room()

        made = QToolButton()
        made.setText("Options")
        made.setCheckable(True)
        made.setChecked(self.desk.choices.shows_options)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.toggled.connect(unfold)
        return made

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
        self._run.setText("Run in Selection" if self._window.session.selection else "Run on Page")
        self._least.setText(f"{desk.review.least:.0%}")
        self.status.setText(self._state)
        idle = not (desk.busy or desk.message or desk.review.offer is not None)
        self.status.setForegroundRole(theme.Role.PlaceholderText if idle else theme.Role.WindowText)

    def _show_learning(self) -> None:
        teacher, before = self.desk.teacher, self.sizeHint().height()
        self.learning.setText("Learning…" if teacher.host.busy else teacher.state)
        self.learning.setVisible(self.desk.choices.learns or teacher.has_model)
        if self.isVisible() and before <= self.height() < self.sizeHint().height():
            self.take_room()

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
        return "\n".join(filter(None, lines)) or "Run the detector to get proposals."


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


def _option(title: str, checked: bool, choose: Callable[[bool], object]) -> QCheckBox:
    box = check_box(title, checked)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.toggled.connect(choose)
    return box
