"""A page with its zones, as HTML for a notebook."""

from contextlib import suppress
from html import escape

import numpy as np
from PIL import ImageColor

from gedi.errors import ReadError
from gedi.imaging.decode import PageImage, Picture, data_address, decode, halvings_for
from gedi.model.page import Page
from gedi.model.shapes import Pixels
from gedi.model.types import TypeSet
from gedi.model.zone import TEXT
from gedi.storage.pages import page_size

_PIXELS = 3_000_000
_SIDE = 800  # of the longer side, on screen


def page_html(page: Page, image: PageImage | None, types: TypeSet, title: str) -> str:
    (width, height), counts = page_size(page, image), page.type_counts()
    types = types.with_plain(counts)
    drawn = [f'<rect width="{width}" height="{height}" fill="white"/>']
    with suppress(ReadError):
        if image:
            address = data_address(_tinted(page, image, types))
            drawn.append(f'<image width="{width}" height="{height}" href="{address}"/>')
    for zone in map(page.__getitem__, page):
        points = " ".join(f"{n:.0f}" for n in zone.shape.outline.ravel().tolist())
        colour, tip = types[zone.type].colour, f"{zone.type} {zone.attributes.get(TEXT, '')}"
        drawn.append(
            f'<polygon points="{points}" stroke="{colour}" stroke-width="1.5" fill="{colour}" '
            f'fill-opacity="0.08" vector-effect="non-scaling-stroke">'
            f"<title>{escape(tip.strip())}</title></polygon>"
        )
    legend = "".join(
        f'&emsp;<span style="color:{types[name].colour}">■</span>&nbsp;{escape(name)}&nbsp;{count}'
        for name, count in counts.items()
    )
    style = f"width:{_SIDE * width // max(width, height)}px;max-width:100%;border:1px solid #aaa"
    return (
        f"<div><p>{escape(title)}{legend}</p>"
        f'<svg viewBox="0 0 {width} {height}" style="{style}">{"".join(drawn)}</svg></div>'
    )


def _tinted(page: Page, image: PageImage, types: TypeSet) -> Picture:
    """The pixels of each pixel region get its colour."""
    halvings = halvings_for(image, _PIXELS)
    picture, step = np.atleast_3d(decode(image, halvings)), 2**halvings
    picture = np.broadcast_to(picture, (*picture.shape[:2], 3)).copy()
    for zone in map(page.__getitem__, page):
        if isinstance(zone.shape, Pixels):
            runs = zone.shape.runs.clipped((0, 0, picture.shape[1] * step, picture.shape[0] * step))
            x, y = (runs.points() // step).T
            picture[y, x] = ImageColor.getrgb(types[zone.type].colour)
    return picture
