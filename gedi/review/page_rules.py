"""Rules about a page's file and image, and what people have remarked."""

from collections.abc import Iterator

import numpy as np

from gedi.errors import ReadError
from gedi.model.zone import COMMENT
from gedi.review.inspection import Inspection, Problem
from gedi.storage.pages import stated_size


def unreadable(on: Inspection) -> Iterator[Problem]:
    yield from map(Problem, on.unreadable)
    try:
        if on.image and on.image.frame and on.ink is None:
            on.find_ink()
    except ReadError as error:
        yield Problem(str(error))


def missing_image(on: Inspection) -> Iterator[Problem]:
    if not on.image:
        name = on.page.attributes.get("src", "")
        yield Problem(f"The image{name and f' “{name}”'} was not found.", fault=False)


def misstated_size(on: Inspection) -> Iterator[Problem]:
    size, stated = on.image_size, stated_size(on.page.attributes)
    if size and stated and stated != size:
        yield Problem(
            "The file states {} x {}, but the image is {} x {}.".format(*stated, *size), fault=False
        )


def comments(on: Inspection) -> Iterator[Problem]:
    for key in (None, *np.flatnonzero(on.page.rows["marked"]).tolist()):
        if text := (on.page if key is None else on.page[key]).attributes.get(COMMENT, "").strip():
            yield Problem(" ".join(text.split()), key, fault=False)
