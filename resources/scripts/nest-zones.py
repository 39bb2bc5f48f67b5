"""Put each loose zone into the smallest larger zone that has most of it."""

import gedi


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        page.nest(zone for zone in page.zones if not zone.parent)
