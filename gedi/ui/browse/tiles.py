"""A grid of captioned pictures. It paints itself, and costs only what is in sight."""

from abc import abstractmethod
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from gedi.ui import theme
from gedi.ui.keys import ENTER
from gedi.ui.panels.thumbnails import Thumbnails
from gedi.ui.pictures import Pictures

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_PADDING = 6
_ZOOMS = (0.5, 0.7, 1, 1.4, 2, 2.8)


class Tile(NamedTuple):
    picture: QImage | None
    caption: str


class Tiles(QAbstractScrollArea):
    opened = Signal(int)
    marked_changed = Signal()

    def __init__(self, name: str, pictures: Pictures, size: QSize) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name.capitalize())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.count = 0
        self.marked: set[int] = set()
        self._before_click = self.marked  # since a double click begins with one
        self.current: int | None = None  # where the keyboard is
        self.usual_size, self._zoom = size, _ZOOMS.index(1)
        self.thumbnails = Thumbnails(self, pictures)
        self.thumbnails.made.connect(self._show_made)
        self._missing: list[int] = []  # the tiles in sight that have no picture yet

    @abstractmethod
    def tile(self, at: int) -> Tile:
        """Its picture is None until that has been made."""

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        """Paint over a tile's picture."""

    @property
    def chosen(self) -> list[int]:
        """What a key acts on."""
        return sorted(self.marked) or [self.current][: self.current is not None]  # type: ignore[return-value]

    @property
    def picture_size(self) -> QSize:
        """In device pixels."""
        return self.usual_size * (_ZOOMS[self._zoom] * self.devicePixelRatioF())

    def set_count(self, count: int, afresh: bool = False) -> None:
        self.count = count
        if afresh:
            self.current = None
            self.mark(set())
            self.verticalScrollBar().setValue(0)
        rows, bar = -(-count // self._columns), self.verticalScrollBar()
        bar.setRange(0, max(0, rows * self._cell.height() - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(self._cell.height() // 3)
        self.refresh()

    def refresh(self) -> None:
        self.thumbnails.forget_wishes()
        self.viewport().update()

    def mark(self, marked: set[int]) -> None:
        self.marked = marked
        self.viewport().update()
        self.marked_changed.emit()

    def toggle(self, at: int) -> None:
        self.mark(self.marked ^ {at})

    def go_to(self, at: int) -> None:
        if self.count:
            self.current = min(max(at, 0), self.count - 1)
            rect, bar = self.rect_of(self.current), self.verticalScrollBar()
            below = max(0, rect.bottom() + 1 - self.viewport().height())
            bar.setValue(bar.value() + (min(0, rect.top()) or below))
            self.viewport().update()

    def turn(self, step: int) -> None:
        """By as many whole rows as are in sight."""
        rows, bar = (
            max(1, self.viewport().height() // self._cell.height()),
            self.verticalScrollBar(),
        )
        bar.setValue(bar.value() + step * rows * self._cell.height())
        if self.current is not None:
            self.go_to(self.current + step * rows * self._columns)

    def zoom(self, step: int) -> None:
        first = self._in_sight.start
        self._zoom = min(max(self._zoom + step, 0), len(_ZOOMS) - 1)
        self.set_count(self.count)
        self.verticalScrollBar().setValue(first // self._columns * self._cell.height())

    def rect_of(self, at: int) -> QRect:
        (row, column), cell = divmod(at, self._columns), self._cell
        pitch = self.viewport().width() // self._columns
        top = row * cell.height() - self.verticalScrollBar().value()
        return QRect(column * pitch, top, pitch, cell.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        due = [at for at in self._in_sight if event.rect().intersects(self.rect_of(at))]
        with QPainter(self.viewport()) as painter:
            missing = {at for at in due if not self._paint_tile(painter, at)}
        self._missing = sorted(
            missing.union(set(self._missing).intersection(self._in_sight) - set(due))
        )

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_count(self.count)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Modifier.ControlModifier:
            self.zoom(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.tile_at(event.position().toPoint())) is not None:
            last, self.current, self._before_click = self.current, at, self.marked
            if event.modifiers() & Modifier.ShiftModifier and last is not None:
                self.mark(self.marked | set(range(min(last, at), max(last, at) + 1)))
            else:
                self.toggle(at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (at := self.tile_at(event.position().toPoint())) is not None:
            self.mark(self._before_click)
            self.opened.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last, across = Key(event.key()), self.current, self._columns
        steps = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -across, Key.Key_Down: across}
        steps |= {Key.Key_Home: -self.count, Key.Key_End: self.count}
        if key in steps:
            ends = key in (Key.Key_Home, Key.Key_End)
            self.go_to(
                self._in_sight.start if last is None and not ends else (last or 0) + steps[key]
            )
            if (
                event.modifiers() & Modifier.ShiftModifier
                and last is not None
                and self.current is not None
            ):
                self.mark(
                    self.marked | set(range(min(last, self.current), max(last, self.current) + 1))
                )
        elif key == Key.Key_Space and last is not None:
            self.toggle(last)
        elif key in ENTER and last is not None:
            self.opened.emit(last)
        else:
            event.ignore()

    @property
    def _cell(self) -> QSize:
        around = QSize(2 * _PADDING, 2 * _PADDING + self.fontMetrics().height())
        return self.usual_size * _ZOOMS[self._zoom] + around

    @property
    def _columns(self) -> int:
        return max(1, self.viewport().width() // self._cell.width())

    @property
    def _in_sight(self) -> range:
        top, height, across = self.verticalScrollBar().value(), self._cell.height(), self._columns
        rows = top // height, (top + self.viewport().height()) // height + 1
        return range(rows[0] * across, min(self.count, rows[1] * across))

    def tile_at(self, point: QPoint) -> int | None:
        return next((at for at in self._in_sight if self.rect_of(at).contains(point)), None)

    def _show_made(self) -> None:
        """Pictures are made in the order in which they were asked for."""
        for at in self._missing:
            if at < self.count and self.tile(at).picture is not None:
                self.viewport().update(self.rect_of(at))

    def _paint_tile(self, painter: QPainter, at: int) -> bool:
        (picture, caption), rect, metrics = self.tile(at), self.rect_of(at), self.fontMetrics()
        if at in self.marked:
            painter.fillRect(
                rect.adjusted(1, 1, -1, -1), theme.faded(theme.colour(theme.Role.Accent), 110)
            )
        room = rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING - metrics.height())
        frame = QRectF(room)
        if picture and not picture.isNull():
            frame.setSize(picture.size().toSizeF() / self.devicePixelRatioF())
            frame.moveCenter(QRectF(room).center())
            frame = QRectF(frame.toRect())
            painter.fillRect(frame.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.drawImage(frame, picture)
        else:
            painter.fillRect(frame, self.palette().alternateBase())
        line = QRect(room.x(), room.bottom() + 3, room.width(), metrics.height())
        painter.setPen(
            theme.colour(theme.Role.Text if at in self.marked else theme.Role.PlaceholderText)
        )
        painter.drawText(
            line,
            Qt.AlignmentFlag.AlignCenter,
            metrics.elidedText(caption, Qt.TextElideMode.ElideMiddle, line.width()),
        )
        self.decorate(painter, frame, at)
        if at == self.current:
            painter.setPen(QPen(theme.colour(theme.Role.Accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(2, 2, -2, -2))
        return picture is not None
