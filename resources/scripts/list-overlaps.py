"""Print the zones that overlap without one holding the other. It changes nothing."""

import shapely

import gedi

NOTABLE = 0.1  # of the smaller zone


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        zones = page.zones
        shapes = [zone.geometry for zone in zones]
        tree = shapely.STRtree(shapes)
        for a, shape in enumerate(shapes):
            for b in sorted(tree.query(shape)):
                if a < b and zones[a].parent == zones[b].parent:
                    shared, smaller = (
                        shape.intersection(shapes[b]).area,
                        min(shape.area, shapes[b].area),
                    )
                    if shared > NOTABLE * smaller:
                        print(f"{doc.path.name}, page {page.number}: {zones[a]} and {zones[b]}")
