"""`gedi alike` and `gedi cluster`: find what looks alike, and label it at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gedi.assist.alike.hits import USUAL_COUNT, USUAL_LIKENESS, Hit
from gedi.assist.alike.labelling import Label
from gedi.assist.alike.library import Library
from gedi.assist.alike.search import search
from gedi.assist.methods import Parameter, share
from gedi.errors import GediError, counted, failure_lines
from gedi.locations import PathLike
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.api.geometry import ShapeLike
from gedi.scripting.api.zone import Zone
from gedi.scripting.batch.alike_examples import example_of
from gedi.scripting.batch.alike_groups import MOST_ZONES, grouped
from gedi.scripting.batch.alike_labels import checked, labelling
from gedi.scripting.batch.report import Report
from gedi.storage.collection import Collection

_MOST = Parameter("most", "Places to look at closely", USUAL_COUNT, (1, MOST_ZONES))


@dataclass
class _Outcome:
    failures: dict[str, str] = field(default_factory=dict, kw_only=True)  # by document
    changes: Report | None = field(default=None, kw_only=True)

    @property
    def failed(self) -> bool:
        return bool(self.failures or (self.changes and self.changes.failed))

    def _text(self, lines: Sequence[str]) -> str:
        changes = [str(self.changes)] if self.changes else []
        return "\n".join([*lines, *changes, *failure_lines(self.failures)])

    def _json(self, **found: Any) -> dict[str, Any]:
        changes = self.changes or Report()
        failures = self.failures | changes.failures | changes.skipped
        return found | {"changed": changes.changed, "failures": failures}


@dataclass
class Alikes(_Outcome):
    hits: list[Hit]  # the best first

    def as_json(self) -> dict[str, Any]:
        return self._json(hits=list(map(_record, self.hits)))

    def __str__(self) -> str:
        return self._text([*map(_line, self.hits)] or ["Nothing looks like it."])


@dataclass
class Clusters(_Outcome):
    groups: list[list[Hit]]  # the largest first
    outliers: list[Hit]

    def as_json(self) -> dict[str, Any]:
        groups = [list(map(_record, group)) for group in self.groups]
        return self._json(groups=groups, outliers=list(map(_record, self.outliers)))

    def __str__(self) -> str:
        lines = []
        for number, group in enumerate(self.groups, 1):
            lines += [f"Group {number}: {counted(len(group), 'zone')}"]
            lines += (f"  {_line(hit)}" for hit in group)
        groups, rest = counted(len(self.groups), "group"), counted(len(self.outliers), "outlier")
        return self._text([*lines, f"{groups} and {rest}."])


def alike(
    example: Zone | PathLike,
    path: PathLike,
    where: str | None = None,
    *,
    box: ShapeLike | None = None,
    page: int | None = None,
    most: int = USUAL_COUNT,
    zones_only: bool = False,
    accept: float | None = None,
    type: str | None = None,
    set: Mapping[str, object] = {},
    overwrite: bool = False,
    dry_run: bool = False,
    images: PathLike | None = None,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Alikes:
    """The look-alikes of a zone, in a file or a folder. The example can be a document too:
    then it is the zone that `where` selects, or the `box`, or else the whole page. Those with a
    likeness of `accept` or more are labelled, as one transaction."""
    most, accept = int(_MOST.checked(most)), None if accept is None else share("accept", accept)
    if accept is None and (type or set or overwrite):
        raise GediError("Say with --accept from which likeness on they are to be labelled.")
    values, sought = checked(type, set), example_of(example, where, box, page, images)
    sought = sought._replace(type=type or sought.type)
    if accept is not None and not sought.type:
        raise GediError("The example is no zone, so say with --type what the new zones are to be.")
    runner = Runner(jobs, scheduler, progress)
    library = Library(collection := Collection.for_batch(path, images), zones_only)
    hits = search(sought, collection, library.update(runner), most)
    found = Alikes(hits, failures=collection.unreadable | library.failures)
    if accept is not None:
        label = Label(sought.type, values, overwrite, overwrite)
        labels = [(hit, label) for hit in hits if hit.likeness >= accept]
        edit = labelling(f"accept look-alikes as {sought.type}", collection, labels, overwrite)
        spared = sum(hit.type not in ("", sought.type) for hit, _ in labels)
        if spared and not overwrite:
            others = counted(spared, "zone")
            edit.notes.append(f"Left {others} of another type alone. --overwrite retypes them.")
        found.changes = edit.make(images, dry_run, user, progress)
    return found


def cluster(
    path: PathLike,
    where: str,
    *,
    least: float = USUAL_LIKENESS,
    group: int | None = None,
    type: str | None = None,
    set: Mapping[str, object] = {},
    number: str | None = None,
    overwrite: bool = False,
    dry_run: bool = False,
    images: PathLike | None = None,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Clusters:
    """Group the zones that an expression selects by their looks. One `group`, counted from 1, can
    be given a type and attributes. `number` is an attribute for each zone's group."""
    least = share("least", least)
    if (group is None) == bool(type is not None or set):
        raise GediError("--group goes with --type or --set: one says which zones, the other what.")
    values, runner = checked(type, set), Runner(jobs, scheduler, progress)
    counter = checked(None, {} if number is None else {number: ""})
    collection = Collection.for_batch(path, images)
    groups, outliers, failures = grouped(collection, where, least, runner)
    found = Clusters(groups, outliers, failures=failures)
    if group is not None and not 1 <= group <= len(groups):
        raise GediError(f"There is no group {group}: it found {counted(len(groups), 'group')}.")
    if group or number:
        labels = []
        for at, hits in enumerate(groups, 1):
            kind, own = (type or "", values) if at == group else ("", {})
            label = Label(kind, own | dict.fromkeys(counter, str(at)), True, overwrite)
            labels += [(hit, label) for hit in hits if label.type or label.values]
        edit = labelling("label groups of look-alikes", collection, labels, overwrite)
        found.changes = edit.make(images, dry_run, user, progress)
    return found


def _line(hit: Hit) -> str:
    box = ",".join(f"{number:g}" for number in hit.box)
    return f"{hit.likeness:.3f}  {hit.document}  page {hit.page}  {box}  {hit.type or '(no zone)'}"


def _record(hit: Hit) -> dict[str, Any]:
    place = {"document": hit.document, "page": hit.page, "box": list(hit.box)}
    return place | {"likeness": hit.likeness, "type": hit.type or None, "text": hit.text}
