"""A collection's pages by their likeness to one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gedi.assist.index import Indexed
from gedi.assist.similar.comparing import Likeness, likeness
from gedi.assist.similar.look import describe
from gedi.imaging.scan import Scan

Place = tuple[int, int]  # the document in the collection, and the page in that


class Ranked(NamedTuple):
    """The likest first."""

    places: NDArray[np.intp]
    likeness: Likeness


def ranked(example: Scan, indexed: Indexed) -> Ranked:
    values = likeness(example.once(describe)[0], indexed.rows)
    places = places_in(indexed)
    order = np.lexsort((*places.T[::-1], -values))
    return Ranked(places[order], values[order])


def places_in(indexed: Indexed) -> NDArray[np.intp]:
    """Of each look. A page without an image has none."""
    return indexed.places_of(np.arange(len(indexed.rows)))
