"""Put the outermost zones in reading order: column by column, from top to bottom."""

import gedi

RIGHT_TO_LEFT = None  # True or False overrules the direction of the text


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        page.order_by_position([zone for zone in page.zones if not zone.parent], RIGHT_TO_LEFT)
