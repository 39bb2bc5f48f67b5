"""Pixel lists: a count, the height and width, then each zone's pixels, from 1, column by column."""

from collections.abc import Sequence

import msgspec
import numpy as np

from gedi.formats.columns import from_columns
from gedi.formats.labels import PageLabels
from gedi.formats.reading import Reading
from gedi.formats.syntax import rows_of
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing
from gedi.imaging.decode import MAX_PIXELS
from gedi.model.raster import runs_of
from gedi.model.shapes import Box, Pixels


def read(data: bytes, reading: Reading) -> None:
    (_, announced), (line, size), *rows = rows_of(data, reading.name)
    height, width = (int(side[:12]) for side in size.split())
    if not 0 < height * width <= MAX_PIXELS:
        raise reading.error(f"a page has from 1 to {MAX_PIXELS:,} pixels", line)
    if announced.strip().lstrip("0") != str(len(rows)).lstrip("0"):
        raise reading.error(f"it announces {announced.strip()} zones and has {len(rows)}")
    page = reading.page("", (width, height))
    for line, row in rows:
        try:
            stated, name, *listed = row.split()
            pixels, total = np.sort(np.array(listed, np.int64)), int(stated)
        except (ValueError, OverflowError):
            raise reading.error("a row needs a count, a type and whole numbers", line) from None
        if len(pixels) != total:
            raise reading.error(f"the row announces {total} pixels and has {len(pixels)}", line)
        if total and not 1 <= pixels[0] <= pixels[-1] <= height * width:
            raise reading.error(f"pixels are numbered from 1 to {height * width}", line)
        apart = np.diff(pixels) > 1
        runs = total and from_columns(
            pixels[np.append(True, apart)] - 1, pixels[np.append(apart, True)], height
        )
        page.add(name, Pixels(runs) if runs else None, {})


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,), rows = pages, []
    whole = Box(0, 0, *page.size)
    writing.lose_all_but(page)
    for name, shape, _, _ in page.zones:
        if not (runs := runs_of(shape, whole.window)):
            writing.lost[OFF_THE_PAGE] += 1
            continue
        word = "_".join(name.split()) or "_"
        writing.lost[CLIPPED] += not whole.holds(shape.bounds)
        writing.lost["outlines, written as their pixels"] += not isinstance(shape, Pixels)
        writing.lost["types with spaces, written with _"] += word != name
        columns, pixel_rows = np.nonzero(runs.mask().T)
        pixels = (columns + runs.window[0]) * page.size[1] + pixel_rows + runs.window[1] + 1
        listed = msgspec.json.encode(pixels.tolist())[1:-1].replace(b",", b" ")
        rows.append(b"%d %b %b\n" % (len(pixels), word.encode(), listed))
    return b"".join([b"%d\n%d %d\n" % (len(rows), *page.size[::-1]), *rows])
