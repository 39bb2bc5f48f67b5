"""Looks at the zones that an expression selects in a collection, and groups them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.hits import Hit
from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.looks import Codes, in_bytes, looks_of
from gedi.assist.alike.pieces import piece_in
from gedi.errors import GediError
from gedi.model.page import Page
from gedi.model.zone import Key
from gedi.parallel.runner import Failure, Runner
from gedi.scripting.batch.search import Search
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import Pair

MOST_ZONES = 20_000  # each takes 12 kB


class Grouped(NamedTuple):
    groups: list[list[Hit]]
    outliers: list[Hit]
    failures: dict[str, str]


class _Seen(NamedTuple):
    inked: list[Hit]
    blank: list[Hit]
    codes: Codes
    cells: NDArray[np.int8]


def grouped(collection: Collection, where: str, least: float, runner: Runner) -> Grouped:
    from gedi.assist.alike.groups import groups_among  # a search need not wait for scikit-learn

    search = Search(collection, where, runner, _keys)
    chosen = {document: by_page for document, by_page in search if by_page}
    search.notes()  # which refuses a mistyped name
    count = sum(len(keys) for by_page in chosen.values() for keys in by_page.values())
    if count > MOST_ZONES:
        raise GediError(f"That selects {count:,} zones, and at most {MOST_ZONES:,} can be grouped.")
    documents = ((collection.names[at], collection[at], chosen[at]) for at in sorted(chosen))
    failures, seen = dict(search.failures), []
    for (name, *_), result in runner.each(_look_at, documents, len(chosen)):
        if isinstance(result, Failure):
            failures[name] = result.message
        else:
            seen.append(result)
    if not seen:
        return Grouped([], [], failures)
    hits = [hit for one in seen for hit in one.inked]
    codes, cells = (np.concatenate([one[part] for one in seen]) for part in (2, 3))
    groups = groups_among(codes, cells, least, runner.progress)
    members = {at for group in groups for at in group}
    outliers = [hit for at, hit in enumerate(hits) if at not in members]
    return Grouped(
        [[hits[at]._replace(likeness=near) for at, near in group.items()] for group in groups],
        outliers + [hit for one in seen for hit in one.blank],
        failures,
    )


def _keys(_: Page, keys: Sequence[Key]) -> list[Key]:
    return list(keys)


def _look_at(document: tuple[str, Pair, dict[int, list[Key]]]) -> _Seen:
    name, pair, by_page = document
    file, pieces = DocumentFile(pair), []
    inked, blank = list[Hit](), list[Hit]()
    for number, keys in by_page.items():
        if not (image := file.images[number]):
            raise GediError("Its image was not found.")
        ink = ink_of(image)
        for key in keys:
            zone = file.document.pages[number][key]
            piece = piece_in(ink, box := zone.shape.bounds)
            pieces += [piece.ink] if piece else []
            (inked if piece else blank).append(
                Hit(name, number + 1, box, 0, zone.type, zone.text, key)
            )
    codes, cells = looks_of(pieces)
    return _Seen(inked, blank, codes, in_bytes(cells))
