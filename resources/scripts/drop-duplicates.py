"""Of zones of one type that cover nearly the same area, keep the one with the most to say."""

import shapely

import gedi

SAME = 0.9  # the shared area, over the area that the two cover


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        zones = sorted(page.zones, key=worth, reverse=True)
        shapes = [zone.geometry for zone in zones]
        tree = shapely.STRtree(shapes)
        for at, (zone, shape) in enumerate(zip(zones, shapes, strict=True)):
            for other in tree.query(shape):
                kept = zones[other]
                alike = other < at and kept.type == zone.type and says(zone) <= says(kept)
                if alike and not (kept.deleted or zone.children):
                    shared = shape.intersection(shapes[other]).area
                    if shared > SAME * shape.union(shapes[other]).area:
                        zone.delete()


def worth(zone: gedi.Zone) -> tuple[int, ...]:
    return len(zone.children), len(zone.text), len(says(zone))


def says(zone: gedi.Zone) -> set[tuple[str, str]]:
    """A zone that has a value of its own is never dropped."""
    incidental = ("id", "nextZoneID", "confidence")
    return {(n, value) for n, value in zone.attributes.items() if value and n not in incidental}
