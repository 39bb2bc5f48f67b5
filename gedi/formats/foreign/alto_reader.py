"""Reads ALTO 1 to 4."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from gedi.formats.foreign import alto_schema as schema
from gedi.formats.geometry import box_at, ellipse, number, outline_in, outline_of
from gedi.formats.ids import is_holder
from gedi.formats.kinds import implied_kind, state_kind
from gedi.formats.labels import ALTERNATIVE, DIRECTION, DIRECTIONS, PRINT_SPACE
from gedi.formats.reading import Reading
from gedi.formats.spacing import settle_text, spaced
from gedi.formats.syntax import Element, child_text, own_attributes, skip, tag_of, xml_of
from gedi.model.levels import GLYPH, LINE, REGION, WORD
from gedi.model.notation import points_in, points_text
from gedi.model.order import Order
from gedi.model.shapes import Box, Outline, Polygon
from gedi.model.zone import BASELINE, ID, TYPE, Key

_PER_INCH = {"mm10": 254, "inch1200": 1200}
_USUAL_DPI = 300
_ZONES = {  # the level, and the type where no tag gives one
    "TextBlock": (REGION, "TextRegion"),
    "ComposedBlock": (REGION, "TextRegion"),
    "Illustration": (REGION, "ImageRegion"),
    "GraphicalElement": (REGION, "SeparatorRegion"),
    "TextLine": (LINE, "TextLine"),
    "String": (WORD, "Word"),
    "Glyph": (GLYPH, "Glyph"),
}
_SPACES = {"TopMargin": -2, "LeftMargin": -1, "RightMargin": 1, "BottomMargin": 2}  # as read
_REFERENCES = ("IDNEXT", "STYLEREFS", "TAGREFS", "PROCESSINGREFS", "PROCESSING")
_READ_APART = {*schema.BOX, *_REFERENCES, "BASELINE", "CONTENT", "type"}


def read(data: bytes, reading: Reading) -> None:
    root = xml_of(data, reading.name)
    _count_unread(root, reading.notes.lost)
    file = _File(root, reading)
    for element in root.iterfind("{*}Layout/{*}Page"):
        file.read_page(element)


class _File:
    def __init__(self, root: Element, reading: Reading) -> None:
        self._root, self._reading, self._odd = root, reading, reading.notes.odd
        self._unit = child_text(root, "Description/MeasurementUnit").lower()
        self._image = child_text(root, "Description/sourceImageInformation/fileName")
        self._styles = {s.get("ID"): _renamed(s) for s in root.iterfind("{*}Styles/*")}
        self._tags = {tag.get("ID"): tag for tag in root.iterfind("{*}Tags/*")}
        self._about: dict[str, list[str]] = defaultdict(list)  # tags of what has no TAGREFS
        for name, tag in self._tags.items():
            self._about[tag.get("TYPE", "").removeprefix(f"{schema.ATTRIBUTE_TAG} of ")] += [
                name or ""
            ]
        if self._unit not in ("", "pixel", *_PER_INCH):
            raise reading.error(
                f"its MeasurementUnit “{self._unit}” is not pixel, mm10 or inch1200"
            )

    def read_page(self, element: Element) -> None:
        size = [number(element.get(name)) or 0 for name in ("WIDTH", "HEIGHT")]
        self._scale = self._pixels_per_unit(size)
        further = self._attributes(element)
        further.pop(ID, None)
        whole = Box(0, 0, *(size * self._scale).round().tolist())
        for space in element:
            if tag_of(space) != "PrintSpace":
                self._reading.notes.lost["margins (the blocks in them are kept)"] += 1
            elif (shape := self._shape(space)) and shape != whole:
                further[PRINT_SPACE] = points_text(shape.outline)
        self._page = self._reading.page(self._image, whole[2:], further)
        self._page.number = number(element.get("PHYSICAL_IMG_NR"))
        self._reading.notes.lost[f"measurements in {self._unit}, turned into pixels"] += (
            self._unit in _PER_INCH
        )
        lines = element.iter("{*}TextLine")
        self._has_words = any(len(line.findall("{*}String")) > 1 for line in lines)
        spaces = sorted(element, key=lambda space: _SPACES.get(tag_of(space), 0))
        for block in (block for space in spaces for block in space):
            if tag_of(block) != "Shape":
                self._read_zone(block, None)
        self._read_order(element)

    def _pixels_per_unit(self, stated: list[float]) -> np.typing.NDArray[np.float64]:
        if self._unit == "pixel":
            return np.ones(2)
        size = self._reading.size_of_next(self._image) if all(stated) else None
        scale = np.array([size[0] / stated[0], size[1] / stated[1]]) if size else None
        if not self._unit:  # the old schemas say mm10, but most such files mean pixels
            fits = scale is not None and scale[0] != 1 and abs(scale[0] / scale[1] - 1) < 0.02
            taken = "scaled to the image" if fits else "taken as pixels"
            self._odd[f"pages with no MeasurementUnit, {taken}"] += 1
            return scale if scale is not None and fits else np.ones(2)
        if scale is not None:
            return scale
        self._odd[f"pages in {self._unit} with no size or no image, taken as {_USUAL_DPI} dpi"] += 1
        return np.full(2, _USUAL_DPI / _PER_INCH[self._unit])

    def _read_zone(self, element: Element, parent: Key | None) -> str:
        """Returns its text."""
        page, tag = self._page, tag_of(element)
        if tag not in _ZONES:
            skip(element, self._reading.notes.lost)
            return ""
        first, attributes = len(page), self._attributes(element)
        (level, name), key = _ZONES[tag], parent
        if not (holder := is_holder(attributes.get(ID, ""))):
            name = attributes.pop(TYPE, name)
            if tag in ("TextBlock", "GraphicalElement") or (
                tag == "Illustration" and implied_kind(name) == "text"
            ):
                state_kind(attributes, name, implied_kind(_ZONES[tag][1]))
            shape = self._shape(element)
            if baseline := element.get("BASELINE"):
                self._read_baseline(baseline, shape, attributes)
            key = page.add(name, shape, attributes, parent, level)
            attributes = page.attributes_of(key)
        if level == LINE:
            text = self._read_line(element, key, attributes)
        else:
            text = self._read_children(element, key, attributes)
        if holder:
            page.dissolve(attributes[ID], first, parent)
        # A region states its own text only through a line that holds no words.
        elif level or len(page) == first + 1:
            settle_text(attributes, text)
        return text

    def _read_children(self, element: Element, key: Key | None, attributes: dict[str, str]) -> str:
        texts, others = [], []
        for child in element:
            if (tag := tag_of(child)) in ("ALTERNATIVE", "Variant"):
                others.append(child.get("CONTENT") or child.text or "")
            elif tag != "Shape":
                texts.append(self._read_zone(child, key))
        attributes |= {f"{ALTERNATIVE}{n}": text for n, text in enumerate(others, 1)}
        return element.get("CONTENT", "\n".join(texts))

    def _read_line(self, line: Element, key: Key | None, attributes: dict[str, str]) -> str:
        words, gaps, hyphen = [], [""], ""
        alone = len(line.findall("{*}String")) == 1
        for child in line:
            if (tag := tag_of(child)) == "SP":
                gaps[-1] = " "
                self._reading.notes.lost["positions of spaces"] += "HPOS" in child.attrib
            elif tag == "HYP":
                hyphen = attributes[schema.HYPHEN] = child.get("CONTENT", "-")
            elif tag == "String":
                if alone and self._is_the_line(child, line):
                    attributes |= {
                        n: v for n, v in self._attributes(child).items() if n not in (ID, TYPE)
                    }
                    words.append(self._read_children(child, key, attributes))
                else:
                    words.append(self._read_zone(child, key))
                gaps.append("")
            elif tag != "Shape":
                skip(child, self._reading.notes.lost)
        return spaced(words, gaps) + hyphen

    def _is_the_line(self, string: Element, line: Element) -> bool:
        """ALTO has no text of a line, so programs write it as one String as large as the line."""
        box = [string.get(name) for name in schema.BOX]
        if string.find("{*}Glyph") is not None or string.find("{*}Shape") is not None:
            return False
        if any(box) and box != [line.get(name) for name in schema.BOX]:
            return False
        name = string.get("ID", "")
        return is_holder(name) or not any(box) or not (self._has_words or name)

    def _attributes(self, element: Element) -> dict[str, str]:
        attributes: dict[str, str] = {}
        for name in element.get("STYLEREFS", "").split():
            attributes |= self._styles.get(name, {})
            if name not in self._styles:
                self._odd["references to a style or tag that is not there"] += 1
        attributes.pop(ID, None)
        attributes |= _renamed(element)
        tagged = element.get("TAGREFS", "").split() + self._about.get(element.get("ID") or " ", [])
        typed = False
        for name in tagged:
            if (tag := self._tags.get(name)) is None:
                self._odd["references to a style or tag that is not there"] += 1
            elif tag.get("TYPE", "").partition(" ")[0] == schema.ATTRIBUTE_TAG:
                attributes[tag.get("LABEL", "")] = tag.get("DESCRIPTION", "")
            elif not typed and tag_of(tag) in schema.TYPE_TAGS:
                attributes[TYPE], typed = tag.get("LABEL", ""), True
            else:
                labels = attributes.get(tag_of(tag)), tag.get("LABEL")
                attributes[tag_of(tag)] = "; ".join(filter(None, labels))
        if "TYPE" in attributes and TYPE not in attributes:
            attributes[TYPE] = attributes.pop("TYPE")
        return attributes

    def _shape(self, element: Element) -> Outline | None:
        drawn, shape = element.find("{*}Shape/*"), None
        if drawn is not None and tag_of(drawn) == "Polygon":
            shape = outline_in(drawn.get("POINTS", ""), self._odd)
        elif drawn is not None:
            x, y, across, down, radius, angle = (
                number(drawn.get(name)) or 0
                for name in ("HPOS", "VPOS", "HLENGTH", "VLENGTH", "RADIUS", "ROTATION")
            )
            shape = ellipse(x, y, radius or across / 2, radius or down / 2, angle)
            self._reading.notes.lost["circles and ellipses, read as polygons"] += 1
        x0, y0, width, height = (number(element.get(name)) for name in schema.BOX)
        shape = shape or box_at(x0, y0, width, height, self._odd)
        if shape is None or self._unit == "pixel":
            return shape
        points = (shape.outline * self._scale).round()
        return (
            Polygon(points)
            if type(shape) is Polygon
            else outline_of(points.ravel().tolist(), self._odd)
        )

    def _read_baseline(self, text: str, shape: Outline | None, attributes: dict[str, str]) -> None:
        points = points_in(text)
        if points is not None and len(points) > 1:
            points = points if self._unit == "pixel" else (points * self._scale).round()
        elif shape and (y := number(text)) is not None:  # before 4.2 it was a height alone
            y = round(y * self._scale[1])
            points = np.array([(shape.bounds.x, y), (shape.bounds.right, y)], float)
        else:
            self._odd["baselines with under two usable points, left out"] += 1
            return
        attributes[BASELINE] = points_text(points)

    def _read_order(self, page: Element) -> None:
        if not (groups := self._root.findall("{*}ReadingOrder/*")):
            self._page.order_as_added(_linked(page))
            return
        here = {element.get("ID", "") for element in page.iter()}
        several_pages = len(self._root.findall("{*}Layout/{*}Page")) > 1
        for chain in (chain for group in groups for chain in _chains(group)):
            self._page.order(name for name in chain if name in here or not several_pages)


def _linked(page: Element) -> list[list[str]]:
    """The ids of blocks, in the chains that IDNEXT makes."""
    if not (linked := page.findall(".//*[@IDNEXT]")):
        return []
    ids = list(dict.fromkeys(element.get("ID", "") for element in page.iter()))
    keys = {name: key for key, name in enumerate(ids)}
    links = {keys[e.get("ID", "")]: keys[to] for e in linked if (to := e.get("IDNEXT", "")) in keys}
    return [[ids[key] for key in chain] for chain in Order(links).chains]


def _count_unread(root: Element, lost: Counter[str]) -> None:
    for element in root.iterfind("{*}Description/*"):
        details = element if tag_of(element) == "sourceImageInformation" else [element]
        for detail in details:
            if tag_of(detail) not in ("fileName", "MeasurementUnit"):
                skip(detail, lost)
    users = root.iterfind(".//*[@TAGREFS]")
    used = {name for element in users for name in element.get("TAGREFS", "").split()}
    for tag in root.iterfind("{*}Tags/*"):
        if tag.get("TYPE", "").startswith(schema.ATTRIBUTE_TAG):
            continue
        if tag.get("ID") not in used:
            lost["tags that nothing uses"] += 1
        elif len(tag.attrib) > 2 or len(tag):
            lost["descriptions and addresses of tags"] += 1


def _chains(group: Element) -> Iterator[list[str]]:
    if tag_of(group) == "UnorderedGroup":
        for member in group:
            yield from _chains(member)
    else:
        yield [name for member in group.iter() for name in member.get("REF", "").split()]


def _renamed(element: Element) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, value in own_attributes(element).items():
        if name in ("STYLE", "FONTSTYLE"):
            attributes |= {schema.FONT_STYLES.get(style, style): "true" for style in value.split()}
        elif name == "BASEDIRECTION":
            attributes[DIRECTION] = DIRECTIONS.get(value, value)
        elif name == "ALIGN":
            attributes["align"] = schema.ALIGNMENTS.get(value, value)
        elif name == "ID":
            attributes[ID] = value
        elif name not in _READ_APART:
            attributes[schema.NAMES.get(name, name)] = value
    return attributes
