"""The zones of one cell of the confusion matrix, as crops. Only those in sight are cut out."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from gedi.errors import counted
from gedi.eval.standings import Example
from gedi.ui.browse.tiles import Tile, Tiles
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.matrix import cell_title
from gedi.ui.compare.ranking import Ranking
from gedi.ui.panels.thumbnails import tile_size
from gedi.ui.pictures import Pictures
from gedi.ui.widgets import cross_button


class Gallery(QWidget):
    """It lies under the page, so that a crop and its place can be seen together."""

    chosen = Signal(int)

    def __init__(
        self, comparison: Comparison, ranking: Ranking, canvas: QWidget, pictures: Pictures
    ) -> None:
        super().__init__()
        self._comparison, self._ranking = comparison, ranking
        self._cell: tuple[str | None, str | None] = None, None
        self.title = QLabel(textFormat=Qt.TextFormat.PlainText, indent=8)
        self.title.setMinimumWidth(1)
        self.crops = _Crops(pictures)
        self.crops.setFocusProxy(canvas)
        cross = cross_button("Close the gallery")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.title, 0, 0)
        grid.addWidget(cross, 0, 1)
        grid.addWidget(self.crops, 1, 0, 1, 2)
        self.hide()
        cross.clicked.connect(self.hide)
        self.crops.opened.connect(self.chosen)
        ranking.changed.connect(self._fill)

    def sizeHint(self) -> QSize:
        return QSize(1, max(150, self.window().height() * 30 // 100))

    def show_cell(self, truth: str | None, result: str | None) -> None:
        self._cell = truth, result
        self.show()
        self._fill()
        self.crops.set_count(self.crops.count, afresh=True)

    def _fill(self) -> None:
        if self.isHidden():
            return
        numbers, standings = self._comparison.numbers, self._ranking.standings
        types = (None if name is None else numbers[name] for name in self._cell)
        examples = standings.examples(*types) if standings else []
        self.title.setText(f"{cell_title(*self._cell)}: {counted(len(examples), 'zone')}")
        if list(map(_key, examples)) != list(map(_key, self.crops.examples)):
            self.crops.examples, self.crops.current = examples, None
            self.crops.usual_size = tile_size([example.box for example in examples[:200]])
            self.crops.set_count(len(examples))


class _Crops(Tiles):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__("examples", pictures, QSize(1, 1))
        self.examples: Sequence[Example] = ()

    def tile(self, at: int) -> Tile:
        example, size = self.examples[at], self.picture_size
        crop = partial(self.thumbnails.crop, example.entry.image, example.box, size)
        return Tile(self.thumbnails.get((_key(example), size.width()), crop), example.entry.name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.tile_at(event.position().toPoint())) is not None:
            self.go_to(at)
            self.opened.emit(at)

    mouseDoubleClickEvent = mousePressEvent


def _key(example: Example) -> object:
    return example.entry.id, example.box
