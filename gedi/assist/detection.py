"""Runs a detector on a collection of images."""

import sys
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from gedi import plugins
from gedi.assist import detectors
from gedi.errors import GediError, counted
from gedi.export.delivery import checkpoint_of, deliver
from gedi.export.outbox import Outbox, check_folder
from gedi.export.rendering import Job, Rendered
from gedi.export.report import Report
from gedi.formats import gedi_writer, table
from gedi.formats.labels import PageLabels
from gedi.imaging.decode import PageImage, probe
from gedi.imaging.scan import Scan
from gedi.locations import PathLike, absolute
from gedi.model.zone import ID
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.names import folded, stem
from gedi.storage.pages import Pair, described
from gedi.storage.scanning import image_names


@dataclass
class Detection(Report):
    def _headline(self) -> str:
        return f"Found {counted(self.zones, 'zone')} on {counted(self.pages, 'page')}."

    def _loss_lines(self) -> list[str]:
        return []


def detect(
    name: str,
    images: PathLike,
    out: PathLike,
    *,
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Detection:
    """Write what a detector finds on each image to `out`/<stem>.xml."""
    runner, report = Runner(jobs, scheduler, progress), Detection(table.GEDI.title)
    source, out = absolute(images), absolute(out)
    code = sys.modules[detectors.Request(name).function().__module__].__file__
    check_folder(out)
    folder, names = image_names(source, [out])
    if not names:
        raise GediError(f"{images} holds no images.")
    uses, stems = Counter(folded(stem(image)) for image in names), {}
    labelled = {} if overwrite or not out.is_dir() else _labels_in(out, folder)
    for index, image in enumerate(names):
        if uses[folded(stem(image))] > 1:
            report.failures[image] = "Its output would clash with that of another image."
        elif (label := labelled.get(image, f"{stem(image)}.xml")) != f"{stem(image)}.xml":
            report.failures[image] = (
                f"It has labels in {label}. Choose another folder, or overwrite."
            )
        else:
            stems[index] = stem(image)

    def job_of(index: int) -> Job:
        image = folder / names[index]
        return Job(Pair(image, image), stems[index], "")  # no labels are read

    package = plugins.installed("detectors")[name].dist
    outbox = Outbox(out, source, [], overwrite, maker=name)
    with (
        closing(outbox),
        checkpoint_of(
            outbox, (source, name, package and package.version, code and disk.stamp(Path(code)))
        ) as checkpoint,
    ):
        for index, done in deliver(
            partial(_render, name), stems, job_of, outbox, checkpoint, runner
        ):
            if done.failure:
                report.failures[names[index]] = done.failure
            else:
                report.count(names[index], done)
    report.files = outbox.count
    return report


def _labels_in(out: Path, images: Path) -> dict[str, str]:
    """By image. A new x.xml would hide them, though it replaced none."""
    there = Collection(out, image_dir=images)
    labels = ((there.image_name(index), there.label_of(index)) for index in there.chosen)
    return {image: label for image, label in labels if image and label}


def _render(name: str, job: Job) -> Rendered:
    image = job.pair.image
    assert image
    pages, ids = [], map(str, count(1))
    for number, attributes in enumerate(described(image, probe(image)), 1):
        found = detectors.propose(detectors.Request(name), Scan(PageImage(image, number)))
        zones = [proposal.as_zone(name) for proposal in found]
        pages.append(
            PageLabels(dict(attributes), [z.with_attributes({ID: next(ids)}) for z in zones])
        )
    zone_count = sum(len(page.zones) for page in pages)
    return Rendered(
        {f"{job.stem}.xml": gedi_writer.fresh(pages)}, pages=len(pages), zones=zone_count
    )
