"""Writes a straightened picture of each zone, with its text beside it as OCR trainers take it."""

from collections import Counter
from collections.abc import Sequence

from gedi.errors import GediError
from gedi.formats.geometry import number
from gedi.formats.ids import Ids
from gedi.formats.labels import ANGLE, PageLabels
from gedi.formats.tree import Tree
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing
from gedi.imaging.crop import crop, slant
from gedi.imaging.decode import decode, png_of
from gedi.model.levels import LINE
from gedi.model.notation import baseline_of
from gedi.model.shapes import Box
from gedi.model.zone import TEXT


def write(pages: Sequence[PageLabels], writing: Writing) -> dict[str, bytes]:
    """Of a page that has lines, only those, unless the zones were chosen."""
    (page,), files = pages, {}
    if not page.image:
        raise GediError("Its image was not found, so there is nothing to crop.")
    every = Tree(page, Ids(pages), Counter()).nodes
    nodes = every if writing.chosen else [node for node in every if node.level == LINE] or every
    writing.lost["zones that are not lines, left out"] += len(every) - len(nodes)
    writing.lose_all_but(PageLabels(page.attributes, [node.zone for node in nodes]), (TEXT,))
    writing.lost["places on the page, and types"] += len(nodes)
    picture = decode(page.image) if nodes else None
    for place, node in enumerate(nodes, 1):
        assert picture is not None
        _, shape, attributes, _ = node.zone
        angle = slant(shape, baseline_of(attributes), number(node.inherited(ANGLE)))
        if (part := crop(picture, shape, angle)) is None:
            writing.lost[OFF_THE_PAGE] += 1
            continue
        writing.lost[CLIPPED] += not Box(0, 0, *page.size).holds(shape.bounds)
        files[f"_{place:04}.png"] = png_of(part)
        if text := node.whole_text():
            files[f"_{place:04}.gt.txt"] = f"{text}\n".encode()
    return files
