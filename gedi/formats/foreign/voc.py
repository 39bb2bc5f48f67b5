"""Pascal VOC. Further attributes are written as CVAT writes them."""

from collections.abc import Container, Sequence

from lxml import etree

from gedi.formats.geometry import box_between, number, outline_in
from gedi.formats.labels import PageLabels
from gedi.formats.reading import PageBuilder, Reading
from gedi.formats.syntax import Element, add, child_text, tag_of, xml_bytes, xml_of
from gedi.formats.writing import ROUNDED, Writing, flat_attributes
from gedi.model.zone import Key

_EDGES = ("xmin", "ymin", "xmax", "ymax")
_USUAL = {"pose": "Unspecified", "truncated": "0", "difficult": "0"}  # trainers expect these
_OWN = ("occluded", "folder", "path", "segmented")
_GROUPS = ("source", "owner", "actions", "point")
_PART = "vocPart"


def read(data: bytes, reading: Reading) -> None:
    root = xml_of(data, reading.name)
    size = [number(child_text(root, f"size/{side}")) for side in ("width", "height")]
    further = _attributes(root, ("filename", "size", "object"))
    if depth := child_text(root, "size/depth"):
        further["depth"] = depth
    page = reading.page(child_text(root, "filename") or further.get("path", ""), size, further)
    for element in root.iterfind("{*}object"):
        _read_object(element, None, page, reading)


def _read_object(element: Element, parent: Key | None, page: PageBuilder, reading: Reading) -> None:
    box = box_between(
        [number(child_text(element, f"bndbox/{e}")) for e in _EDGES], reading.notes.odd
    )
    attributes = _attributes(element, ("name", "bndbox", "polygon", "part"))
    coordinates = (e.text or "" for e in element.iterfind("{*}polygon//*") if tag_of(e)[0] in "xy")
    shape = outline_in(" ".join(coordinates), reading.notes.odd) or box
    if parent is not None:
        attributes[_PART] = "true"
    key = page.add(child_text(element, "name"), shape, attributes, parent)
    for part in element.iterfind("{*}part"):
        _read_object(part, key, page, reading)


def _attributes(element: Element, known: Container[str]) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for child in element:
        if (tag := tag_of(child)) == "attributes":
            attributes |= {child_text(a, "name"): a.findtext("{*}value") or "" for a in child}
        elif tag not in known:
            for leaf in child.iter():
                if (text := (leaf.text or "").strip()) and text != _USUAL.get(tag):
                    attributes[tag if leaf is child else f"{tag}.{tag_of(leaf)}"] = text
    return attributes


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,), root = pages, etree.Element("annotation")
    further = page.further
    add(root, "filename", text=page.image_name)
    size = add(root, "size")
    for name, value in zip(
        ("width", "height", "depth"), (*page.size, further.pop("depth", 3)), strict=True
    ):
        add(size, name, text=str(value))
    _write_attributes(root, further)
    elements: dict[Key | None, Element] = {}
    for key, (zone, attributes) in enumerate(zip(page.zones, flat_attributes(page), strict=True)):
        if box := writing.box_on(page.size, zone.shape):
            part = zone.parent in elements and bool(attributes.pop(_PART, ""))
            element = elements[key] = (
                add(elements[zone.parent], "part") if part else add(root, "object")
            )
            add(element, "name", text=zone.type)
            for name, usual in _USUAL.items():
                add(element, name, text=attributes.pop(name, usual))
            exact = box.x, box.y, box.right, box.bottom
            left, top, right, bottom = map(round, exact)
            writing.lost[ROUNDED] += (left, top, right, bottom) != exact
            edges = add(element, "bndbox")
            for name, edge in zip(
                _EDGES, (left, top, max(right, left + 1), max(bottom, top + 1)), strict=True
            ):
                add(edges, name, text=str(edge))
            _write_attributes(element, attributes)
    return xml_bytes(root)


def _write_attributes(element: Element, attributes: dict[str, str]) -> None:
    def group(tag: str) -> Element:
        return add(element, tag) if (found := element.find(tag)) is None else found

    for name, value in attributes.items():
        tag, _, leaf = name.partition(".")
        if name in _OWN:
            add(element, name, text=value)
        elif tag in _GROUPS and leaf.isascii() and leaf.isidentifier():
            add(group(tag), leaf, text=value)
        else:
            entry = add(group("attributes"), "attribute")
            add(entry, "name", text=name)
            add(entry, "value", text=value)
