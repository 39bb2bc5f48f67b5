"""Writes a straightened picture of each zone, with its text beside it as OCR trainers take it."""

from collections.abc import Sequence

from gedi.errors import GediError
from gedi.formats.geometry import number
from gedi.formats.labels import ANGLE, PageLabels
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing
from gedi.imaging.crop import crop, slant
from gedi.imaging.decode import decode, png_of
from gedi.model.levels import LINE, levels_of
from gedi.model.notation import baseline_of
from gedi.model.shapes import Box
from gedi.model.zone import TEXT


def write(pages: Sequence[PageLabels], writing: Writing) -> dict[str, bytes]:
    """Of a page that has lines, only those, unless the zones were chosen."""
    (page,), files = pages, {}
    if not page.image:
        raise GediError("Its image was not found, so there is nothing to crop.")
    levels = levels_of(page.zones)
    only_lines = LINE in levels and not writing.chosen
    zones = [
        z for z, level in zip(page.zones, levels, strict=True) if level == LINE or not only_lines
    ]
    writing.lost["zones that are not lines, left out"] += len(levels) - len(zones)
    writing.lose_all_but(PageLabels(page.attributes, zones), (TEXT,))
    writing.lost["places on the page, and types"] += len(zones)
    picture = decode(page.image) if zones else None
    for place, (_, shape, attributes, _) in enumerate(zones, 1):
        assert picture is not None
        angle = slant(shape, baseline_of(attributes), number(attributes.get(ANGLE)))
        if (part := crop(picture, shape, angle)) is None:
            writing.lost[OFF_THE_PAGE] += 1
            continue
        writing.lost[CLIPPED] += not Box(0, 0, *page.size).holds(shape.bounds)
        files[f"_{place:04}.png"] = png_of(part)
        if text := attributes.get(TEXT, "").strip():
            files[f"_{place:04}.gt.txt"] = f"{text}\n".encode()
    return files
