"""The editor's work on a whole collection: runs that are seen before they are made."""

import os
from collections import defaultdict
from pathlib import Path

from gedi.errors import GediError
from gedi.formats.zone_attributes import shape_attributes, zone_attributes
from gedi.model.change import Change, ZoneEntry
from gedi.model.page import Page
from gedi.model.zone import Zone
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch import transacting
from gedi.scripting.batch.planning import Edit
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.running import Scripted
from gedi.scripting.batch.visits import Visits
from gedi.scripting.script import Script
from gedi.storage import disk, ledger
from gedi.storage.collection import Collection, Recipe
from gedi.storage.document_file import DocumentFile, read_pair
from gedi.storage.pages import Pair
from gedi.storage.transaction import Transaction


@without_collection()
def plan(
    path: Path, source: str, recipe: Recipe, config: Path, user: str, progress: Progress
) -> tuple[Path, Report, dict[str, str]]:
    edit = Scripted(Script(path, source))
    return planned(edit, recipe, config, user, Runner(edit.jobs, progress=progress))


def planned(
    edit: Edit, recipe: Recipe, config: Path, user: str, runner: Runner
) -> tuple[Path, Report, dict[str, str]]:
    """The record, the report, and for each document that changes its name in the record."""
    collection, report, files = Collection.whole(recipe), Report(dry_run=True), dict[str, bytes]()
    visits = Visits(collection, None, runner, glance=False)
    with ledger.begin(collection.root, edit.title, edit.signature, preview=True) as transaction:
        try:
            transaction.set_extent(visits.root)
            transacting.plan(transaction, visits, edit, config, user, report, files.__setitem__)
        except GediError:
            transaction.discard()
            raise
    report.summary.examples.clear()  # the page shows them
    indexes = collection.indexes_of(files).items()
    return (
        transaction.file,
        report,
        {collection.names[i]: os.fsdecode(files[n]) for n, i in indexes},
    )


def preview(record: Path, name: str, pair: Pair) -> Change:
    """What a planned run does to one document, for drawing only: its keys mean nothing."""
    with Transaction(record) as transaction:
        old, new = transaction.contents(name)
    if new is None or old != disk.read_file(pair.labels):
        return Change("")
    opened = read_pair(pair)
    before, after = (
        DocumentFile(pair, o).document.pages for o in (opened, opened._replace(data=new))
    )
    return Change(
        "", tuple(e for pages in zip(before, after, strict=False) for e in _differences(*pages))
    )


def _differences(before: Page, after: Page) -> list[ZoneEntry]:
    """Of the zones that are not on both, those that are alike in some way count as one."""
    gone, come = list(before.zones), list(after.zones)
    entries = []
    for likeness in (_all_of, _shape_of, _id_of, _all_but_shape):
        waiting, unmatched = defaultdict(list), []
        for zone in gone:
            waiting[likeness(zone)].append(zone)
        for zone in come:
            if not (olds := waiting.get(likeness(zone))):
                unmatched.append(zone)
            elif likeness is _all_of:
                olds.pop()
            else:
                entries.append(ZoneEntry(before.index, 0, olds.pop(), zone))
        gone, come = [zone for olds in waiting.values() for zone in olds], unmatched
    entries += (ZoneEntry(before.index, 0, zone, None) for zone in gone)
    return entries + [ZoneEntry(before.index, 0, None, zone) for zone in come]


def _all_of(zone: Zone) -> object:
    return zone.parent is None, frozenset(zone_attributes(zone).items())


def _shape_of(zone: Zone) -> object:
    return tuple(shape_attributes(zone.shape).values())


def _id_of(zone: Zone) -> object:
    return zone.id or id(zone)


def _all_but_shape(zone: Zone) -> object:
    return zone.type, frozenset(zone.attributes.items())
