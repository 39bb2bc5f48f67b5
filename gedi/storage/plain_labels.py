"""The label files of a folder that needs no pairing, listed in next to no memory."""

import os
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from gedi.storage.layouts import may_have_labels_elsewhere
from gedi.storage.names import base
from gedi.storage.scanning import in_natural_order, walk

_CHUNK = 10_000  # names


class PlainLabels:
    """Where each is an x.xml, none can stand for another, and so each is a document."""

    def __init__(self, folder: Path) -> None:
        """It is empty if the folder is not so plain."""
        self._chunks: list[bytes] = []
        self._count = 0
        if not folder.is_dir() or may_have_labels_elsewhere(folder):
            return
        unreadable: dict[str, str] = {}
        labels = (name for name, is_image in walk(folder, True, (), unreadable) if not is_image)
        chunks, count = [], 0
        while names := list(islice(labels, _CHUNK)):
            if any(base(name).partition(".")[2] != "xml" for name in names):
                return
            chunks.append(zlib.compress(os.fsencode("\0".join(in_natural_order(names))), 1))
            count += len(names)
        if not unreadable:
            self._chunks, self._count = chunks, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        for chunk in self._chunks:
            yield from os.fsdecode(zlib.decompress(chunk)).split("\0")
