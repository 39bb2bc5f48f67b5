"""Small pictures of pages and zones, made one at a time in the background."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from PySide6.QtCore import QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from gedi.errors import ReadError
from gedi.imaging.decode import PageImage, decode, halvings_for, pixel_aspect
from gedi.imaging.pyramid import thumbnail
from gedi.model.shapes import Box
from gedi.ui.canvas.drawing import image_of
from gedi.ui.pictures import Pictures
from gedi.ui.theme import ACCENT
from gedi.ui.worker import Worker

_KEPT, _KEPT_BYTES = 600, 150_000_000  # several screenfuls, of any size of picture
_MOST_ENLARGED = 3


def tile_size(boxes: Sequence[Box]) -> QSize:
    """Wide, if they are mostly lines."""
    lines = sum(box.width > 6 * box.height for box in boxes)
    return QSize(340, 44) if 2 * lines > len(boxes) else QSize(150, 90)


class Thumbnails(QObject):
    made = Signal()

    def __init__(
        self, parent: QObject, pictures: Pictures, must_wait: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(parent)
        self.ready: dict[Hashable, QImage] = {}
        self._bytes = 0
        self._pictures, self._must_wait = pictures, must_wait
        self._wanted: dict[Hashable, Callable[[], QImage]] = {}
        self._decode = lru_cache(maxsize=1)(decode)  # a page's zones come together
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._make_next)

    @property
    def busy(self) -> bool:
        return bool(self._wanted) or self._worker.busy

    def of(self, image: PageImage, side: int) -> QImage | None:
        return self.get((image, side), lambda: self.page(image, side))

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage | None:
        """None until it has been made, in the thread."""
        if (found := self.ready.get(key)) is None:
            self._wanted[key] = make
            if not self._timer.isActive():
                self._timer.start(0)
        return found

    def forget_wishes(self) -> None:
        """Those have scrolled away."""
        self._wanted.clear()

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()

    def page(self, image: PageImage | None, side: int) -> QImage:
        if not image:
            return QImage()
        pyramid = self._pictures.cached(image)
        sharp = pyramid and max(pyramid.smallest.shape) >= side
        pixels = (
            pyramid.smallest
            if pyramid and sharp
            else decode(image, halvings_for(image, 9 * side**2))
        )
        return image_of(thumbnail(pixels, side, pixel_aspect(image)))

    def crop(self, image: PageImage | None, box: Box, size: QSize) -> QImage:
        """With a little of what is around it, and its box drawn in."""
        if not image:
            return QImage()
        around, aspect = box.grown(6 + min(box[2:]) / 8), pixel_aspect(image)
        scale = min(
            size.width() / around.width, size.height() / around.height / aspect, _MOST_ENLARGED
        )
        halvings = min(3, max(0, int(1 / scale).bit_length() - 1)) * image.reduces_quickly
        left, top, right, bottom = (max(0, edge) >> halvings for edge in around.window)
        if not (part := self._decode(image, halvings)[top:bottom, left:right]).size:
            return QImage()
        across, down = (scale * 2**halvings * stretch for stretch in (1, aspect))
        tile = image_of(part).scaled(
            max(1, round(part.shape[1] * across)),
            max(1, round(part.shape[0] * down)),
            mode=Qt.TransformationMode.SmoothTransformation,
        )
        x, y = box.x * scale - left * across, box.y * scale * aspect - top * down
        with QPainter(tile) as painter:
            painter.setPen(ACCENT)
            painter.drawRect(QRectF(x, y, box.width * scale, box.height * scale * aspect).toRect())
        return tile

    def _make_next(self) -> None:
        if self._worker.busy:
            return
        if not self._wanted:
            self._decode.cache_clear()
        elif self._must_wait():
            self._timer.start(60)
        else:
            key, make = next(iter(self._wanted.items()))
            self._worker.submit(lambda: _or_blank(make), lambda made: self._keep(key, made))

    def _keep(self, key: Hashable, picture: QImage) -> None:
        self._wanted.pop(key, None)
        self.ready[key] = picture
        self._bytes += picture.sizeInBytes()
        while len(self.ready) > _KEPT or self._bytes > _KEPT_BYTES:
            self._bytes -= self.ready.pop(next(iter(self.ready))).sizeInBytes()
        self.made.emit()
        self._make_next()


def _or_blank(make: Callable[[], QImage]) -> QImage:
    try:
        return make()
    except ReadError:
        return QImage()
