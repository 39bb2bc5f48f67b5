"""Reads hOCR, as HTML, because much of it is not XML."""

import json
import re
from contextlib import suppress

import numpy as np
from lxml import etree

from gedi.formats.geometry import box_between, number, outline_in
from gedi.formats.ids import is_holder
from gedi.formats.labels import ANGLE, DIRECTION, DIRECTIONS
from gedi.formats.reading import PageBuilder, Reading
from gedi.formats.spacing import settle_text, spaced
from gedi.formats.syntax import Element, as_text, text_of
from gedi.model.levels import GLYPH, LINE, REGION, WORD
from gedi.model.notation import number_text, points_text
from gedi.model.shapes import Box
from gedi.model.zone import BASELINE, CONFIDENCE, ID, Key

CLASSES = {  # the level and the type; any other class is a region of its own name
    "ocr_carea": (REGION, "TextRegion"),
    "ocr_par": (REGION, "paragraph"),
    "ocr_photo": (REGION, "ImageRegion"),
    "ocr_separator": (REGION, "SeparatorRegion"),
    "ocr_table": (REGION, "TableRegion"),
    "ocr_line": (LINE, "TextLine"),
    "ocrx_word": (WORD, "Word"),
    "ocrx_cinfo": (GLYPH, "Glyph"),
    "ocrx_block": (REGION, "TextRegion"),
    "ocrx_line": (LINE, "TextLine"),
    "ocr_word": (WORD, "Word"),
    "ocr_cinfo": (GLYPH, "Glyph"),
    "ocr_glyph": (GLYPH, "Glyph"),
}
NAMES = {"x_font": "fontFamily", "x_fsize": "fontSize", "textangle": ANGLE}
# Old releases of kraken part their properties with commas.
_PROPERTY = re.compile(r'([A-Za-z_]\w*)\s*((?:"[^"]*"|[^;,]|,(?!\s+[a-z_]+\s))*+)')
_SPACE = re.compile(r"[ \t\r\n]+")
_CHOICES = ("lstm_choices_", "timestep", "symbol_", "choice_")  # Tesseract's ids for them
_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic"}


def read(data: bytes, reading: Reading) -> None:
    text = text_of(data, reading.name)
    root = etree.fromstring(
        text.encode(), parser := etree.HTMLParser(encoding="utf-8", remove_comments=True)
    )
    if fatal := parser.error_log.filter_from_fatals():
        raise reading.error("the HTML is damaged, or nests too deep", next(iter(fatal)).line)
    if re.search("<html", text, re.I) and not re.search("</(html|body)", text, re.I):
        raise reading.error("it is cut short")
    elements = [element for element in root.iter() if _class(element) == "ocr_page"]
    for element in elements or [root]:
        further = _attributes(element)
        further.pop(ID, None)
        image = further.pop("image", "") or further.pop("file", "")
        box = _box(further.pop("bbox", ""), reading)
        page = reading.page(image, (box.right, box.bottom) if box else (), further)
        page.number = (number(further.get("ppageno")) or 0) + 1
        _read_inside(element, None, page, reading)
        page.order_as_added()


def as_shown(text: str) -> str:
    """With its white space collapsed, as HTML does."""
    return _SPACE.sub(" ", text).strip(" ")


def _read_inside(element: Element, parent: Key | None, page: PageBuilder, reading: Reading) -> str:
    """Returns the text of the zones in an element, with what stands between them."""
    texts, gaps = [], [element.text or ""]
    for child in element:
        if _is_zone(child):
            texts.append(_read_zone(child, parent, page, reading))
            gaps.append("")
        elif child.tag == "del" or child.get(ID, "").startswith(_CHOICES):
            reading.notes.lost["other readings of a text"] += 1
        elif child.tag == "head" or _class(child) == "ocr_page":
            continue
        else:
            gaps[-1] += " " if child.tag == "br" else _read_inside(child, parent, page, reading)
        gaps[-1] += child.tail or ""
    if not texts:
        return gaps[0]
    if _class(element) in ("ocrx_word", "ocr_word"):  # the breaks between glyphs are only layout
        return "".join(texts)
    if CLASSES.get(_class(element), (REGION,))[0] == REGION and element.tag != "span":
        reading.notes.lost["texts that stand in no line"] += sum(bool(gap.strip()) for gap in gaps)
    gaps = [_SPACE.sub(" ", gap) for gap in gaps]
    return gaps[0] + spaced(texts, gaps) + gaps[-1]


