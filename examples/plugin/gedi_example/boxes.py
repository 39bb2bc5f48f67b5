"""A format: a line that names the image, and then a line for each box."""

import json
from collections.abc import Sequence

import gedi
from gedi.formats.labels import PageLabels
from gedi.formats.reading import Reading
from gedi.formats.writing import Writing

TITLE = "Box list"
SUFFIX = ".boxes"
SIGNATURE = r"boxes of "  # a pattern for how its files begin


def read(data: bytes, reading: Reading) -> None:
    heading, *lines = data.decode(errors="replace").splitlines()
    page = reading.page(heading.removeprefix("boxes of "))
    for number, line in enumerate(lines, 2):
        try:
            name, *place = json.loads(line)
            page.add(str(name), gedi.Box(*map(float, place)), {})
        except (TypeError, ValueError):
            raise reading.error("it is not a type and four numbers", number) from None


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,) = pages
    writing.lose_all_but(page)
    boxes = [(zone.type, writing.box_on(page.size, zone.shape)) for zone in page.zones]
    lines = [json.dumps([name, *box]) for name, box in boxes if box]
    return "\n".join([f"boxes of {page.image_name}", *lines, ""]).encode()
