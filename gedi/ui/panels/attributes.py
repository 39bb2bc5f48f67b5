"""Edits the attributes of the selected zones, or of the page when none is selected."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import counted
from gedi.model.page import IDENTITY, VIEW_TURN
from gedi.model.shapes import Box, OrientedBox, Polygon
from gedi.model.types import PAGE_TYPE, AttributeSpec
from gedi.model.zone import COMMENT, RESERVED, TEXT, Attributes, Zone
from gedi.ui import commands
from gedi.ui.panels.fields import Field, TextInput
from gedi.ui.panels.rows import MUTED
from gedi.ui.session import Session
from gedi.ui.widgets import cross_button, tip

_OURS_ON_PAGES = IDENTITY | {VIEW_TURN}
_MOST_FIELDS = 100


class Row(NamedTuple):
    spec: AttributeSpec
    multi_line: bool
    configured: bool


class AttributePanel(QScrollArea):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fields: dict[str, Field] = {}
        self._session, self._canvas = session, canvas
        self._rows: list[Row] = []
        self._offered: object = None  # the zones or page for which a comment was asked
        self.summary = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.summary.setForegroundRole(MUTED)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._form = QWidget()
        self.adder = QLineEdit(placeholderText="Add an attribute by name")
        self.adder.setObjectName("add attribute")
        self.adder.returnPressed.connect(self._add)
        self._layout = QVBoxLayout(body := QWidget())
        self._layout.setContentsMargins(6, 0, 6, 6)
        for widget in (self.summary, self._form, self.adder):
            self._layout.addWidget(widget)
        self._layout.addStretch()
        self.setWidget(body)
        session.typing_ends.connect(self._flush)
        for signal in (session.page_changed, session.selection_changed, session.edited):
            signal.connect(self._show)
        session.types.changed.connect(self._show)
        session.mode_changed.connect(self._show)

    def sizeHint(self) -> QSize:
        return QSize(280, 230)

    def start_typing(self, name: str = TEXT) -> None:
        if name == COMMENT:  # it has a field before it has a value
            self._offered = self._session.page, self._session.selection
            self._show()
        field = self.fields.get(name) or next(iter(self.fields.values()), None)
        widget = field.widget if field else self.adder
        widget.setFocus()
        self.ensureWidgetVisible(widget)
        if isinstance(widget, TextInput):
            widget.moveCursor(widget.textCursor().MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.adder.clear()
            self._canvas.setFocus()
        else:
            event.ignore()

    def _flush(self) -> None:
        for field in list(self.fields.values()):
            field.flush()

    def _show(self) -> None:
        session, page = self._session, self._session.page
        zones = [page[key] for key in session.selection]
        holders = [zone.attributes for zone in zones] or [page.attributes]
        names = sorted({zone.type for zone in zones}) or [PAGE_TYPE]
        specs = {spec.name: spec for name in names for spec in session.types[name].attributes}
        ours = RESERVED if zones else _OURS_ON_PAGES
        present = {name: None for holder in holders for name in holder}
        present |= {COMMENT: None} if self._offered == (page, session.selection) else {}
        listed = [name for name in {**specs, **present} if name not in ours][:_MOST_FIELDS]
        values = {name: _common(holders, name) for name in listed}
        rows = [
            Row(
                specs.get(n) or AttributeSpec(n),
                n in (TEXT, COMMENT) or "\n" in (value or ""),
                n in specs,
            )
            for n, value in values.items()
        ]
        if rows != self._rows:
            self._build(rows)
        for name, value in values.items():
            self.fields[name].show(value)
            self.fields[name].widget.setReadOnly(not session.editable)
        self.summary.setText(_describe(zones) if zones else "Page · {} × {}".format(*session.size))
        self.adder.setEnabled(session.editable)

    def _build(self, rows: list[Row]) -> None:
        """Only when other attributes are to be shown: new widgets cost milliseconds."""
        had_focus = self._form.isAncestorOf(self.window().focusWidget())
        old, self._form, self._rows, self.fields = self._form, QWidget(), rows, {}
        grid = QGridLayout(self._form)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setColumnStretch(1, 1)
        for line, (spec, multi_line, configured) in enumerate(rows):
            field = Field(spec, multi_line, partial(self._set, spec.name), self._canvas.setFocus)
            self.fields[spec.name] = field
            label = QLabel(spec.name, textFormat=Qt.TextFormat.PlainText)
            label.setMaximumWidth(110)
            keys = [f"{digit}: {value}" for digit, value in sorted(spec.value_keys.items())]
            label.setToolTip(tip("\n".join([spec.name, *keys])))
            grid.addWidget(label, line, 0)
            grid.addWidget(field.widget, line, 1, 1, 1 + configured)
            if not configured:
                remove = cross_button("Remove this attribute")
                remove.clicked.connect(partial(self._set, spec.name, None))
                grid.addWidget(remove, line, 2)
        self._layout.replaceWidget(old, self._form)
        self._form.show()
        if had_focus:
            self._canvas.setFocus()
        old.hide()
        old.deleteLater()

    def _set(self, name: str, value: str | None) -> None:
        session = self._session
        if name == COMMENT and not value:
            value = self._offered = None
        label = f"{'Remove' if value is None else 'Set'} {name}"
        commands.set_typed(session, session.selection, name, value, label)
        self._show()  # in case it was refused

    def _add(self) -> None:
        name = self.adder.text().strip()
        if name == COMMENT:
            self.start_typing(name)
        elif name and name not in self.fields:
            self._set(name, "")
        if name in self.fields:
            self.adder.clear()
            self.start_typing(name)
        elif not name:
            self._canvas.setFocus()


def _common(holders: list[Attributes], name: str) -> str | None:
    first = holders[0].get(name, "")
    return first if all(holder.get(name, "") == first for holder in holders) else None


def _describe(zones: list[Zone]) -> str:
    if len(zones) > 1:
        return f"{len(zones):,} zones"
    shape = zones[0].shape
    if isinstance(shape, Box):
        about = f"{shape.width:g} × {shape.height:g} at {shape.x:g}, {shape.y:g}"
    elif isinstance(shape, OrientedBox):
        about = f"{shape.width:g} × {shape.height:g}, turned {shape.angle:.1f}°"
    elif isinstance(shape, Polygon):
        about = f"{len(shape.outline):,} vertices"
    else:
        about = counted(shape.runs.area, "pixel")
    return " · ".join(filter(None, [zones[0].type, zones[0].id and f"id {zones[0].id}", about]))
