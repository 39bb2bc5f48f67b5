"""Replace each polygon and oriented box by the upright rectangle around it."""

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.find('shape in ["polygon", "oriented box"]'):
        zone.shape = gedi.Box.between(*zone.bounds.window)
