"""Pages' ink in the user's cache, from which a piece comes far sooner than from the image."""

import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np

from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.locations import cache
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box
from gedi.storage import own_files

_FOLDER, _KEPT_DAYS = "inks", 180
_BAND = 128  # rows that are compressed together


class Ink(msgspec.Struct, array_like=True):
    version: str  # of the image
    width: int
    height: int
    bands: list[bytes]

    def window_of(self, box: Box) -> Window:
        return box.window_on(self.width, self.height)

    def piece(self, window: Window) -> Mask:
        left, top, right, bottom = self.window_of(Box.between(*window))
        data = b"".join(map(zlib.decompress, self.bands[top // _BAND : -(-bottom // _BAND)]))
        rows = np.frombuffer(data, np.uint8).reshape(-1, -(-self.width // 8))
        bits = np.unpackbits(
            rows[top % _BAND :][: bottom - top, left // 8 : -(-right // 8)], axis=1
        )
        return bits[:, left % 8 :][:, : right - left].view(bool)

    @property
    def whole(self) -> Mask:
        return self.piece((0, 0, self.width, self.height))


def prune() -> None:
    own_files.prune(cache() / _FOLDER, _KEPT_DAYS)


def ink_of(image: PageImage) -> Ink:
    """Raises ReadError."""
    name = own_files.name_for(image.path)
    version = f"{own_files.size_and_time(image.path)} {image.size}"
    return _ink(image, cache() / _FOLDER / f"{name}-{image.number}.ink", version)


@lru_cache(maxsize=4)
def _ink(image: PageImage, path: Path, version: str) -> Ink:
    with suppress(OSError, msgspec.DecodeError):
        data = path.read_bytes()
        if data[:4] == zlib.crc32(data[4:]).to_bytes(4):
            stored = msgspec.msgpack.decode(data[4:], type=Ink)
            if stored.version == version:
                return stored
    mask = Scan(image).ink
    bits = np.packbits(mask, axis=1)
    bands = [zlib.compress(bits[top : top + _BAND].tobytes()) for top in range(0, len(bits), _BAND)]
    data = msgspec.msgpack.encode(ink := Ink(version, mask.shape[1], len(mask), bands))
    with suppress(GediError):  # it only saves time
        own_files.write(path, zlib.crc32(data).to_bytes(4) + data)
    return ink
