"""Writes PAGE 2019. An attribute that the schema has no place for becomes a UserAttribute."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count

from gedi.formats.foreign import page_schema as schema
from gedi.formats.ids import Ids
from gedi.formats.kinds import KIND, REGION_TYPES
from gedi.formats.labels import ALTERNATIVE, ANGLE, PageLabels
from gedi.formats.syntax import Element, add, is_float, is_fraction, schema_root, take, xml_bytes
from gedi.formats.tree import Node, Tree
from gedi.formats.writing import ROUNDED, Writing
from gedi.model.levels import LINE, PLAIN_TYPES, REGION
from gedi.model.notation import baseline_of, points_in
from gedi.model.shapes import Points
from gedi.model.zone import BASELINE, CONFIDENCE, TEXT

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+](0\d|1[0-3]):[0-5]\d)?"


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,) = pages
    tree = Tree(page, ids := Ids(pages), writing.lost)
    tree.count_lost_order(LINE)
    further = page.further
    root = schema_root("PcGts", NAMESPACE, f"{NAMESPACE}/pagecontent.xsd")
    if name := ids.like(further.get("pcGtsId", "")):
        root.set("pcGtsId", name)
        del further["pcGtsId"]
    _write_metadata(add(root, "Metadata"), further, writing.changed)
    width, height = map(str, page.size)
    image = {"imageFilename": page.image_name, "imageWidth": width, "imageHeight": height}
    element = add(root, "Page", image | _allowed("Page", further))
    if "custom" in further:
        element.set("custom", further.pop("custom"))
    for tag, name in schema.FRAMES.items():
        if (points := points_in(further.get(name, ""))) is not None and len(points) > 1:
            add(add(element, tag), "Coords", {"points": _whole(points, writing)})
            del further[name]
    _write_order(element, tree, ids)
    if style := take(further, schema.ALLOWED["TextStyle"]):
        add(element, "TextStyle", style)
    _write_others(element, further)
    for position, node in enumerate(tree.roots):
        _write_zone(element, node, position, writing)
    return xml_bytes(root)


def _write_metadata(metadata: Element, further: dict[str, str], changed: datetime) -> None:
    now = created = changed.isoformat(timespec="seconds")
    with suppress(ValueError):
        if re.fullmatch(_TIME, stated := further.get("created", "")) and datetime.fromisoformat(
            stated
        ):
            created = further.pop("created")
    add(metadata, "Creator", text=further.pop("creator", "GEDI"))
    add(metadata, "Created", text=created)
    add(metadata, "LastChange", text=now)
    if "comments" in further:
        add(metadata, "Comments", text=further.pop("comments"))


def _write_order(page: Element, tree: Tree, ids: Ids) -> None:
    if chains := tree.region_chains():
        holder = add(page, "ReadingOrder")
        if len(chains) > 1:
            holder = add(holder, "UnorderedGroup", {"id": ids.new("order-")})
        for chain in chains:
            group = add(holder, "OrderedGroup", {"id": ids.new("order-")})
            for index, node in enumerate(chain):
                add(group, "RegionRefIndexed", {"index": str(index), "regionRef": node.id})


def _write_zone(parent: Element, node: Node, position: int, writing: Writing) -> None:
    """In the order of the schema, which differs for regions."""
    attributes = node.attributes()
    tag = PLAIN_TYPES[node.level] if node.level else REGION_TYPES[node.kind]
    if node.level == REGION and attributes.get(KIND) == node.kind:
        del attributes[KIND]
    own = {"id": node.id, **_typed(node, tag, attributes, position), **_allowed(tag, attributes)}
    if "index" in own:
        own["index"] = str(position)
    element = add(parent, tag, own)
    textual = tag in PLAIN_TYPES
    readings = _readings(attributes) if textual and TEXT in attributes else []
    xy = writing.whole_outline(node.zone.shape)
    confidence = _conf(attributes, schema.OUTLINE_CONFIDENCE if readings else CONFIDENCE)
    add(element, "Coords", {"points": _listed(xy), **confidence})
    if node.level == LINE and (baseline := baseline_of(attributes)) is not None:
        del attributes[BASELINE]
        confidence = _conf(attributes, schema.BASELINE_CONFIDENCE)
        add(element, "Baseline", {"points": _whole(baseline, writing), **confidence})
    style = take(attributes, schema.ALLOWED["TextStyle"]) if textual else {}
    if node.level == REGION:
        cell = take(attributes, schema.ALLOWED["TableCellRole"])
        placed = "rowIndex" in cell and "columnIndex" in cell
        _write_others(element, attributes if placed else attributes | cell)
        if placed:
            add(add(element, "Roles"), "TableCellRole", cell)
    for level in dict.fromkeys((REGION, node.level + 1)) if node.children else ():
        for at, child in enumerate(node.at(level)):
            _write_zone(element, child, at, writing)
    for about, text in readings:
        add(add(element, "TextEquiv", about), "Unicode", text=text)
    if style:
        add(element, "TextStyle", style)
    if node.level != REGION:
        _write_others(element, attributes)


def _typed(node: Node, tag: str, attributes: dict[str, str], position: int) -> dict[str, str]:
    """The element's `type` and `custom`."""
    name, allows = node.zone.type, schema.TYPES.get(tag, lambda _: False)
    custom = schema.POSITION.sub(rf"\g<1>{position}", attributes.pop("custom", ""))
    typed = {"type": name} if name != tag and allows(name) else {}
    if allows(second := attributes.get(schema.SECOND_TYPE, "")) and second:
        typed = {"type": attributes.pop(schema.SECOND_TYPE)}
    stated = f"type:{schema.escaped(name)};"
    if found := schema.STRUCTURE.search(custom):
        custom = custom[: found.end(1)] + stated + custom[found.start(3) :]
    elif name and name != typed.get("type", tag):
        if "structure {" in custom:
            custom = custom.replace("structure {", f"structure {{{stated} ", 1)
        else:  # where Transkribus has it
            at = custom.find("}") + 1 if custom.startswith("readingOrder") else 0
            custom = f"{custom[:at]} structure {{{stated}}} {custom[at:].lstrip()}".strip()
    return typed | ({"custom": custom} if custom else {})


