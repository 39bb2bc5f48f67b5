"""The current page's pixels, decoded in the background with its neighbours ready.

Of a large page only a reduced copy is fetched ahead and kept. That is all a fitted view needs; the
full pixels follow once the page is open, so that two large pages are never in memory together.
"""

import contextlib
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from gedi.errors import ReadError
from gedi.imaging.decode import PageImage, decode, halvings_for
from gedi.imaging.ink import find_ink
from gedi.imaging.pyramid import Pyramid
from gedi.model.runs import Mask
from gedi.storage.disk import stamp
from gedi.ui.worker import Worker

_KEPT_PAGES = 3
_LARGE = 16_000_000  # pixels
_PATIENCE = 0.1  # seconds to wait for pixels, rather than flash an empty page


@dataclass
class _Shown:
    """One visit to a page. The worker fills it in, and can do no harm after the user moves on."""

    image: PageImage | None = None
    pyramid: Pyramid | None = None
    inks: dict[int, Mask] = field(default_factory=dict)  # by the threshold's shift
    ink_shift: int | None = None  # while the ink is shown in place of the page
    ink_pyramid: Pyramid | None = None
    fault: str = ""
    turn: threading.Lock = field(default_factory=threading.Lock)


class Pictures(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ink_was_needed = False
        self._shown = _Shown()
        self._cache: dict[Hashable, Pyramid] = {}  # least recently used first
        self._worker = Worker(self)

    @property
    def pyramid(self) -> Pyramid | None:
        return self._shown.pyramid

    @property
    def displayed(self) -> Pyramid | None:
        shown = self._shown
        return (shown.ink_shift is not None and shown.ink_pyramid) or shown.pyramid

    @property
    def fault(self) -> str:
        return self._shown.fault

    @property
    def loading(self) -> bool:
        return bool(self._shown.image and not self.pyramid and not self.fault)

    @property
    def working(self) -> bool:
        return self._worker.busy

    def show(self, image: PageImage | None) -> None:
        self._shown = shown = _Shown(image)
        if image is None:
            return
        with contextlib.suppress(ReadError):  # loading it will say why
            if pyramid := self._cache.pop(key := _key(image), None):
                shown.pyramid = self._cache[key] = pyramid
                return
        ready = threading.Event()

        def load() -> None:
            self._load(shown, full=not image.reduces_quickly)
            ready.set()

        self._worker.submit(load, lambda _: None if in_time else self._announce(shown))
        in_time = ready.wait(_PATIENCE)

    def look_ahead(self, images: Sequence[PageImage]) -> None:
        """Get the likeliest next page ready, then the rest of this one, then the other pages."""
        shown = self._shown
        for image in images[:1]:
            self._worker.submit(partial(self._prefetch, shown, image))
        if not (shown.pyramid and shown.pyramid.is_full):
            self._worker.submit(partial(self._load, shown, True), lambda _: self._announce(shown))
        for image in images[1:]:
            self._worker.submit(partial(self._prefetch, shown, image, only_small=True))

    def ink(self, shift: int = 0) -> Mask | None:
        """Waits, if it is not ready. None if the page has no image."""
        self.ink_was_needed = True
        ready = self._shown.inks.get(shift)
        return self._ink(self._shown, shift) if ready is None else ready

    def ink_getter(self, shift: int) -> Callable[[], Mask | None]:
        """For another thread. It gives this page's ink, even if the user has moved on by then."""
        return partial(self._ink, self._shown, shift)

    def has_ink(self, shift: int) -> bool:
        """Whether asking for it will not have to wait."""
        return shift in self._shown.inks or not self._shown.image or bool(self.fault)

    def prepare_ink(self, shift: int) -> None:
        self._worker.submit(partial(self._ink, self._shown, shift))

    def show_ink(self, shift: int | None) -> None:
        """Show the ink in place of the page, once it is ready. None goes back to the page."""
        shown = self._shown

        def make() -> None:
            if shown.ink_shift == shift and (ink := self._ink(shown, shift or 0)) is not None:
                shown.ink_pyramid = Pyramid.of(ink.view(np.uint8) - np.uint8(1))

        shown.ink_shift = shift
        if shift is not None:
            self._worker.submit(make, lambda _: self._announce(shown))

    def cached(self, image: PageImage) -> Pyramid | None:
        return self._cache.get(_key(image))

    def close(self) -> None:
        self._worker.close()

    def _announce(self, shown: _Shown) -> None:
        if shown is self._shown:
            self.changed.emit()

    def _ink(self, shown: _Shown, shift: int) -> Mask | None:
        self._load(shown, full=True)
        with shown.turn:
            if (
                shown is self._shown
                and shift not in shown.inks
                and shown.pyramid
                and not shown.fault
            ):
                scorers = {0: shown.inks[0]} if 0 in shown.inks else {}
                shown.inks = scorers | {shift: find_ink(shown.pyramid.levels[0], shift)}
        return shown.inks.get(shift)

    def _load(self, shown: _Shown, full: bool) -> None:
        with shown.turn:
            done = shown.fault or (shown.pyramid and shown.pyramid.is_full)
            if shown is self._shown and shown.image and not done:
                try:
                    shown.pyramid = self._fetch(shown.image, full)
                except ReadError as error:
                    shown.fault = str(error)

    def _prefetch(self, shown: _Shown, image: PageImage, only_small: bool = False) -> None:
        with contextlib.suppress(ReadError):  # it is reported when the page is opened
            if shown is self._shown and not (only_small and _kept_level(image)):
                self._fetch(image, full=False)

    def _fetch(self, image: PageImage, full: bool) -> Pyramid:
        key, cache, kept_from = _key(image), self._cache, _kept_level(image)
        pyramid = cache.pop(key, None)
        if not pyramid or (full and not pyramid.is_full):
            for old in list(cache)[: 1 - _KEPT_PAGES]:
                cache.pop(old, None)
            first = 0 if full else kept_from
            pyramid = Pyramid.of(decode(image, first), first)
        cache[key] = pyramid.from_level(kept_from)
        return pyramid


def _kept_level(image: PageImage) -> int:
    return halvings_for(image, _LARGE) and halvings_for(image, _LARGE // 2)


def _key(image: PageImage) -> Hashable:
    return image.path, stamp(image.path), image.number, image.size
