"""Writes ALTO 4.4. A type becomes an OtherTag, and an attribute with no other place a RoleTag."""

from collections.abc import Mapping, Sequence

from gedi.formats.foreign import alto_schema as schema
from gedi.formats.ids import HOLDER, Ids
from gedi.formats.kinds import KIND
from gedi.formats.labels import ALTERNATIVE, DIRECTION, DIRECTIONS, PRINT_SPACE, PageLabels
from gedi.formats.spacing import drop_text_of_parts, gaps_for, keep_text_if_other, spaced
from gedi.formats.syntax import Element, add, schema_root, xml_bytes
from gedi.formats.tree import Node, Tree
from gedi.formats.writing import Writing
from gedi.model.levels import GLYPH, LINE, PLAIN_TYPES, REGION
from gedi.model.notation import baseline_of, number_text, points_in, points_text
from gedi.model.shapes import Box, Points, Shape
from gedi.model.zone import BASELINE, TEXT, TYPE

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
_SCHEMA = "http://www.loc.gov/standards/alto/v4/alto-4-4.xsd"
_SHORT_DIRECTIONS = {long: short for short, long in DIRECTIONS.items()}
_ALIGNMENTS = {ours: theirs for theirs, ours in schema.ALIGNMENTS.items()}
_BLOCKS = {"text": "TextBlock", "separator": "GraphicalElement", "table": "ComposedBlock"}
_PLAIN_BLOCKS = {"Illustration": "ImageRegion", "GraphicalElement": "SeparatorRegion"}


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    root = schema_root("alto", NAMESPACE, _SCHEMA)
    description = add(root, "Description")
    add(description, "MeasurementUnit", text="pixel")
    add(add(description, "sourceImageInformation"), "fileName", text=pages[0].image_name)
    file = _File(root, Ids(pages), writing)
    for page in pages:
        file.write_page(page)
    file.styles[:] = sorted(file.styles, key=lambda style: style.tag != "TextStyle")
    for part in (file.styles, file.tags, file.order):
        if not len(part):
            root.remove(part)
    return xml_bytes(root)


