"""Tiles for look-alikes, whether or not a zone is there."""

from collections.abc import Sequence, Set

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from gedi.assist.alike.hits import Hit
from gedi.ui import theme
from gedi.ui.browse.sightings import ZoneTiles, veil
from gedi.ui.canvas.drawing import TAG_HEIGHT, draw_tag, use_tag_font
from gedi.ui.canvas.label_layer import tag_width
from gedi.ui.keys import ENTER
from gedi.ui.panels.thumbnails import tile_size


class HitTiles(ZoneTiles):
    hits: Sequence[Hit] = ()

    def take(self, hits: Sequence[Hit]) -> None:
        """Without those in documents that the window does not list."""
        assert self._session.collection
        indexes = {name: at for at, name in enumerate(self._session.collection.names)}
        self.clear()
        self.hits = [hit for hit in hits if hit.document in indexes]
        self.sightings = [
            (indexes[hit.document], hit.page - 1, hit.place, hit.type, "", *hit.box)
            for hit in self.hits
        ]
        self.usual_size = tile_size([hit.box for hit in self.hits[:200]])
        self.set_count(len(self.hits))
        self.go_to(0)

    def draw_corner_tag(self, painter: QPainter, at: int, text: str, colour: QColor) -> None:
        painter.save()
        use_tag_font(painter)
        corner = self.rect_of(at).topLeft()
        width = tag_width(painter.fontMetrics(), text)
        draw_tag(painter, QRectF(corner.x() + 5, corner.y() + 4, width, TAG_HEIGHT), text, colour)
        painter.restore()


class RankedTiles(HitTiles):
    entered = Signal()
    rejected: Set[Hit] = frozenset()

    def caption(self, at: int, name: str) -> str:
        return f"{self.hits[at].likeness:.2f} · {name}"

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        if (kind := self.hits[at].type) and not self.fates.get(at):
            self.draw_corner_tag(painter, at, kind, QColor(self._session.types[kind].colour))
        super().decorate(painter, frame, at)
        if self.hits[at] in self.rejected:
            veil(painter, frame, "Rejected", theme.DANGER)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
