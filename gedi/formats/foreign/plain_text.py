"""Writes a page's text in reading order: a line for a line, and an empty one between regions."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from gedi.formats.labels import PageLabels
from gedi.formats.tree import Ids, Node, Tree
from gedi.formats.writing import Writing
from gedi.model.levels import LINE, REGION
from gedi.model.zone import LEVEL, NEXT, TEXT


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,) = pages
    tree = Tree(page, Ids(pages), Counter())
    writing.lose_all_but(page, (TEXT, NEXT, LEVEL))
    writing.lost["shapes and types"] += len(page.zones)
    # The order may list a table's cells among the regions around it.
    regions = [node for node in tree.walk() if node.level == REGION]
    if all(node.rank < len(page.zones) for node in regions if _text(node)):
        regions.sort(key=lambda node: node.rank)
    # Lines that have no region of their own are one block.
    blocks = groupby(regions, lambda node: node.holder or node)
    texts = ("\n".join(filter(None, map(_text, nodes))) for _, nodes in blocks)
    return "\n".join(f"{text}\n" for text in texts if text).encode()


def _text(node: Node) -> str:
    if node.level != REGION:
        parts = filter(None, map(_text, node.children))
        return node.text.strip() or (" " if node.level == LINE else "").join(parts)
    lines = "\n".join(filter(None, map(_text, node.at(LINE))))
    return lines or ("" if any(map(_text, node.at(REGION))) else node.text.strip())