class _File:
    def __init__(self, root: Element, ids: Ids, writing: Writing) -> None:
        self.styles, self.tags = add(root, "Styles"), add(root, "Tags")
        self.order, self._layout = add(root, "ReadingOrder"), add(root, "Layout")
        self._ids, self._writing = ids, writing
        self._shared: dict[tuple[object, ...], str] = {}  # the ids of styles and tags

    def write_page(self, page: PageLabels) -> None:
        tree, further = (
            Tree(page, self._ids, self._writing.lost),
            page.numbered("PHYSICAL_IMG_NR", 1),
        )
        tree.count_lost_order(LINE)
        width, height = page.size
        own = {"ID": self._ids.new("page-"), "WIDTH": str(width), "HEIGHT": str(height)}
        own |= {"PHYSICAL_IMG_NR": "1", **_allowed("Page", further)}
        points = points_in(further.get(PRINT_SPACE, ""))
        box = Box(0, 0, width, height) if points is None else Box.around(points)
        if points_text(box.outline) == further.get(PRINT_SPACE):
            del further[PRINT_SPACE]
        space = add(add(self._layout, "Page", own), "PrintSpace", _placed(box))
        self._attribute_tags(further, own["ID"])
        for node in tree.roots:
            self._write_block(space, node)
        for chain in tree.region_chains():
            group = add(self.order, "OrderedGroup", {"ID": self._ids.new("order-")})
            for node in chain:
                add(group, "ElementRef", {"ID": self._ids.new("place-"), "REF": node.id})

    def _write_block(self, parent: Element, node: Node) -> None:
        attributes, regions, lines = node.attributes(), node.at(REGION), node.at(LINE)
        tag = "ComposedBlock" if regions else _BLOCKS.get(node.kind, "Illustration")
        if (attributes.get(KIND), tag) in (
            ("text", "TextBlock"),
            ("separator", "GraphicalElement"),
        ):
            del attributes[KIND]
        if tag != "TextBlock" or lines:
            drop_text_of_parts(
                attributes, [part.text for part in node.children], self._writing.lost
            )
        elif node.text.strip():
            del attributes[TEXT]
        element = holder = self._write_zone(parent, tag, node, attributes)
        if regions and lines:
            holder = self._holder(element, "TextBlock", node.zone.shape)
        for line in lines:
            self._write_line(holder, line)
        for region in regions:
            self._write_block(element, region)
        if tag == "TextBlock" and not lines and node.text.strip():
            line_of_text = self._holder(element, "TextLine", node.zone.shape)
            self._holder(line_of_text, "String", node.zone.shape).set("CONTENT", node.text)

    def _write_line(self, parent: Element, node: Node) -> None:
        attributes, own, text = node.attributes(), {}, node.text
        if (baseline := baseline_of(attributes)) is not None:
            own["BASELINE"] = _listed(baseline)
            del attributes[BASELINE]
        hyphen = attributes.get(schema.HYPHEN, "")
        hyphen = attributes.pop(schema.HYPHEN) if hyphen and text.endswith(hyphen) else ""
        text = text.removesuffix(hyphen)
        words = [word.text for word in node.children] or [text]
        gaps = gaps_for(words, text)
        keep_text_if_other(attributes, spaced(words, gaps) + hyphen, self._writing.lost)
        whole = {} if node.children else _allowed("String", attributes)
        element = self._write_zone(parent, "TextLine", node, attributes, own)
        for word, gap in zip(node.children, gaps[1:], strict=False):
            self._write_word(element, word)
            if gap:
                add(element, "SP")
        if not node.children:
            self._holder(element, "String", node.zone.shape).attrib.update(
                {"CONTENT": text, **whole}
            )
        if hyphen:
            add(element, "HYP", {"CONTENT": hyphen})

    def _write_word(self, parent: Element, node: Node) -> None:
        attributes = node.attributes()
        text = attributes.pop(TEXT, "")
        others: list[str] = []
        while node.level != GLYPH and (name := f"{ALTERNATIVE}{len(others) + 1}") in attributes:
            others.append(attributes.pop(name))
        if node.level == GLYPH and len(text) != 1:
            attributes[TEXT], text = text, text[:1] or " "  # ALTO wants just one character
            keep_text_if_other(attributes, text, self._writing.lost)
        tag = "Glyph" if node.level == GLYPH else "String"
        element = self._write_zone(parent, tag, node, attributes, {"CONTENT": text})
        for other in others:
            add(element, "ALTERNATIVE", text=other)
        for glyph in node.children:
            self._write_word(element, glyph)

    def _write_zone(
        self,
        parent: Element,
        tag: str,
        node: Node,
        attributes: dict[str, str],
        own: Mapping[str, str] = {},
    ) -> Element:
        name, shape = node.zone.type, node.zone.shape
        own = {"ID": node.id, **_placed(shape), **own, **_allowed(tag, attributes)}
        if tag in ("TextBlock", "TextLine") and attributes.get(DIRECTION) in _SHORT_DIRECTIONS:
            own["BASEDIRECTION"] = _SHORT_DIRECTIONS[attributes.pop(DIRECTION)]
        typed = name != _PLAIN_BLOCKS.get(tag, PLAIN_TYPES[node.level])
        if node.level == GLYPH:
            self._attribute_tags({TYPE: name, **attributes} if typed else attributes, node.id)
        else:
            styles = self._styles(attributes) if attributes else []
            tags = [self._share(self.tags, "OtherTag", {"LABEL": name})] if typed else []
            tags += self._attribute_tags(attributes)
            own |= {
                n: " ".join(ids) for n, ids in (("STYLEREFS", styles), ("TAGREFS", tags)) if ids
            }
        element = add(parent, tag, own)
        if type(shape) is not Box:
            add(add(element, "Shape"), "Polygon", {"POINTS": _listed(self._writing.outline(shape))})
        return element

    def _holder(self, parent: Element, tag: str, shape: Shape) -> Element:
        return add(parent, tag, {"ID": self._ids.new(HOLDER), **_placed(shape)})

    def _styles(self, attributes: dict[str, str]) -> list[str]:
        font, paragraph = _allowed("TextStyle", attributes), _allowed("ParagraphStyle", attributes)
        if styles := [
            s for s, name in schema.FONT_STYLES.items() if attributes.get(name) == "true"
        ]:
            font["FONTSTYLE"] = " ".join(styles)
            for style in styles:
                del attributes[schema.FONT_STYLES[style]]
        if attributes.get("align") in _ALIGNMENTS:
            paragraph["ALIGN"] = _ALIGNMENTS[attributes.pop("align")]
        both = (("TextStyle", font), ("ParagraphStyle", paragraph))
        return [self._share(self.styles, tag, style) for tag, style in both if style]

    def _attribute_tags(self, attributes: dict[str, str], of: str = "") -> list[str]:
        """Pages and glyphs cannot refer to tags, so theirs say what they are `of`."""
        kind = f"{schema.ATTRIBUTE_TAG} of {of}" if of else schema.ATTRIBUTE_TAG
        tags = ({"TYPE": kind, "LABEL": n, "DESCRIPTION": value} for n, value in attributes.items())
        return [self._share(self.tags, "RoleTag", tag) for tag in tags]

    def _share(self, parent: Element, tag: str, attributes: dict[str, str]) -> str:
        if (key := (tag, *attributes.items())) not in self._shared:
            self._shared[key] = self._ids.new("tag-" if parent is self.tags else "style-")
            add(parent, tag, {"ID": self._shared[key], **attributes})
        return self._shared[key]


def _allowed(tag: str, attributes: dict[str, str]) -> dict[str, str]:
    """Remove and return, under ALTO's names, the attributes that an element may have."""
    allowed = {}
    for name, check in schema.ALLOWED[tag].items() if attributes else ():
        if (ours := schema.NAMES.get(name, name)) in attributes and check(attributes[ours]):
            allowed[name] = attributes.pop(ours)
    return allowed


def _placed(shape: Shape) -> dict[str, str]:
    return dict(zip(schema.BOX, map(number_text, shape.bounds), strict=True))


def _listed(points: Points) -> str:
    """With spaces alone, which is all that some programs read."""
    return points_text(points.round(3))[1:-1].replace(");(", " ").replace(",", " ")
