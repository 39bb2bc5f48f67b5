"""Writes a PNG in which each pixel is the number of its zone's class, from 1."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from gedi.errors import GediError
from gedi.formats.labels import Names, PageLabels
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing
from gedi.imaging.decode import MAX_PIXELS
from gedi.model.raster import runs_of
from gedi.model.shapes import Box
from gedi.model.types import distinct_colour


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,), classes = pages, len(writing.names.classes)
    whole = Box(0, 0, *page.size)
    if whole.area > MAX_PIXELS:
        raise GediError(f"Its page is over the limit of {MAX_PIXELS:,} pixels.")
    mask = np.zeros(page.size[::-1], np.uint8 if classes < 256 else np.uint16)
    writing.lose_all_but(page)
    for zone in sorted(page.zones, key=lambda zone: -zone.shape.area):  # the smaller lies on top
        if not (runs := runs_of(zone.shape, whole.window)):
            writing.lost[OFF_THE_PAGE] += 1
            continue
        left, top, right, bottom = runs.window
        part, inside = mask[top:bottom, left:right], runs.mask()
        writing.lost[CLIPPED] += not whole.holds(zone.shape.bounds)
        writing.lost["zones that cover part of another"] += bool(part.any(where=inside))
        np.copyto(part, writing.names.numbers[zone.type] + 1, where=inside)
    image = Image.fromarray(mask)
    if classes < 256:
        image.putpalette(
            bytes.fromhex("000000" + "".join(distinct_colour(n)[1:] for n in range(classes)))
        )
    image.save(png := io.BytesIO(), "PNG", compress_level=3, bits=8)
    return png.getvalue()


def sidecars(names: Names, _: list[str]) -> dict[str, bytes]:
    lines = ("_background_", *(" ".join(name.splitlines()) for name in names.classes))
    return {"classes.txt": "".join(f"{line}\n" for line in lines).encode()}
