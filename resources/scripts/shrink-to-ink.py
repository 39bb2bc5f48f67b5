"""Shrink each rectangle to the ink inside it, ignoring specks."""

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.find('shape == "rectangle" and not children'):
        zone.shrink()
