"""Shrink each rectangle to the ink inside it."""

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.find('shape == "rectangle" and not children'):
        ink, (left, top, _, _) = zone.ink, zone.window
        if ink.any():
            zone.shape = gedi.Pixels.from_mask(ink, left, top).bounds
