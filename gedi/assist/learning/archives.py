"""Named arrays as bytes, in NumPy's zip format. Reading them runs no code."""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_BYTES = 2**29  # unpacked


def packed(arrays: Mapping[str, Any]) -> bytes:
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def arrays_in(data: bytes) -> dict[str, NDArray[Any]]:
    """Raises ValueError."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError(f"it unpacks to over {MOST_BYTES >> 20} MB")
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
            }
    except Exception as error:  # zipfile and numpy fail in every way on a damaged file
        raise ValueError(str(error)) from error
