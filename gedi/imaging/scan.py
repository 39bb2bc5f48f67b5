"""A page's pixels and ink, each made when it is first asked for."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np

from gedi.imaging.decode import PageImage, Picture, decode
from gedi.imaging.ink import find_ink
from gedi.model.raster import runs_of
from gedi.model.runs import Mask
from gedi.model.shapes import Shape, solid

Result = TypeVar("Result")
Array = TypeVar("Array", Picture, Mask)


class Scan:
    """Its arrays are shared, and so cannot be written to."""

    def __init__(self, image: PageImage | Picture) -> None:
        self.image = image if isinstance(image, PageImage) else None
        self.corner = 0, 0  # of a cut-out, on its page
        self.page: Scan | None = None  # what it was cut out of
        self._source = image
        self._results: dict[tuple[Any, ...], Any] = {}

    @cached_property
    def pixels(self) -> Picture:
        """Grey (height, width), or RGB (height, width, 3)."""
        source = self._source
        return _frozen(decode(source) if isinstance(source, PageImage) else source.view())

    @cached_property
    def ink(self) -> Mask:
        """True where the scorer sees ink."""
        return _frozen(find_ink(self.pixels))

    def once(self, analysis: Callable[..., Result], *arguments: Any) -> Result:
        """`analysis(scan, *arguments)`, kept so that detectors and previews share it."""
        if (key := (analysis, *arguments)) not in self._results:
            self._results[key] = analysis(self, *arguments)
        result: Result = self._results[key]
        return result

    def cut_out(self, shape: Shape) -> "Scan | None":
        """The box around a shape, with bare paper outside the shape. None if that is nothing."""
        left, top, right, bottom = window = shape.bounds.window_on(*self.ink.shape[::-1])
        if not (runs := runs_of(solid(shape), window)):
            return None
        inside = runs.mask(window)
        pixels, ink = self.pixels[top:bottom, left:right].copy(), self.ink[top:bottom, left:right]
        paper = pixels[inside & ~ink]
        pixels[~inside] = np.median(paper[:: len(paper) // 999 + 1], axis=0) if len(paper) else 255
        part = Scan(pixels)
        part.corner, part.page, part.ink = (left, top), self, _frozen(ink & inside)
        return part


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array


def scan_of(image: PageImage) -> Scan:
    """The last two are kept, so memory stays flat however many pages a script holds."""
    image.frame  # noqa: B018  It raises ReadError, where `stat` would raise OSError.
    return _recent(image, image.path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _recent(image: PageImage, _version: int) -> Scan:
    return Scan(image)
