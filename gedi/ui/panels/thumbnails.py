"""Small pictures of the pages on screen, made one at a time while the user pauses."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from gedi.errors import ReadError
from gedi.imaging.decode import PageImage, decode, halvings_for
from gedi.imaging.pyramid import thumbnail
from gedi.ui.canvas.drawing import image_of
from gedi.ui.page_index import PageIndex
from gedi.ui.pictures import Pictures
from gedi.ui.worker import Worker

_KEPT = 400


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, parent: QObject, index: PageIndex, pictures: Pictures) -> None:
        super().__init__(parent)
        self._index, self._pictures = index, pictures
        self._made: dict[tuple[PageImage, int], QImage] = {}
        self._wanted: dict[tuple[PageImage, int], None] = {}
        self._working = False
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(self._make_next)

    def get(self, image: PageImage, side: int) -> QImage | None:
        if (found := self._made.get((image, side))) is None:
            self._wanted[image, side] = None
            if not self._timer.isActive():
                self._timer.start()
        return found

    def forget_wishes(self) -> None:
        """Those rows have scrolled away."""
        self._wanted.clear()

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()

    def _make_next(self) -> None:
        if self._working or not self._wanted:
            return
        if self._index.user_is_busy or self._pictures.working:
            self._timer.start()
            return
        wish = next(iter(self._wanted))

        def done(picture: QImage) -> None:
            self._working = False
            self._wanted.pop(wish, None)
            self._made[wish] = picture
            if len(self._made) > _KEPT:
                del self._made[next(iter(self._made))]
            self.made.emit()
            self._make_next()

        self._working = True
        self._worker.submit(lambda: self._make(*wish), done)

    def _make(self, image: PageImage, side: int) -> QImage:
        try:
            pyramid = self._pictures.cached(image)
            picture = (
                pyramid.smallest if pyramid else decode(image, halvings_for(image, 9 * side**2))
            )
        except ReadError:
            return QImage()
        return image_of(thumbnail(picture, side))
