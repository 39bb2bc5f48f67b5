"""The palette of types: colour, keys, count and visibility."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from gedi.model.types import HOTKEYS, Origin, TypeSet
from gedi.ui import commands, theme
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.session import Session
from gedi.ui.widgets import draw_swatch

_EYE = 28  # the width of its column


def first_keys(types: TypeSet) -> dict[str, str]:
    """One key for each type that has any: its digit before its function key."""
    return {name: key for key, name in sorted(types.hotkeys.items(), reverse=True)}


class TypePalette(Rows):
    hotkey_chosen = Signal(str, str)  # type, key
    editing_wanted = Signal(str)

    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__("types", canvas, canvas.fontMetrics().height() + 6)
        self._session = session
        self.setMinimumWidth(30 * self.fontMetrics().horizontalAdvance("0"))
        self._names: list[str] = []
        self._keys: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        session.types.changed.connect(self._show_types)
        session.type_picked.connect(self._reveal_type)
        session.page_changed.connect(self._show_counts)
        session.edited.connect(self._show_counts)
        self._show_types()

    def sizeHint(self) -> QSize:
        return QSize(280, 13 * self.verticalHeader().defaultSectionSize())

    def text(self, row: int, column: int) -> str:
        return self._names[row]

    def tip(self, row: int, column: int) -> str:
        name = self._names[row]
        keys = sorted(key for key, own in self._session.types.all.hotkeys.items() if own == name)
        return f"{name} ({', '.join(keys)})" if keys else name

    def is_highlighted(self, row: int) -> bool:
        return self._names[row] == self._session.types.current.name

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        name, types = self._names[row], self._session.types
        shown = types.is_shown(name)
        eye = QRect(rect.right() - 16, rect.center().y() - 7, 16, 16)
        theme.icon("shown" if shown else "hidden", MUTED).paint(painter, eye)
        digit = self.fontMetrics().horizontalAdvance("0")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if key := self._keys.get(name):
            cap = QRectF(rect.x() + 0.5, rect.y() + 2.5, 4 * digit, rect.height() - 5)
            painter.setPen(self.palette().color(theme.Role.Mid))
            painter.setBrush(self.palette().alternateBase())
            painter.drawRoundedRect(cap, 3, 3)
            painter.setPen(self.palette().color(MUTED))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)
        rect = rect.adjusted(4 * digit + 8, 0, -_EYE, 0)
        draw_swatch(painter, rect, types[name].colour)
        number = f"{self._counts[name]:,}" if name in self._counts else ""
        label = rect.adjusted(18, 0, -(len(number) + 1) * digit, 0)
        self.write(painter, label, name or "(no type)", theme.Role.Text if shown else MUTED)
        self.write(painter, rect, number, align=RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, types = event.position().toPoint(), self._session.types
        if (row := self.rowAt(at.y())) >= 0 and event.button() == Qt.MouseButton.LeftButton:
            name = self._names[row]
            if at.x() >= self.viewport().width() - _EYE:
                types.set_shown([name], not types.is_shown(name))
            else:
                commands.choose_type(self._session, name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _offer_menu(self, at: QPoint) -> None:
        if (row := self.rowAt(at.y())) < 0:
            return
        name, session, menu = self._names[row], self._session, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def show_only() -> None:
            session.types.set_shown(self._names, False)
            session.types.set_shown([name], True)

        menu.addAction("Select Its Zones", lambda: commands.select_all(session, name))
        menu.addAction("Show Only This Type", show_only)
        menu.addAction("Show All Types", lambda: session.types.set_shown(self._names, True))
        menu.addSeparator()
        keys = menu.addMenu("Hotkey")
        for key in HOTKEYS:
            keys.addAction(key, lambda key=key: self.hotkey_chosen.emit(name, key))
        menu.addAction("Edit the Types…", lambda: self.editing_wanted.emit(name))
        menu.popup(self.viewport().mapToGlobal(at))

    def _show_types(self) -> None:
        types = self._session.types
        kinds = types.all.zone_types
        if not types.all.is_binding:  # with no config, the labels' own types matter most
            kinds.sort(key=lambda kind: kind.origin is Origin.DEFAULT)
        self._names = [kind.name for kind in kinds]
        self._keys = first_keys(types.all)
        self.set_count(len(self._names))

    def _reveal_type(self, name: str) -> None:
        if name in self._names:
            self.reveal(self._names.index(name))

    def _show_counts(self) -> None:
        if (counts := self._session.page.type_counts()) != self._counts:
            changed = {name for name, _ in counts.items() ^ self._counts.items()}
            self._counts = counts
            self.update_rows(row for row, name in enumerate(self._names) if name in changed)
