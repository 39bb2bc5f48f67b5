"""Replace each polygon and oriented box with the rectangle around it."""

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.find('shape in ["polygon", "oriented box"]'):
        zone.convert("rectangle")
