"""Mark the pages that have next to no ink as blank."""

import gedi


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        if page.ink.mean() < 0.0005:
            page["blank"] = "yes"
