"""A table whose rows paint themselves.

Qt's own delegate asks a Python model seven questions a cell, which alone would fill a frame, and
its list view visits every row. A table of fixed row height costs only what is on screen.
"""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gedi.model.text import is_right_to_left
from gedi.ui import theme
from gedi.ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MUTED = theme.Role.PlaceholderText
ROOT = QModelIndex()


class Rows(QTableView):
    def __init__(
        self, name: str, canvas: QWidget, height: int, headings: tuple[str, ...] = ()
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name.capitalize())
        self.count = 0
        self.headings = headings
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setAutoScroll(False)
        # Hotkeys must work straight after a click here.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(canvas)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(height)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setVisible(bool(headings))
        self.horizontalHeader().setStretchLastSection(True)

    def text(self, row: int, column: int) -> str:
        """What a cell says, also to screen readers."""
        return ""

    def tip(self, row: int, column: int) -> str:
        return self.text(row, column)

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        self.write(painter, rect, self.text(row, column))

    def is_highlighted(self, row: int) -> bool:
        return False

    def set_count(self, count: int) -> None:
        if count != self.count:
            position = self.verticalScrollBar().value()
            self._model.beginResetModel()
            self.count = count
            self._model.endResetModel()
            self.updateGeometries()
            self.verticalScrollBar().setValue(position)
        self.viewport().update()

    def update_rows(self, rows: Iterable[int]) -> None:
        for row in rows:
            self.viewport().update(
                0, self.rowViewportPosition(row), self.width(), self.rowHeight(row)
            )

    def set_headings(self, headings: tuple[str, ...]) -> None:
        self._model.beginResetModel()
        self.headings, self.count = headings, 0
        self._model.endResetModel()

    def reveal(self, row: int) -> None:
        self.scrollTo(self._model.index(row, 0))

    def write(
        self,
        painter: QPainter,
        rect: QRect,
        text: str,
        role: theme.Role = theme.Role.Text,
        align: Qt.AlignmentFlag = LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        if text:
            painter.setPen(self.palette().color(role))
            flags: int = align
            if not text.isascii() and is_right_to_left(text):
                flags |= Qt.TextFlag.TextForceRightToLeft
            painter.drawText(
                rect, flags, painter.fontMetrics().elidedText(text, elide, rect.width())
            )


class _Model(QAbstractTableModel):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._rows.headings) or 1

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self._rows.text(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._rows.tip(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == 0 and orientation == Qt.Orientation.Horizontal and self._rows.headings:
            return self._rows.headings[section]
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows, rect, row = self._rows, option.rect, index.row()
        if rows.is_highlighted(row):
            painter.fillRect(rect, rows.palette().highlight())
        rows.paint_cell(painter, rect.adjusted(6, 0, -6, 0), row, index.column())
