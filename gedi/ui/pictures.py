"""The current page's pixels, decoded in the background with its neighbours ready."""

import threading
from collections.abc import Hashable, Sequence

from PySide6.QtCore import QObject, Signal

from gedi.errors import ReadError
from gedi.imaging.decode import PageImage, decode
from gedi.imaging.ink import find_ink
from gedi.imaging.pyramid import Pyramid
from gedi.model.runs import Mask
from gedi.storage.disk import stamp
from gedi.ui.worker import Worker

_KEPT_PIXELS = 40_000_000  # beyond the current page and the next, which are kept at any size
_KEPT_PAGES = 4
_LARGEST_PREFETCH = 120_000_000
_PATIENCE = 0.1  # seconds to wait for pixels, rather than flash an empty page


class Pictures(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pyramid: Pyramid | None = None
        self.fault = ""
        self.loading = False
        self._ink: tuple[Pyramid, Mask] | None = None
        self._ink_turn = threading.Lock()
        self._cache: dict[Hashable, Pyramid] = {}  # least recently used first
        self._request = 0
        self._worker = Worker(self)

    def show(self, image: PageImage | None) -> None:
        self._request = request = self._request + 1
        self.pyramid, self._ink, self.fault, self.loading = None, None, "", False
        if image is None:
            return
        try:
            key = _key(image)
        except ReadError as error:
            self.fault = str(error)
            return
        if pyramid := self._cache.pop(key, None):
            self.pyramid = self._cache[key] = pyramid
            return
        self.loading = True
        outcome: list[Pyramid | ReadError] = []
        ready = threading.Event()

        def load() -> None:
            try:
                if request == self._request:
                    outcome.append(self._load(image, keeping=0))
            except ReadError as error:
                outcome.append(error)
            finally:
                ready.set()

        def arrive(_: None = None) -> None:
            if outcome and request == self._request:
                self.loading = False
                if isinstance(result := outcome.pop(), Pyramid):
                    self.pyramid = result
                else:
                    self.fault = str(result)
                self.changed.emit()

        self._worker.submit(load, arrive)
        if ready.wait(_PATIENCE):
            arrive()

    def prefetch(self, ahead: Sequence[PageImage]) -> None:
        """Get pages ready, the likeliest first."""
        request = self._request

        def load() -> None:
            for rank, image in enumerate(ahead):
                try:
                    width, height = image.size
                    limit = _KEPT_PIXELS // _KEPT_PAGES if rank else _LARGEST_PREFETCH
                    if request == self._request and width * height <= limit:
                        self._load(image, keeping=1 + rank)
                except ReadError:
                    pass  # it is reported when the page is opened

        self._worker.submit(load)

    def ink(self) -> Mask | None:
        with self._ink_turn:
            pyramid, found = self.pyramid, self._ink
            if pyramid and not (found and found[0] is pyramid):
                self._ink = found = pyramid, find_ink(pyramid.levels[0])
            return found[1] if pyramid and found else None

    def prepare_ink(self) -> None:
        self._worker.submit(self.ink)

    @property
    def working(self) -> bool:
        return self._worker.busy

    def cached(self, image: PageImage) -> Pyramid | None:
        return self._cache.get(_key(image))

    def close(self) -> None:
        self._worker.close()

    def _load(self, image: PageImage, keeping: int) -> Pyramid:
        """Make room first, sparing the `keeping` latest pages, so that memory never peaks."""
        key, cache = _key(image), self._cache
        if pyramid := cache.get(key):
            return pyramid
        width, height = image.size
        kept = list(cache.items())
        while len(kept) > keeping and (
            len(kept) >= _KEPT_PAGES
            or width * height + sum(_area(p) for _, p in kept) > _KEPT_PIXELS
        ):
            cache.pop(kept.pop(0)[0], None)
        cache[key] = pyramid = Pyramid(decode(image))
        return pyramid


def _key(image: PageImage) -> Hashable:
    return image.path, stamp(image.path), image.number, image.size


def _area(pyramid: Pyramid) -> int:
    height, width = pyramid.levels[0].shape[:2]
    return int(height * width)
