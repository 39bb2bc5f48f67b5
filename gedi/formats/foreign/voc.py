"""Pascal VOC. Further attributes are written as CVAT writes them."""

from collections import defaultdict
from collections.abc import Container, Sequence

from gedi.formats.geometry import box_between, number, outline_in
from gedi.formats.labels import PageLabels
from gedi.formats.markup import escaped
from gedi.formats.reading import PageBuilder, Reading
from gedi.formats.syntax import Element, child_text, tag_of, xml_of
from gedi.formats.writing import ROUNDED, Writing, flat_attributes
from gedi.model.zone import Key

_EDGES = ("xmin", "ymin", "xmax", "ymax")
_USUAL = {"pose": "Unspecified", "truncated": "0", "difficult": "0"}  # trainers expect these
_OWN = ("occluded", "folder", "path", "segmented")
_GROUPS = ("source", "owner", "actions", "point")
_BOX = "<bndbox>{}</bndbox>".format("".join(f"<{edge}>%d</{edge}>" for edge in _EDGES))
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
    """As text: with a dozen elements for each box, a tree takes twice as long."""
    (page,), further = pages, pages[0].further
    listed, parts = flat_attributes(page), defaultdict[Key | None, list[str]](list)
    boxes = [writing.box_on(page.size, zone.shape) for zone in page.zones]
    for key, zone in reversed(list(enumerate(page.zones))):  # a part before what holds it
        if box := boxes[key]:
            attributes, exact = listed[key], (box.x, box.y, box.right, box.bottom)
            left, top, right, bottom = whole = tuple(map(round, exact))
            writing.lost[ROUNDED] += whole != exact
            held = zone.parent is not None and boxes[zone.parent] and attributes.pop(_PART, "")
            tag = "part" if held else "object"
            usual = "".join([_leaf(name, attributes.pop(name, v)) for name, v in _USUAL.items()])
            edges = _BOX % (left, top, max(right, left + 1), max(bottom, top + 1))
            rest = _further(attributes) + "".join(reversed(parts.pop(key, [])))
            text = f"\n  <{tag}>{_leaf('name', zone.type)}{usual}\n    {edges}{rest}\n  </{tag}>"
            parts[zone.parent if held else None].append(text)
    depth = _leaf("depth", further.pop("depth", "3"))
    size = f"\n  <size><width>{page.size[0]}</width><height>{page.size[1]}</height>{depth}</size>"
    head = f"<annotation>\n  {_leaf('filename', page.image_name)}{size}{_further(further)}"
    return "".join([head, *reversed(parts[None]), "\n</annotation>\n"]).encode()


def _further(attributes: dict[str, str]) -> str:
    groups: dict[str, str] = defaultdict(str)
    for name, value in attributes.items():
        tag, _, leaf = name.partition(".")
        if name in _OWN:
            groups[""] += _leaf(name, value)
        elif tag in _GROUPS and leaf.isascii() and leaf.isidentifier():
            groups[tag] += _leaf(leaf, value)
        else:
            groups["attributes"] += (
                f"<attribute>{_leaf('name', name)}{_leaf('value', value)}</attribute>"
            )
    return "".join(
        [f"\n    <{t}>{xml}</{t}>" if t else f"\n    {xml}" for t, xml in groups.items()]
    )


def _leaf(tag: str, text: str) -> str:
    return f"<{tag}>{escaped(text)}</{tag}>"
