"""Writes a page's text in reading order: a line for a line, and an empty one between regions."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from gedi.formats.ids import Ids
from gedi.formats.labels import PageLabels
from gedi.formats.tree import Tree
from gedi.formats.writing import Writing
from gedi.model.levels import LINE, REGION
from gedi.model.zone import LEVEL, NEXT, TEXT


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    (page,) = pages
    tree = Tree(page, Ids(pages), unheld := Counter[str]())
    writing.lose_all_but(page, (TEXT, NEXT, LEVEL))
    writing.lost["shapes and types"] += len(page.zones)
    # The order may list a table's cells among the regions around it.
    texts = {
        node: text for node in tree.walk() if node.level == REGION and (text := node.own_text())
    }
    ranked = all(node.rank < len(page.zones) for node in texts)
    unheld.clear()
    tree.count_lost_order(LINE if ranked else REGION)
    writing.lost.update(unheld)
    regions = sorted(texts, key=lambda node: node.rank) if ranked else texts
    # Lines that have no region of their own are one block.
    blocks = groupby(regions, lambda node: node.holder or node)
    return "\n".join("".join(f"{texts[n]}\n" for n in nodes) for _, nodes in blocks).encode()
