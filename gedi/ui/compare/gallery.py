"""The zones of one cell of the confusion matrix, as crops. Only those in sight are cut out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QListView, QWidget

from gedi.errors import ReadError, counted
from gedi.eval.standings import Example
from gedi.imaging.decode import PageImage, Picture, decode
from gedi.ui.canvas.drawing import image_of
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.matrix import cell_title
from gedi.ui.compare.ranking import Ranking
from gedi.ui.panels.rows import ROOT, Index
from gedi.ui.theme import ACCENT
from gedi.ui.widgets import cross_button, tip
from gedi.ui.worker import Worker

_KEPT = 600
_TILE, _TILE_OF_A_LINE = QSize(150, 90), QSize(340, 44)
_GREY = QColor(128, 128, 128, 40)


class Gallery(QWidget):
    """It lies under the page, so that a crop and its place can be seen together."""

    chosen = Signal(int)

    def __init__(self, comparison: Comparison, ranking: Ranking, canvas: QWidget) -> None:
        super().__init__()
        self._comparison, self._ranking = comparison, ranking
        self._cell: tuple[str | None, str | None] = None, None
        self.title = QLabel(textFormat=Qt.TextFormat.PlainText, indent=8)
        self.title.setMinimumWidth(1)
        self.crops = Crops(self)
        self.list = QListView(viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True)
        self.list.setAccessibleName("Gallery")
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setFocusProxy(canvas)
        self.list.setModel(self.crops)
        cross = cross_button("Close the gallery")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.title, 0, 0)
        grid.addWidget(cross, 0, 1)
        grid.addWidget(self.list, 1, 0, 1, 2)
        self.hide()
        cross.clicked.connect(self.hide)
        self.list.clicked.connect(lambda index: self.chosen.emit(index.row()))
        ranking.changed.connect(self._fill)

    def show_cell(self, truth: str | None, result: str | None) -> None:
        self._cell = truth, result
        self.setFixedHeight(max(150, self.window().height() * 30 // 100))
        self.show()
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        if self.isHidden():
            return
        numbers, standings = self._comparison.numbers, self._ranking.standings
        types = (None if name is None else numbers[name] for name in self._cell)
        examples = standings.examples(*types) if standings else []
        self.title.setText(f"{cell_title(*self._cell)}: {counted(len(examples), 'zone')}")
        if list(map(_key, examples)) != list(map(_key, self.crops.examples)):
            lines = sum(example.box.width > 6 * example.box.height for example in examples[:200])
            size = _TILE_OF_A_LINE if 2 * lines > len(examples[:200]) else _TILE
            position = self.list.verticalScrollBar().value()
            self.list.setIconSize(size)
            self.list.setGridSize(size + QSize(10, self.fontMetrics().height() + 10))
            self.crops.show(examples, size)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(position)


class Crops(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.examples: Sequence[Example] = ()
        self.made: dict[object, QPixmap] = {}
        self._worker = Worker(self)
        self._parent, self._blank = parent, QPixmap()
        self._wanted: dict[int, None] = {}
        self._decode = lru_cache(maxsize=1)(decode)  # a page's zones come together

    def show(self, examples: Sequence[Example], size: QSize) -> None:
        self.beginResetModel()
        if size != self._blank.size():
            self.made, self._blank = {}, QPixmap(size)
            self._blank.fill(_GREY)
        self.examples, self._wanted = examples, {}
        self.endResetModel()

    def close(self) -> None:
        self._worker.close()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.examples)

    def data(self, index: Index, role: int = 0) -> Any:
        example = self.examples[row := index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            if _key(example) not in self.made:
                self._wanted.pop(row, None)
                self._wanted[row] = None
                self._make_next()
            return self.made.get(_key(example), self._blank)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(example.entry.name)
        return example.entry.name if role == Qt.ItemDataRole.DisplayRole else None

    def _make_next(self) -> None:
        self._wanted = dict.fromkeys(list(self._wanted)[-60:])  # the others have scrolled away
        if self._worker.busy or not self._wanted:
            return
        del self._wanted[row := min(self._wanted)]
        example, made = self.examples[row], self.made
        size, density = self._blank.size(), self._parent.devicePixelRatioF()

        def done(image: QImage) -> None:
            made[_key(example)] = QPixmap.fromImage(image)
            if len(made) > _KEPT:
                del made[next(iter(made))]
            if row < len(self.examples):
                self.dataChanged.emit(self.index(row), self.index(row))
            self._wanted = {
                r: None for r in self._wanted if _key(self.examples[r]) not in self.made
            }
            self._make_next()

        self._worker.submit(lambda: self._crop(example, size, density), done)

    def _crop(self, example: Example, size: QSize, density: float) -> QImage:
        """With a little of what is around it, and its box drawn in."""
        tile = QImage(size * density, QImage.Format.Format_ARGB32_Premultiplied)
        tile.fill(_GREY)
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
        tile.setDevicePixelRatio(density)
        return tile

    def _picture(self, image: PageImage | None) -> Picture | None:
        try:
            return self._decode(image) if image else None
        except ReadError:
            return None


def _key(example: Example) -> object:
    return example.entry.id, example.box
