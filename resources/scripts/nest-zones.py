"""Put each loose zone into the smallest larger zone that nearly contains it."""

import shapely

import gedi

INSIDE = 0.9  # of the zone's area


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        zones = page.zones
        shapes = [zone.geometry for zone in zones]
        tree = shapely.STRtree(shapes)
        for zone, shape in zip(zones, shapes, strict=True):
            holders = [
                (shapes[other].area, other)
                for other in tree.query(shape)
                if shapes[other].area > shape.area
                and shapes[other].intersection(shape).area > INSIDE * shape.area
                and not lies_in(zones[other], zone)
            ]
            if holders and not zone.parent:
                zone.parent = zones[min(holders)[1]]


def lies_in(zone: gedi.Zone, other: gedi.Zone) -> bool:
    return zone.parent is not None and (zone.parent == other or lies_in(zone.parent, other))
