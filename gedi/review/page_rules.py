"""Rules about a page's file and image, and what people have remarked."""

from collections.abc import Iterator

import numpy as np

from gedi.errors import ReadError
from gedi.model.zone import COMMENT
from gedi.review.inspection import Inspection, Problem
from gedi.storage.pages import stated_size


def unreadable_zones(on: Inspection) -> Iterator[Problem]:
    return (Problem("unreadable", message) for message in on.unreadable)


def image_and_size(on: Inspection) -> Iterator[Problem]:
    if not on.image:
        name = on.page.attributes.get("src", "")
        yield Problem("no-image", f"The image{name and f' “{name}”'} was not found.", fault=False)
        return
    try:
        size, stated = on.image.size, stated_size(on.page.attributes)
    except ReadError as error:
        yield Problem("unreadable", str(error))
        return
    if stated and stated != size:
        message = "The file states {} x {}, but the image is {} x {}.".format(*stated, *size)
        yield Problem("page-size", message, fault=False)


def comments(on: Inspection) -> Iterator[Problem]:
    for key in (None, *np.flatnonzero(on.page.rows["marked"]).tolist()):
        if text := (on.page if key is None else on.page[key]).attributes.get(COMMENT, "").strip():
            yield Problem("comment", " ".join(text.split()), key, fault=False)
