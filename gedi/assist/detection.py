"""Runs a detector on a collection of images."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from gedi import plugins
from gedi.assist.detectors import Request, least, propose
from gedi.assist.likeness import layer_of
from gedi.assist.proposals import PAGE, Proposal, likely
from gedi.assist.table import DETECTORS, READER
from gedi.errors import GediError, counted, did_you_mean
from gedi.export.images import ImageBatch
from gedi.export.rendering import Rendered
from gedi.export.report import Report
from gedi.formats import gedi_writer, table
from gedi.formats.labels import PageLabels
from gedi.imaging.decode import PageImage, probe
from gedi.imaging.scan import Scan
from gedi.locations import PathLike, absolute
from gedi.model.checks import check_text
from gedi.model.page import IDENTITY
from gedi.model.zone import ID, NEXT, Key, Zone
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.names import stem
from gedi.storage.pages import described


@dataclass
class Detection(Report):
    retyped: Sequence[str] = ()  # the types that were to get other names
    types: set[str] = field(default_factory=set)  # as the detector names them

    def count(self, file: str, done: Rendered) -> None:
        super().count(file, done)
        self.types |= done.types

    def _headline(self) -> str:
        if self.types == {PAGE}:
            return f"Set the attributes of {counted(self.pages, 'page')}."
        return f"Found {counted(self.zones, 'zone')} on {counted(self.pages, 'page')}."

    def _loss_lines(self) -> list[str]:
        unused = (name for name in self.retyped if name not in self.types)
        return [f"None had the type “{name}”.{did_you_mean(name, self.types)}" for name in unused]


class _Plan(NamedTuple):
    """What is the same for every image."""

    request: Request
    ordered: bool
    confidence: float
    mapping: Mapping[str, str | None]


def detect(
    name: str,
    images: PathLike,
    out: PathLike,
    *,
    method: str = "",
    model: PathLike | None = None,
    confidence: float | None = None,
    mapping: Mapping[str, str | None] = {},
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
    **parameters: Any,
) -> Detection:
    """Write what a detector finds on each image to `out`/<stem>.xml.

    The method's parameters are keywords. `mapping` gives the detector's types other names, or
    None to leave them out."""
    runner, report = (
        Runner(jobs, scheduler, progress),
        Detection(table.GEDI.title, retyped=[*mapping]),
    )
    request = Request(name, method, absolute(model) if model else None, parameters)
    plan = _Plan(request, request.job.ordered, least(confidence), dict(mapping))
    for old, new in mapping.items():
        check_text(new or "", "The type")
        if new is not None and not new.strip():
            raise GediError(f"The type “{old}” needs a new name.")
    version, batch = _version(request), ImageBatch(images, out)
    if (model or name == READER) and not scheduler:
        _try_out(request)
    if not overwrite and batch.out.is_dir():
        batch.refuse(_hidden_labels(batch))
    render = partial(_render, plan)
    batch.run(render, report, runner, maker=name, settings=(plan, version), overwrite=overwrite)
    return report


def _version(request: Request) -> list[object]:
    """Of the detector's code and model, which can change while GEDI's version does not."""
    files = sys.modules[request.function().__module__].__file__, request.model
    package = (
        None if request.name in DETECTORS else plugins.installed("detectors")[request.name].dist
    )
    return [package and package.version, *(disk.stamp(Path(file)) for file in files if file)]


def _try_out(request: Request) -> None:
    """So that a bad model or a missing program stops the run, and does not fail every page."""
    page = np.full((96, 256), 255, np.uint8)
    cv2.putText(page, "A trial", (20, 60), cv2.FONT_HERSHEY_SIMPLEX, 1, (0,), 2)
    propose(request, Scan(page))


def _hidden_labels(batch: ImageBatch) -> dict[str, str]:
    """The images whose labels a new x.xml would hide, though it replaced none."""
    there = Collection(batch.out, image_dir=batch.folder)
    labels = ((there.image_name(index), there.label_of(index)) for index in there.chosen)
    return {
        image: f"It has labels in {label}. Choose another folder, or overwrite."
        for image, label in labels
        if image and label and label != f"{stem(image)}.xml"
    }


def _render(plan: _Plan, image: Path, name: str) -> Rendered:
    done, pages, ids = Rendered(), [], map(str, count(1))
    for number, attributes in enumerate(described(image, probe(image)), 1):
        found = likely(propose(plan.request, Scan(PageImage(image, number))), plan.confidence)
        done.types.update(member.type for proposal in found for member in proposal.family())
        pages.append(page := PageLabels(dict(attributes)))
        for about in (proposal.attributes for proposal in found if proposal.type == PAGE):
            page.attributes |= {key: str(about[key]) for key in about if key not in IDENTITY}
        _add([proposal for proposal in found if proposal.type != PAGE], None, page.zones, plan, ids)
    done.files[f"{name}.xml"] = gedi_writer.fresh(pages)
    done.pages, done.zones = len(pages), sum(len(page.zones) for page in pages)
    return done


def _wanted(proposals: Sequence[Proposal], plan: _Plan) -> Iterator[Proposal]:
    """The parts of one that is left out take its place."""
    for proposal in proposals:
        left_out = plan.mapping.get(proposal.type, "") is None
        yield from _wanted(proposal.parts, plan) if left_out else [proposal]


def _add(
    siblings: Sequence[Proposal],
    parent: Key | None,
    zones: list[Zone],
    plan: _Plan,
    ids: Iterator[str],
) -> None:
    read = []
    for proposal in _wanted(siblings, plan):
        zone = proposal.as_zone(plan.request.name).with_attributes({ID: next(ids)})
        key = len(zones)
        zones.append(zone._replace(type=plan.mapping.get(zone.type) or zone.type, parent=parent))
        if not layer_of(proposal.type):
            read.append(key)
        _add(proposal.parts, key, zones, plan, ids)
    if plan.ordered:
        for key, following in pairwise(read):
            zones[key] = zones[key].with_attributes({NEXT: zones[following].id})
