"""The zones of one cell of the confusion matrix, as crops. Only those in sight are cut out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QListView, QVBoxLayout, QWidget

from gedi.errors import ReadError, counted
from gedi.eval.standings import Example
from gedi.imaging.decode import PageImage, Picture, decode
from gedi.ui.canvas.drawing import image_of
from gedi.ui.panels.rows import ROOT, Index
from gedi.ui.theme import ACCENT
from gedi.ui.widgets import tip
from gedi.ui.worker import Worker

_KEPT = 600


class Gallery(QDialog):
    chosen = Signal(int)

    def __init__(self, parent: QWidget, title: str, examples: Sequence[Example]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{title}: {counted(len(examples), 'zone')}")
        ratios = sorted(example.box.width / max(1, example.box.height) for example in examples)
        size = (
            QSize(420, 64) if ratios[len(ratios) // 2] > 6 else QSize(205, 130)
        )  # lines need width
        self.crops = Crops(self, examples, size)
        self.list = QListView(viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True)
        self.list.setIconSize(size)
        self.list.setAccessibleName("Zones")
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setGridSize(size + QSize(12, self.fontMetrics().height() + 16))
        self.list.setModel(self.crops)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list)
        self.resize(900, 560)
        for signal in (self.list.clicked, self.list.activated):
            signal.connect(lambda index: self.chosen.emit(index.row()))
        self.finished.connect(self.crops.worker.close)


class Crops(QAbstractListModel):
    def __init__(self, parent: QWidget, examples: Sequence[Example], size: QSize) -> None:
        super().__init__(parent)
        self.made: dict[int, QPixmap] = {}
        self.worker = Worker(self)
        self._examples, self._size, self._density = examples, size, parent.devicePixelRatioF()
        self._blank = QPixmap(size)
        self._blank.fill(QColor(128, 128, 128, 40))
        self._wanted: dict[int, None] = {}
        self._decode = lru_cache(maxsize=1)(decode)  # a page's zones come together

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._examples)

    def data(self, index: Index, role: int = 0) -> Any:
        name = self._examples[row := index.row()].entry.name
        if role == Qt.ItemDataRole.DecorationRole:
            if row not in self.made:
                self._wanted.pop(row, None)
                self._wanted[row] = None
                self._make_next()
            return self.made.get(row, self._blank)
        return {Qt.ItemDataRole.DisplayRole: name, Qt.ItemDataRole.ToolTipRole: tip(name)}.get(
            Qt.ItemDataRole(role)
        )

    def _make_next(self) -> None:
        self._wanted = dict.fromkeys(list(self._wanted)[-60:])  # the others have scrolled away
        if self.worker.busy or not self._wanted:
            return
        row = min(self._wanted)

        def done(image: QImage) -> None:
            self._wanted.pop(row, None)
            self.made[row] = QPixmap.fromImage(image)
            if len(self.made) > _KEPT:
                del self.made[next(iter(self.made))]
            self.dataChanged.emit(self.index(row), self.index(row))
            self._make_next()

        self.worker.submit(lambda: self._crop(self._examples[row]), done)

    def _crop(self, example: Example) -> QImage:
        """With a little of what is around it, and its box drawn in."""
        tile = QImage(self._size * self._density, QImage.Format.Format_ARGB32_Premultiplied)
        tile.fill(QColor(128, 128, 128, 40))
        box, picture = example.box, self._picture(example.entry.image)
        left, top, right, bottom = (max(0, edge) for edge in box.grown(6 + min(box[2:]) / 8).window)
        if picture is not None and (part := picture[top:bottom, left:right]).size:
            image = image_of(part).scaled(
                tile.size().boundedTo(QSize(*part.shape[1::-1]) * 3),
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            scale = image.width() / part.shape[1]
            with QPainter(tile) as painter:
                painter.translate(
                    (tile.width() - image.width()) // 2, (tile.height() - image.height()) // 2
                )
                painter.drawImage(0, 0, image)
                painter.setPen(ACCENT)
                painter.drawRect(*(round(n * scale) for n in box.moved(-left, -top)))
        tile.setDevicePixelRatio(self._density)
        return tile

    def _picture(self, image: PageImage | None) -> Picture | None:
        try:
            return self._decode(image) if image else None
        except ReadError:
            return None
