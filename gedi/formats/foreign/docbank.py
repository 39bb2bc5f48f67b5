"""Reads DocBank: a row for each token, with its box in thousandths of the page."""

from gedi.formats.geometry import box_between
from gedi.formats.reading import Reading
from gedi.formats.syntax import rows_of
from gedi.model.levels import REGION, WORD
from gedi.model.zone import TEXT

_NOT_WORDS = ("##LTFigure##", "##LTLine##")


def read(data: bytes, reading: Reading) -> None:
    size = reading.needed_size()
    page = reading.page("", size)
    for line, row in rows_of(data, reading.name):
        try:
            text, *numbers, font, name = row.rstrip().split("\t")
            left, top, right, bottom, red, green, blue = (int(n[:7]) for n in numbers)
        except ValueError:
            raise reading.error(
                "a row needs a token, seven numbers, a font and a class", line
            ) from None
        edges = [
            round(n * side / 1000)
            for n, side in zip((left, top, right, bottom), size * 2, strict=True)
        ]
        attributes = {TEXT: text, "fontFamily": font, "rgb": f"{red} {green} {blue}"}
        word = text not in _NOT_WORDS
        page.add(
            name,
            box_between(edges, reading.notes.odd),
            attributes if word else {},
            None,
            WORD if word else REGION,
        )
    page.order_as_added()
