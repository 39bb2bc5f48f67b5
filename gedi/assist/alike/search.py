"""Finds the look-alikes of an example among indexed pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from gedi.assist.alike.hits import USUAL_COUNT, Hit, is_among, overlaps, zone_at
from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.looks import Codes, looks_of
from gedi.assist.alike.pieces import piece_in, turned
from gedi.assist.alike.ranking import CHANCE, ranked
from gedi.assist.alike.sifting import sifted
from gedi.assist.index import Indexed
from gedi.errors import GediError, ReadError
from gedi.imaging.decode import PageImage
from gedi.model.page import Page
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile

_TURNS = -8, 8  # degrees; the network bears a few more on either side
_SPARE = 4  # times as many rows as wanted, since one thing often has several
_REPEATED = 0.65  # intersection over union, from which a second box is not worth a close look
_TAKEN = 0.5  # of the smaller box, from which two are one look-alike


class Example(NamedTuple):
    image: PageImage
    box: Box
    type: str = ""


class _Candidate(NamedTuple):
    document: int
    page: int
    window: Window
    bounds: Window


class _Seen(NamedTuple):
    candidate: _Candidate
    page: Page
    image: PageImage
    ink: Mask


def search(
    example: Example, collection: Collection, shelves: Sequence[Indexed], count: int = USUAL_COUNT
) -> list[Hit]:
    """It takes a close look at `count` places. The best come first, without the example itself."""
    if not (piece := piece_in(ink_of(example.image), example.box)):
        raise GediError("The example has no ink.")
    views = [piece.ink, *(turned(piece.ink, turn) for turn in _TURNS)]
    looks = looks_of(views)
    seen = _seen(collection, _shortlist(views, looks.codes, shelves, count + 1))
    others = [one for one in seen if not _is_example(one, example)]
    ranking = ranked(looks.cells, looks_of(one.ink for one in others).cells)
    hits, taken = list[Hit](), defaultdict[object, list[Window]](list)
    for at, likeness in ranking.items():
        one = others[at]
        name = collection.names[one.candidate.document]
        hit = Hit(name, one.page.index + 1, _box_like(example, piece.window, one), likeness)
        hit = _with_zone(hit, one, example.type)
        if likeness > CHANCE and not _covers(taken[hit[:2]], hit.box.window):
            taken[hit[:2]].append(hit.box.window)
            hits.append(hit)
    return hits[:count]


def _shortlist(
    views: Sequence[Mask], codes: Codes, shelves: Sequence[Indexed], count: int
) -> Iterator[_Candidate]:
    sizes, found = np.array([view.shape[::-1] for view in views]), []
    for shelf in shelves:
        best, cosines = sifted(shelf.rows, codes, sizes, _SPARE * count)
        fields = (shelf.rows[best][name].tolist() for name in ("window", "bounds"))
        rows = zip(cosines, shelf.places_of(best).tolist(), *fields, strict=True)
        found += [(cosine, _Candidate(d, p, tuple(w), tuple(b))) for cosine, (d, p), w, b in rows]
    listed = defaultdict[object, list[Window]](list)
    for _, candidate in sorted(found, key=lambda one: -one[0]):
        here = listed[candidate[:2]]
        is_repeat = is_among(candidate.window, here, _REPEATED)
        if count and not (is_repeat and candidate.window == candidate.bounds):
            here.append(candidate.window)
            count -= 1
            yield candidate


def _seen(collection: Collection, candidates: Iterator[_Candidate]) -> Iterator[_Seen]:
    """What can no longer be read is left out. Building the index tells of it."""

    @cache
    def opened(document: int) -> DocumentFile:
        return DocumentFile(collection[document])

    for candidate in sorted(candidates):
        with suppress(ReadError, IndexError):
            file = opened(candidate.document)
            image = file.images[candidate.page]
            if image and (ink := ink_of(image).piece(candidate.window)).size:
                yield _Seen(candidate, file.document.pages[candidate.page], image, ink)


def _is_example(seen: _Seen, example: Example) -> bool:
    return (
        seen.image.number == example.image.number
        and _covers([example.box.window], seen.candidate.window)
        and disk.identity(seen.image.path) == disk.identity(example.image.path)
    )


def _covers(windows: Sequence[Window], window: Window) -> bool:
    shared, smaller, _ = overlaps(window, windows)
    return bool((shared >= _TAKEN * smaller).any())


def _box_like(example: Example, inked: Window, seen: _Seen) -> Box:
    """With as much paper around it as the example has."""
    ours, theirs = Box.between(*inked), Box.between(*seen.candidate.window)
    margins = np.subtract(example.box.window, inked) * (theirs.area / ours.area) ** 0.5
    wide = Box.between(*np.rint(margins + theirs.window).tolist())
    return Box.between(*wide.window_on(*seen.image.size))


def _with_zone(hit: Hit, seen: _Seen, kind: str) -> Hit:
    page, (_, _, window, bounds) = seen.page, seen.candidate
    for box in [Box.between(*bounds)] * (bounds != window) + [hit.box]:
        if (key := zone_at(page, box, kind)) is not None:
            zone = page[key]  # in a file just read, a key is a zone's place in it
            return hit._replace(box=zone.shape.bounds, type=zone.type, text=zone.text, place=key)
    return hit
