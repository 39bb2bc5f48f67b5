"""Zones and changes as JSON values, for the journal and the clipboard."""

from collections.abc import Iterable
from typing import Any

from gedi.formats.zone_attributes import read_zone, zone_attributes
from gedi.model.change import Change, PageEntry, ZoneEntry
from gedi.model.document import Document
from gedi.model.zone import Key, Zone


def zone_record(zone: Zone) -> list[Any]:
    return [zone_attributes(zone), zone.parent]


def read_zones(records: Iterable[Any]) -> dict[Key, Zone]:
    return {key: read_zone(*record) for key, record in records}


def change_record(change: Change) -> dict[str, Any]:
    """Only the outcome is kept: the state before is whatever the earlier records give."""
    zones = []
    for page, key, before, after in change.zones:
        if before and after and before.shape is after.shape and before.parent == after.parent:
            # This spares rewriting a large mask.
            zones.append([page, key, {"type": after.type, "attributes": dict(after.attributes)}])
        else:
            zones.append([page, key, after and zone_record(after)])
    pages = [[entry.page, dict(entry.after)] for entry in change.pages]
    return {"label": change.label, "zones": zones, "pages": pages}


def read_change(record: dict[str, Any], document: Document) -> Change:
    zones = []
    for page, key, outcome in record["zones"]:
        before = document.pages[page].get(key)
        if isinstance(outcome, dict):
            after = document.pages[page][key]._replace(**outcome)
        else:
            after = outcome and read_zone(*outcome)
        zones.append(ZoneEntry(page, key, before, after))
    pages = (PageEntry(i, document.pages[i].attributes, after) for i, after in record["pages"])
    return Change(record["label"], tuple(zones), tuple(pages))
