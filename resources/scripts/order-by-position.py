"""Put the outermost zones in reading order: column by column, from top to bottom."""

import gedi

RIGHT_TO_LEFT = False
SLACK = 0.2  # of a zone's height: neighbouring lines may overlap a little


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        page.order(in_order([zone for zone in page.zones if not zone.parent]))


def in_order(zones: list[gedi.Zone]) -> list[gedi.Zone]:
    """Cut the page at its gutters, or else into bands. Bands that share a gutter stay together."""
    if len(columns := cut(zones, across=True)) > 1:
        parts = columns[::-1] if RIGHT_TO_LEFT else columns
    else:
        parts = []
        for band in cut(zones, across=False):
            if parts and len(cut(parts[-1] + band, across=True)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) < 2:
        return sorted(zones, key=lambda zone: (zone.bounds.y, zone.bounds.x))
    return [zone for part in parts for zone in in_order(part)]


def cut(zones: list[gedi.Zone], across: bool) -> list[list[gedi.Zone]]:
    """The groups between gaps that no zone bridges."""
    groups: list[list[gedi.Zone]] = []
    reach = float("-inf")
    for zone in sorted(zones, key=lambda zone: span(zone.bounds, across)):
        start, end = span(zone.bounds, across)
        if start >= reach:
            groups.append([])
        groups[-1].append(zone)
        reach = max(reach, end)
    return groups


def span(box: gedi.Box, across: bool) -> tuple[float, float]:
    slack = SLACK * box.height
    return (box.x, box.right) if across else (box.y + slack, box.bottom - slack)
