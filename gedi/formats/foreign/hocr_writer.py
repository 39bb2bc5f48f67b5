"""Writes hOCR 1.2 as XHTML. Types and further attributes go into `data-` attributes."""

import json
import re
from collections.abc import Sequence
from statistics import linear_regression

from lxml import etree

from gedi.formats.foreign.hocr_reader import CLASSES, NAMES, as_shown
from gedi.formats.ids import Ids
from gedi.formats.labels import DIRECTION, DIRECTIONS, PageLabels
from gedi.formats.spacing import drop_text_of_parts, gaps_for, keep_text_if_other, spaced
from gedi.formats.syntax import Element, add, is_fraction
from gedi.formats.tree import Node, Tree
from gedi.formats.writing import Writing
from gedi.model.levels import GLYPH, LINE, REGION, WORD
from gedi.model.notation import baseline_of, number_text
from gedi.model.shapes import Box
from gedi.model.zone import BASELINE, CONFIDENCE

_BY_LEVEL = {LINE: "ocr_line", WORD: "ocrx_word", GLYPH: "ocrx_cinfo"}
_BY_KIND = {"text": "ocr_carea", "separator": "ocr_separator", "table": "ocr_table"}
_PROPERTIES = {ours: theirs for theirs, ours in NAMES.items()}
_IS_PROPERTY = re.compile(r"x_(?!w?conf$|bboxes$)\w+|cuts|hardbreak|[lp]pageno|scan_res").fullmatch
_IS_PLAIN = re.compile(r"[\w.+-]+([ ,][\d.+-]+)*").fullmatch


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    root = etree.Element("html", {"xmlns": "http://www.w3.org/1999/xhtml"})
    head, body, ids = add(root, "head"), add(root, "body"), Ids(pages)
    add(head, "title", text=pages[0].image_name)
    add(head, "meta", {"http-equiv": "Content-Type", "content": "text/html; charset=utf-8"})
    add(head, "meta", {"name": "ocr-system", "content": "GEDI"})
    for page in pages:
        tree = Tree(page, ids, writing.lost)
        tree.count_lost_order(REGION)
        image = page.image_name.replace('"', "'")
        title = [f'image "{image}"', "bbox 0 0 {} {}".format(*page.size)]
        element = add(body, "div", {"class": "ocr_page", "id": ids.new("page-")}, "\n")
        _describe(element, title, page.numbered("ppageno", 0))
        for node in tree.roots:
            _write_zone(element, node, writing).tail = "\n"
    classes = dict.fromkeys(element.get("class", "") for element in body.iterdescendants())
    add(head, "meta", {"name": "ocr-capabilities", "content": " ".join(classes)})
    for element in (*head, head, *body):
        element.tail = "\n"
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", doctype="<!DOCTYPE html>")


def _write_zone(parent: Element, node: Node, writing: Writing) -> Element:
    attributes, name = node.attributes(), _class(node)
    tag = "span" if node.level else "p" if name == "ocr_par" else "div"
    # A browser would not close an element that has no end tag.
    element = add(parent, tag, {"class": name, "id": node.id}, "")
    if node.zone.type != CLASSES[name][1]:
        element.set("data-type", node.zone.type)
    xy = writing.whole_outline(node.zone.shape)
    left, top, right, bottom = min(xy[::2]), min(xy[1::2]), max(xy[::2]), max(xy[1::2])
    title = [f"{'x_bboxes' if node.level == GLYPH else 'bbox'} {left} {top} {right} {bottom}"]
    if type(node.zone.shape) is not Box:
        title.append("poly " + " ".join(map(str, xy)))
    if (baseline := baseline_of(attributes)) is not None:
        points = [(x - left, y - bottom) for x, y in baseline.tolist()]
        fit = _straightened(points)
        title += [f"baseline {number_text(fit[0])} {fit[1]}"] if fit else []
        if fit and points == [(x, round(fit[0] * x + fit[1])) for x in (0, right - left)]:
            del attributes[BASELINE]
        else:
            writing.lost["baselines that only GEDI reads back exactly"] += 1
    if is_fraction(attributes.get(CONFIDENCE, "")):
        percent = number_text(round(100 * float(attributes.pop(CONFIDENCE)), 8))
        title.append(f"{'x_conf' if node.level == GLYPH else 'x_wconf'} {percent}")
    parts = [child.text for child in node.children]
    gaps = [""] + ["\n"] * len(parts) if node.level == REGION else gaps_for(parts, node.text)
    if not parts:
        element.text = node.text
        keep_text_if_other(attributes, as_shown(node.text), writing.lost)
    elif node.level == LINE:
        keep_text_if_other(attributes, spaced(parts, gaps), writing.lost)
    elif node.level == WORD:
        gaps = [""] * len(gaps)
        keep_text_if_other(attributes, "".join(parts), writing.lost)
    else:
        drop_text_of_parts(attributes, parts, writing.lost)
    _describe(element, title, attributes)
    for child, gap in zip(node.children, gaps[1:], strict=False):
        _write_zone(element, child, writing).tail = gap
    return element


def _straightened(points: list[tuple[float, float]]) -> tuple[float, int] | None:
    """The slope and the offset, which is all that hOCR has. An upright baseline has neither."""
    xs, ys = zip(*points, strict=True)
    if max(xs) - min(xs) <= max(ys) - min(ys):
        return None
    slope, offset = linear_regression(xs, ys)
    return round(slope, 6), round(offset)


def _class(node: Node) -> str:
    if node.level:
        return _BY_LEVEL[node.level]
    if node.zone.type == "paragraph" and not node.at(REGION):
        return "ocr_par"
    return _BY_KIND.get(node.kind, "ocr_photo")


def _describe(element: Element, title: list[str], attributes: dict[str, str]) -> None:
    """A `style` stays out of the element's own attributes: a browser would fetch what it names."""
    for name, value in list(attributes.items()):
        if (name in _PROPERTIES or _IS_PROPERTY(name)) and _IS_PLAIN(value):
            title.append(f"{_PROPERTIES.get(name, name)} {attributes.pop(name)}")
    element.set("title", "; ".join(title))
    if "lang" in attributes:
        element.set("lang", attributes.pop("lang"))
    for short in ("ltr", "rtl"):
        if attributes.get(DIRECTION) == DIRECTIONS[short]:
            element.set("dir", short)
            del attributes[DIRECTION]
    if attributes:
        element.set("data-attributes", json.dumps(attributes, ensure_ascii=False))
