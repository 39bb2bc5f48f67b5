"""Delete the zones that hold next to no ink, unless they have text or hold other zones."""

import gedi

LEAST_INK = 20  # pixels; a full stop at 300 dpi has about 25


def edit(doc: gedi.Document) -> None:
    for zone in doc.find("not text and not children"):
        if zone.ink.sum() < LEAST_INK:
            zone.delete()
