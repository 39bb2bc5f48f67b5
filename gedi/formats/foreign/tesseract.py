"""Reads Tesseract's TSV: a row for each page, block, paragraph, line and word."""

from collections import defaultdict

from gedi.formats.geometry import box_at, number
from gedi.formats.reading import Reading
from gedi.formats.syntax import rows_of
from gedi.model.levels import LINE, REGION, WORD
from gedi.model.notation import number_text
from gedi.model.zone import CONFIDENCE, TEXT, Key

_LEVELS = {
    2: (REGION, "TextRegion"),
    3: (REGION, "paragraph"),
    4: (LINE, "TextLine"),
    5: (WORD, "Word"),
}


def read(data: bytes, reading: Reading) -> None:
    (_, header), *rows = rows_of(data, reading.name)
    # Tesseract quotes nothing, so a quotation mark is text unless a spreadsheet has been at it.
    quoted = '"' in header
    keys: dict[tuple[float | None, ...], Key] = {}  # by page, block, paragraph and line
    words: dict[tuple[int, Key], list[str]] = defaultdict(list)
    page_number = None
    for line, row in rows:
        cells = [
            cell[1:-1].replace('""', '"') if quoted and cell[:1] == '"' else cell
            for cell in row.split("\t", 11)
        ]
        values = list(map(number, cells[:11]))
        if len(values) < 11 or None in values or values[0] not in (1, *_LEVELS):
            raise reading.error("a row needs eleven numbers, the first from 1 to 5", line)
        depth, (x, y, width, height, percent) = int(values[0] or 0), values[6:]
        if values[1] != page_number or depth == 1:
            page_number, page = values[1], reading.page("", (width, height) if depth == 1 else ())
            page.number = page_number
            keys.clear()
        if depth > 1:
            text = "".join(cells[11:]).strip() if depth == 5 else ""
            attributes = {TEXT: text} if text else {}
            if percent is not None and percent >= 0:
                attributes[CONFIDENCE] = number_text(round(percent / 100, 10))
            (level, name), parent = _LEVELS[depth], keys.get(tuple(values[1:depth]))
            box = box_at(x, y, width, height, reading.notes.odd)
            keys[tuple(values[1 : depth + 1])] = page.add(name, box, attributes, parent, level)
            if text and parent is not None:
                words[len(reading.pages) - 1, parent].append(reading.storable_text(text))
    for (index, key), texts in words.items():
        reading.pages[index].attributes_of(key)[TEXT] = " ".join(texts)
    for page in reading.pages:
        page.order_as_added()
