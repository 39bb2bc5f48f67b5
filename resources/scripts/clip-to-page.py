"""Cut off what reaches beyond the page, and delete the zones that lie wholly outside."""

import shapely

import gedi


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        if not page.image:  # the size that a file states may be a dummy
            continue
        paper = gedi.Box(0, 0, *page.size)
        for zone in reversed(page.zones):  # what a zone holds comes first
            if not paper.holds(zone.bounds):
                inside = zone.geometry.intersection(shapely.box(0, 0, *page.size))
                if not inside.area:
                    if not zone.children:
                        zone.delete()
                elif isinstance(zone.shape, gedi.Pixels):
                    zone.shape = gedi.Pixels.from_mask(zone.mask, *zone.window[:2])
                else:
                    zone.shape = inside
