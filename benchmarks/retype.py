"""The script that is timed."""

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.zones:
        zone.type += "+"
