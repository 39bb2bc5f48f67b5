"""A page's pixels and ink, each made when it is first asked for."""

from functools import cached_property, lru_cache

from gedi.imaging.decode import PageImage, Picture, decode
from gedi.imaging.ink import find_ink
from gedi.model.runs import Mask


class Scan:
    """Its arrays are shared, and so cannot be written to."""

    def __init__(self, image: PageImage) -> None:
        self.image = image

    @cached_property
    def pixels(self) -> Picture:
        """Grey (height, width), or RGB (height, width, 3)."""
        pixels = decode(self.image)
        pixels.flags.writeable = False
        return pixels

    @cached_property
    def ink(self) -> Mask:
        """True where the scorer sees ink."""
        ink = find_ink(self.pixels)
        ink.flags.writeable = False
        return ink


def scan_of(image: PageImage) -> Scan:
    """The last two are kept, so memory stays flat however many pages a script holds."""
    image.frame  # noqa: B018  It raises ReadError, where `stat` would raise OSError.
    return _recent(image, image.path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _recent(image: PageImage, _version: int) -> Scan:
    return Scan(image)
