"""Analyses, kept in the user's cache so that a page is analysed once. Any may be deleted."""

import contextlib
import json
import os
from functools import cache as once
from itertools import count
from pathlib import Path

import numpy as np

from gedi.assist import memory
from gedi.assist.learning.analysis import Analysis, analyse
from gedi.assist.learning.archives import arrays_in, packed
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.locations import bundled, cache
from gedi.storage import disk, own_files
from gedi.version import __version__

_MOST_BYTES = 2**30  # some thousands of pages
_PRUNE_EVERY, _writes = 200, count()


def analysis_of(scan: Scan) -> Analysis:
    if not (image := scan.image):
        return analyse(scan)
    path = _path(image)
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        arrays = arrays_in(path.read_bytes())
        os.utime(path)
        proposals = json.loads(arrays.pop("proposals").tobytes())
        usual, lines = ([*map(memory.proposal_of, some)] for some in proposals)
        return Analysis(usual, lines, **arrays)
    fields = (analysis := analyse(scan))._asdict()
    records = [[*map(memory.record_of, fields.pop(name))] for name in ("usual", "lines")]
    with contextlib.suppress(GediError):  # it is then analysed again
        data = packed(fields | {"proposals": np.frombuffer(json.dumps(records).encode(), np.uint8)})
        own_files.write(path, data)
    if not next(_writes) % _PRUNE_EVERY:
        _prune()
    return analysis


def _prune() -> None:
    """Those that were used longest ago go first."""
    with contextlib.suppress(OSError):
        room, files = _MOST_BYTES, os.scandir(cache() / "analyses")
        for file in sorted(files, key=lambda file: -file.stat().st_mtime):
            if (room := room - file.stat().st_size) < 0:
                os.unlink(file)


def _path(image: PageImage) -> Path:
    state = _edition(), disk.identity(image.path), own_files.size_and_time(image.path), image.number
    return cache() / "analyses" / f"{disk.digest(repr(state).encode())[:24]}.npz"


@once
def _edition() -> object:
    return __version__, [
        own_files.size_and_time(bundled(f"resources/models/{n}.onnx")) for n in ("page", "things")
    ]
