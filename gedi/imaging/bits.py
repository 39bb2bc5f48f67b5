"""A page's ink as packed bits: pixel x of a row is bit x % 64 of its word x // 64."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from gedi.imaging.decode import PageImage, Picture, decode
from gedi.imaging.ink import find_ink
from gedi.model.runs import Mask
from gedi.parallel.workers import in_worker

Bits = NDArray[np.uint64]  # each row has at least one bit to spare


def ink_bits(page: PageImage) -> Bits:
    """Raises ReadError."""
    if not page.frame.bilevel:
        return packed(find_ink(decode(page)))
    # Only in workers: a user's program may have another Qt, and one page would not repay loading.
    if in_worker() and (bits := read_by_qt(page)) is not None:
        return bits
    return packed(decode(page), inverted=True)


def packed(mask: Mask | Picture, inverted: bool = False) -> Bits:
    return _words(np.packbits(mask, axis=1, bitorder="little"), mask.shape[1], inverted)


def read_by_qt(page: PageImage) -> Bits | None:
    """Pillow spends half of its time on spreading the bits out into bytes, and Qt does not. None if
    Qt lacks its libraries, as on some servers, or if there is anything special about the page."""
    if page.frame.orientation != 1 or page.frame.place or not _qt_loads():
        return None
    from PySide6.QtGui import QImage, QImageReader

    image = QImageReader(str(page.path), b"png" if page.path.suffix == ".png" else b"tiff").read()
    if image.depth() != 1 or (image.width(), image.height()) != page.size:
        return None
    image.convertTo(QImage.Format.Format_MonoLSB)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return _words(rows, image.width(), inverted=image.color(1) > image.color(0))


@cache
def _qt_loads() -> bool:
    try:
        from PySide6 import QtCore, QtGui  # noqa: F401
    except ImportError:
        return False
    QtCore.QLoggingCategory.setFilterRules("*=false")  # Pillow will say what is wrong
    return True


def _words(rows: NDArray[np.uint8], width: int, inverted: bool) -> Bits:
    words = np.zeros((len(rows), width // 64 + 1), "<u8")
    words.view(np.uint8)[:, : (width + 7) // 8] = rows[:, : (width + 7) // 8]
    if inverted:
        np.invert(words, out=words)
    words[:, -1] &= np.uint64((1 << width % 64) - 1)
    return words
