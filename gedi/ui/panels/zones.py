"""A page's zones, as a tree where they nest. Dragging rows changes the reading order."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from gedi.model import ordering
from gedi.model.draft import Draft
from gedi.model.page import Keys
from gedi.model.zone import TEXT, Key
from gedi.ui import theme
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.panels.rows import MUTED, Rows
from gedi.ui.session import Session
from gedi.ui.widgets import draw_swatch

Modifier = Qt.KeyboardModifier
ORDER, TYPE, CONTENTS = range(3)
_INDENT = 12
_FEW = 12  # rows, up to which only those are repainted


class ZoneTable(Rows):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(
            "zones", canvas, canvas.fontMetrics().height() + 5, ("No.", "Type", "Text")
        )
        self.keys: Keys = np.zeros(0, np.intp)
        self._session, self._canvas = session, canvas
        self.depths: Keys = np.zeros(0, np.intp)  # of each row
        self._folded: set[Key] = set()
        self._indented = False
        self._listed: object = None  # the tree that the rows were made from
        self._highlighted: frozenset[Key] = frozenset()
        self._anchor: Key | None = None  # where a Shift+click range starts
        self._pressed: tuple[QPoint, Key] | None = None
        self._pointer: QPoint | None = None  # while dragging
        self._edge_scroll = QTimer(self, interval=50)
        self._edge_scroll.timeout.connect(self._scroll_towards_pointer)
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.resizeSection(ORDER, 6 * digit)
        header.resizeSection(TYPE, 20 * digit)
        header.resizeSection(CONTENTS, digit)  # it stretches from there
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(ORDER, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._list_zones)
        session.page_changed.connect(self._folded.clear)
        for signal in (session.page_changed, session.types.look_changed):
            signal.connect(self._list_zones)
        session.edited.connect(self._follow_edit)
        session.page_changed.connect(self.scrollToTop)
        session.selection_changed.connect(self._follow_selection)

    def sizeHint(self) -> QSize:
        return QSize(280, 240)

    def text(self, row: int, column: int) -> str:
        page, key = self._session.page, int(self.keys[row])
        if column == ORDER:
            return page.order.label(key)
        return page[key].type if column == TYPE else page[key].attributes.get(TEXT, "")

    def is_highlighted(self, row: int) -> bool:
        return int(self.keys[row]) in self._session.selection

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        text = self.text(row, column)
        if column == TYPE:
            if self._indented:
                rect = rect.adjusted(self._indent(row), 0, 0, 0)
                self._draw_fold(painter, rect, int(self.keys[row]))
            draw_swatch(painter, rect, self._session.types[text].colour)
            self.write(painter, rect.adjusted(17, 0, 0, 0), text)
        elif column == ORDER:
            self.write(painter, rect.adjusted(0, 0, 6, 0), text, MUTED)
        elif text:
            self.write(painter, rect, " ".join(text[:120].split()))
        elif members := self._session.page[int(self.keys[row])].member_ids:
            self.write(painter, rect, f"group of {len(members):,}", MUTED)
        else:
            _, _, width, height = self._session.page[int(self.keys[row])].shape.bounds
            self.write(painter, rect, f"{width:.0f} × {height:.0f}", MUTED)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pointer is not None and self.count:
            row, after = self._drop_place(self._pointer)
            y = self.rowViewportPosition(row) + after * self.rowHeight(row)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(0, y - 1), self.width(), 2, theme.colour(theme.Role.Accent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, session = event.position().toPoint(), self._session
        if (row := self.rowAt(at.y())) < 0:
            session.select(())
            return
        key = int(self.keys[row])
        if self._is_on_fold(at, row):
            self._folded ^= {key}
            self._list_zones()
            return
        anchor = np.flatnonzero(self.keys == self._anchor)
        if event.modifiers() & Modifier.ShiftModifier and len(anchor):
            first, last = sorted((int(anchor[0]), row))
            session.select(self.keys[first : last + 1].tolist())
            return
        self._anchor = key
        if event.modifiers() & Modifier.ControlModifier:
            session.select(session.selection ^ {key})
        else:
            self._pressed = at, key
            session.select(session.selection if key in session.selection else [key])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (row := self.rowAt(at.y())) >= 0 and self._is_on_fold(at, row):
            self.mousePressEvent(event)
        else:
            self._canvas.typing_wanted.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed and (self._pointer or (at - self._pressed[0]).manhattanLength() > 6):
            self._pointer = at
            if not self._edge_scroll.isActive():
                self._edge_scroll.start()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        pressed, pointer = self._pressed, self._pointer
        self._pressed = self._pointer = None
        self._edge_scroll.stop()
        self.viewport().update()
        if pointer is not None:
            if self.count and 0 <= pointer.x() < self.width():  # off to the side calls it off
                self._drop(*self._drop_place(pointer))
        elif pressed and pressed[1] in self._session.page:
            self._session.select([pressed[1]])
            self._canvas.reveal_selection()

    def _indent(self, row: int) -> int:
        return _INDENT * (1 + min(int(self.depths[row]), 4)) - 4

    def _is_on_fold(self, at: QPoint, row: int) -> bool:
        inward = at.x() - self.columnViewportPosition(TYPE)
        holds = self._indented and self._session.page.children(int(self.keys[row]))
        return bool(holds) and -4 <= inward <= self._indent(row) + 6

    def _draw_fold(self, painter: QPainter, rect: QRect, key: Key) -> None:
        if self._session.page.children(key):
            arrow = (
                [(-2, -4), (3, 0), (-2, 4)] if key in self._folded else [(-4, -2), (0, 3), (4, -2)]
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().color(MUTED))
            painter.drawPolygon(
                [QPoint(rect.x() - 8 + x, rect.center().y() + 1 + y) for x, y in arrow]
            )

    def _drop_place(self, at: QPoint) -> tuple[int, bool]:
        """The row under a point, and whether the point is in its lower half."""
        row = self.rowAt(min(max(at.y(), 0), self.viewport().height() - 1))
        row = self.count - 1 if row < 0 else row
        return row, at.y() > self.rowViewportPosition(row) + self.rowHeight(row) / 2

    def _drop(self, row: int, after: bool) -> None:
        session, listed, header = self._session, self.keys.tolist(), self.horizontalHeader()
        if header.sortIndicatorSection() != ORDER or self._descending:
            session.said.emit("To change the reading order by dragging, sort by No. first.")
            return
        order, target = session.page.order, listed[row]
        moving = [key for key in listed if key in session.selection]

        def reorder(draft: Draft) -> None:
            if order.label(target):
                ordering.place(draft, moving, target, after=after)
            else:  # among zones with no order yet, the table's becomes theirs
                siblings = (k for k in listed if draft[k].parent == draft[target].parent)
                rest = [k for k in siblings if not order.label(k) and k not in session.selection]
                at = rest.index(target) + after
                ordering.chain(draft, [*rest[:at], *moving, *rest[at:]])

        if moving and target not in session.selection and session.edit("Reading order", reorder):
            length = len(session.page.order.chain_of(target))
            session.said.emit(f"This chain of the reading order now has {length:,} zones.")

    def _scroll_towards_pointer(self) -> None:
        if self._pointer is not None:
            y, bar = self._pointer.y(), self.verticalScrollBar()
            bar.setValue(bar.value() + (y > self.viewport().height() - 8) - (y < 8))

    @property
    def _descending(self) -> bool:
        return self.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def _list_zones(self) -> None:
        page, column = self._session.page, self.horizontalHeader().sortIndicatorSection()
        self._highlighted = self._session.selection
        self._listed = keys, depths = page.tree()
        by_key, shown = np.zeros(page.unused_key, np.intp), self._session.types.shown(page)
        by_key[keys] = depths
        self._indented = column == ORDER and not self._descending and bool(depths.any())
        for key in self._folded if self._indented else ():
            shown[list(page.nested(page.children(key)))] &= not (key in page and shown[key])
        keys = keys[shown[keys]]
        if column == TYPE:
            ranks = np.argsort(np.argsort([name.casefold() for name in page.type_names]))
            keys = keys[np.argsort(ranks[page.rows["type"][keys]], kind="stable")]
        elif column == CONTENTS:
            by_text = sorted(keys.tolist(), key=lambda key: page[key].attributes.get(TEXT, ""))
            keys = np.array(by_text, np.intp)
        self.keys = keys[::-1] if self._descending else keys
        self.depths = by_key[self.keys]
        self.set_count(len(keys))

    def _follow_edit(self) -> None:
        entries = self._session.last_change.zones
        as_before = (
            self._listed is self._session.page.tree()
            and self.horizontalHeader().sortIndicatorSection() == ORDER
        )
        if as_before and all(
            e.before and e.after and e.before.type == e.after.type for e in entries
        ):
            self._update_keys([entry.key for entry in entries])
        else:
            self._list_zones()

    def _update_keys(self, keys: Collection[Key]) -> None:
        if len(keys) > _FEW:
            self.viewport().update()
        else:
            self.update_rows(
                row for key in keys for row in np.flatnonzero(self.keys == key).tolist()
            )

    def _follow_selection(self) -> None:
        if (key := self._session.only_selected) is not None:
            page = self._session.page
            if holders := {k for k in self._folded if key in page.nested(page.children(k))}:
                self._folded -= holders
                self._list_zones()
            for row in np.flatnonzero(self.keys == key).tolist():
                self.reveal(row)
        self._update_keys(self._highlighted ^ self._session.selection)
        self._highlighted = self._session.selection