def _read_zone(element: Element, parent: Key | None, page: PageBuilder, reading: Reading) -> str:
    attributes, name = _attributes(element), _class(element)
    level, kind = CLASSES.get(name, (REGION, name.partition("_")[2]))
    if name not in CLASSES and element.tag == "span":  # Tesseract's headers and captions
        level = LINE
    first, key = len(page), parent
    if not (holder := is_holder(attributes.get(ID, ""))):
        box = _box(attributes.pop("bbox", "") or attributes.pop("x_bboxes", ""), reading)
        shape = outline_in(attributes.pop("poly", ""), reading.notes.odd) or box
        if "polynomial" in attributes and box:
            _read_baseline(attributes, box)
        if level == WORD:
            attributes |= {_STYLES[str(e.tag)]: "true" for e in element.iter(*_STYLES)}
        key = page.add(element.get("data-type", kind), shape, attributes, parent, level)
    text = as_shown(_read_inside(element, key, page, reading))
    if holder:
        page.dissolve(attributes[ID], first, parent)
    elif key is not None and (level or len(page) == first + 1):
        settle_text(page.attributes_of(key), reading.storable_text(text))
    return text


def _attributes(element: Element) -> dict[str, str]:
    attributes = {name: value for name in (ID, "lang", "style") if (value := element.get(name))}
    if direction := element.get("dir"):
        attributes[DIRECTION] = DIRECTIONS.get(direction, direction)
    for name, value in _PROPERTY.findall(element.get("title", "")):
        value = value.strip()
        if name in ("x_wconf", "x_conf") and (percent := number(value)) is not None:
            attributes[CONFIDENCE] = number_text(round(percent / 100, 10))
        else:
            name = "polynomial" if name == BASELINE else NAMES.get(name, name)
            attributes[name] = value[1:-1] if re.fullmatch('"[^"]*"', value) else value
    if kept := element.get("data-attributes"):
        with suppress(ValueError, AttributeError, RecursionError):
            attributes |= {name: as_text(value) for name, value in json.loads(kept).items()}
    return attributes


def _read_baseline(attributes: dict[str, str], box: Box) -> None:
    """A polynomial, from the bottom left corner of the box."""
    terms = [number(term) for term in attributes["polynomial"].split()]
    if 0 < len(terms) < 6 and None not in terms:
        x = np.linspace(0, box.width, 2 if len(terms) < 3 else 9)
        y = np.polyval(np.array(terms, float), x)
        points = np.column_stack([x + box.x, y + box.bottom]).round()
        attributes.setdefault(BASELINE, points_text(points))  # GEDI keeps a bent one beside it
        del attributes["polynomial"]


def _box(text: str, reading: Reading) -> Box | None:
    edges = [number(edge) for edge in text.split()]
    if len(edges) > 4 and not len(edges) % 4 and None not in edges:  # a box for each character
        return Box.around(np.array(edges))
    return box_between(edges, reading.notes.odd)


def _class(element: Element) -> str:
    names = element.get("class", "").split()
    return next((name for name in names if name.startswith(("ocr_", "ocrx_"))), "")


def _is_zone(element: Element) -> bool:
    """Chapters, choices of letters and the like have a class but no place on the page."""
    name, title = _class(element), element.get("title", "")
    placed = "bbox" in title or "poly" in title
    return bool(name) and name != "ocr_page" and (placed or CLASSES.get(name, (GLYPH,))[0] != GLYPH)
