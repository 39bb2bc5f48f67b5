"""Reads PAGE XML, 2010 to 2024, with what Transkribus and eScriptorium add to it."""

from collections.abc import Iterable, Iterator

from gedi.formats.foreign import page_schema as schema
from gedi.formats.geometry import number, outline_in
from gedi.formats.ids import is_holder
from gedi.formats.kinds import REGION_TYPES, state_kind
from gedi.formats.labels import ALTERNATIVE, ANGLE
from gedi.formats.reading import PageBuilder, Reading
from gedi.formats.syntax import Element, child_text, own_attributes, skip, tag_of, xml_of
from gedi.model.levels import GLYPH, LINE, REGION, WORD
from gedi.model.notation import points_in, points_text
from gedi.model.zone import BASELINE, CONFIDENCE, ID, TEXT, Key

_LEVELS = {"TextLine": LINE, "Word": WORD, "Glyph": GLYPH}
_KINDS = {tag: kind for kind, tag in REGION_TYPES.items()} | {"TableCell": "text"}
_READ_OF_TEXT = frozenset({"index", "conf"})
_RENAMED = {"orientation": ANGLE, "row": "rowIndex", "col": "columnIndex"}


def read(data: bytes, reading: Reading) -> None:
    root = xml_of(data, reading.name)
    about = {name: root.get(name, "") for name in ("pcGtsId",)}
    for element in root.iterfind("{*}Metadata/*"):
        if (tag := tag_of(element)) in schema.METADATA:
            about[schema.METADATA[tag]] = (element.text or "").strip()
        elif tag != "LastChange":
            skip(element, reading.notes.lost)
    for element in root.iterfind("{*}Page"):
        further = {name: value for name, value in about.items() if value}
        further |= _renamed(own_attributes(element))
        image = further.pop("imageFilename", "")
        size = [number(further.pop(name, None)) for name in ("imageWidth", "imageHeight")]
        zones, orders = list[Element](), list[Element]()
        for child in element:
            if (tag := tag_of(child)) in schema.FRAMES:
                if (points := points_in(_points(child.find("{*}Coords")))) is not None:
                    further[schema.FRAMES[tag]] = points_text(points)
            elif tag == "ReadingOrder":
                orders += child
            elif _is_zone(tag):
                zones.append(child)
            else:
                _read_detail(child, tag, further, reading)
        page = reading.page(image, size, further)
        for zone in zones:
            _read_zone(zone, None, page, reading)
        captions = (
            e for group in orders for e in group.iter() if e.get("caption") or e.get("type")
        )
        reading.notes.lost["captions and types of the reading order's groups"] += len(
            list(captions)
        )
        for chain in (chain for group in orders for chain in _chains(group, reading)):
            page.order(chain)
        if not orders and (ordered := _by_position(zones)):
            page.order(zone.get(ID, "") for zone in ordered)


def _read_zone(element: Element, parent: Key | None, page: PageBuilder, reading: Reading) -> None:
    tag, attributes = tag_of(element), _renamed(own_attributes(element))
    coords, readings, inside = None, [], []
    for child in element:
        if (name := tag_of(child)) == "Coords":
            coords = child
        elif name == "TextEquiv":
            readings.append(child)
        elif _is_zone(name):
            inside.append(child)
        else:
            _read_detail(child, name, attributes, reading)
    first, holder = len(page), is_holder(attributes.get(ID, "")) and inside
    if not holder:
        _read_text(readings, attributes, reading)
        if coords is not None and (confidence := coords.get("conf")):
            attributes[schema.OUTLINE_CONFIDENCE if readings else CONFIDENCE] = confidence
        name = _type(tag, attributes)
        if tag in _KINDS:
            state_kind(attributes, name, _KINDS[tag])
        shape = outline_in(_points(coords), reading.notes.odd)
        parent = page.add(name, shape, attributes, parent, _LEVELS.get(tag, REGION))
    for child in _by_position(inside) or inside:
        _read_zone(child, parent, page, reading)
    if holder:
        page.dissolve(attributes[ID], first, parent)