def _readings(attributes: dict[str, str]) -> list[tuple[dict[str, str], str]]:
    readings = [(_conf(attributes, CONFIDENCE), attributes.pop(TEXT))]
    for number in count(1):
        if (name := f"{ALTERNATIVE}{number}") not in attributes:
            break
        readings[0][0]["index"] = "0"
        about = {"index": str(number), **_conf(attributes, f"{name}Confidence")}
        readings.append((about, attributes.pop(name)))
    return readings


def _allowed(tag: str, attributes: dict[str, str]) -> dict[str, str]:
    allowed = take(attributes, schema.ALLOWED[tag])
    if "orientation" in schema.ALLOWED[tag] and is_float(attributes.get(ANGLE, "")):
        allowed["orientation"] = attributes.pop(ANGLE)
    script = schema.SCRIPT_NAMES.get(attributes.get("script", ""))
    if script and "primaryScript" in schema.ALLOWED[tag]:
        allowed.setdefault("primaryScript", script)
    return allowed


def _conf(attributes: dict[str, str], name: str) -> dict[str, str]:
    usable = name in attributes and is_fraction(attributes[name])
    return {"conf": attributes.pop(name)} if usable else {}


def _write_others(element: Element, attributes: dict[str, str]) -> None:
    if attributes:
        others = add(element, "UserDefined")
        for name, value in attributes.items():
            add(others, "UserAttribute", {"name": name, "value": value})


def _whole(points: Points, writing: Writing) -> str:
    exact = points.ravel().tolist()
    whole = [round(n) if n > 0 else 0 for n in exact]
    if whole != exact:
        writing.lost[
            "baselines and borders clipped to the page" if min(exact) < 0 else ROUNDED
        ] += 1
    return _listed(whole)


def _listed(xy: list[int]) -> str:
    return ("%d,%d " * (len(xy) // 2) % tuple(xy))[:-1]