def _read_detail(element: Element, tag: str, attributes: dict[str, str], reading: Reading) -> None:
    if tag == "Baseline":
        if (points := points_in(_points(element))) is None or len(points) < 2:
            reading.notes.odd["baselines with under two usable points, left out"] += 1
        else:
            attributes[BASELINE] = points_text(points)
            if confidence := element.get("conf"):
                attributes[schema.BASELINE_CONFIDENCE] = confidence
    elif tag == "TextStyle":
        attributes |= own_attributes(element)
    elif tag == "Roles":
        for role in element:
            attributes |= own_attributes(role)
    elif tag == "UserDefined":
        attributes |= {child.get("name", "unnamed"): child.get("value", "") for child in element}
    else:
        skip(element, reading.notes.lost)


def _read_text(readings: list[Element], attributes: dict[str, str], reading: Reading) -> None:
    """The reading with the lowest index is the text."""
    if len(readings) > 1:
        readings.sort(key=lambda element: number(element.get("index")) or 0)
    for at, element in enumerate(readings):
        text = element.findtext("{*}Unicode") or child_text(element, "PlainText")
        attributes[f"{ALTERNATIVE}{at}" if at else TEXT] = text
        if not _READ_OF_TEXT.issuperset(element.attrib) or (
            len(element) > 1 and child_text(element, "PlainText") not in ("", text)
        ):
            reading.notes.lost["comments, data types and plain forms of texts"] += 1
        if confidence := element.get("conf"):
            attributes[f"{ALTERNATIVE}{at}Confidence" if at else CONFIDENCE] = confidence


def _type(tag: str, attributes: dict[str, str]) -> str:
    stated = attributes.pop("type", "") if tag.endswith("Region") or tag in _KINDS else ""
    if not (found := schema.STRUCTURE.search(custom := attributes.get("custom", ""))):
        return stated or tag
    name, others = schema.unescaped(found[2].strip()), (found[1] + found[3]).strip()
    rest = custom[: found.start()], others and f"structure {{{others}}}", custom[found.end() :]
    if not schema.TYPES.get(tag, lambda _: False)(name):  # or it would go back into `type` alone
        attributes["custom"] = " ".join(filter(None, map(str.strip, rest)))
    if not attributes["custom"]:
        del attributes["custom"]
    if stated and name and stated != name:
        attributes[schema.SECOND_TYPE] = stated
    return name or stated or tag


def _chains(group: Element, reading: Reading) -> Iterator[list[str]]:
    if tag_of(group).startswith("Unordered"):
        for member in group:
            yield from _chains(member, reading)
    elif "Group" in tag_of(group):
        yield list(_flattened(group, reading))


def _flattened(group: Element, reading: Reading) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in sorted(group, key=lambda member: number(member.get("index")) or 0):
        if "Group" in tag_of(member):
            reading.notes.lost["groups inside the reading order, flattened"] += 1
        yield from _flattened(member, reading)


def _by_position(elements: list[Element]) -> list[Element] | None:
    """In the order that they state, if all of them state one."""
    positions = []
    for element in elements:
        found = schema.POSITION.search(element.get("custom", ""))
        if (position := number(element.get("index") or (found and found[2]))) is None:
            return None
        positions.append(position)
    return [elements[at] for at in sorted(range(len(elements)), key=positions.__getitem__)]


def _points(element: Element | None) -> str:
    if element is None:
        return ""
    listed: Iterable[Element] = element  # before 2013, each point was an element
    return element.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in listed)


def _renamed(attributes: dict[str, str]) -> dict[str, str]:
    return {_RENAMED.get(name, name): value for name, value in attributes.items()}


def _is_zone(tag: str) -> bool:
    return tag in _LEVELS or tag in _KINDS or tag.endswith("Region")
