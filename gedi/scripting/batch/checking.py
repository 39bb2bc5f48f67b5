"""`gedi check`: the editor's rules, on a whole collection."""

from functools import partial
from pathlib import Path

from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.locations import PathLike
from gedi.model.runs import Mask
from gedi.model.types import TypeSet
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.review.findings import Finding, Findings
from gedi.review.inspection import Inspection, describe
from gedi.review.problems import problems_of
from gedi.scripting.batch.visits import Visited, Visits
from gedi.storage import configs

_PER_PAGE = "uncovered-ink"  # one line a page is enough of these


def check(
    path: PathLike,
    *,
    images: PathLike | None = None,
    config: PathLike | None = None,
    ink: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Findings:
    """Without `ink` no image is decoded, which is many times as fast."""
    visits = Visits(path, images, Runner(jobs, scheduler, progress), glance=False)
    types = (
        configs.load(Path(config))
        if config
        else configs.ConfigFile(visits.collection.config_path).load()
    )
    report = Findings()
    for name, findings in visits.to_labelled(partial(_inspect, types, ink)):
        for finding in findings:
            (report.faults if finding.fault else report.hints).append(finding._replace(file=name))
    report.documents, report.failures = visits.count, visits.failures
    return report


def _inspect(types: TypeSet, with_ink: bool, visited: Visited) -> list[Finding]:
    assert visited.file
    types, findings = configs.with_own(types, visited.source.markup), []
    for page, image in zip(visited.document.pages, visited.images, strict=True):
        ink = partial(_ink, image if with_ink else None)
        problems = problems_of(Inspection.of(visited.file, page, types, ink))
        if len(patches := [problem for problem in problems if problem.rule == _PER_PAGE]) > 1:
            message = f"{patches[0].message[:-1]}, and in further places."
            problems = [p for p in problems if p.rule != _PER_PAGE] + [
                patches[0]._replace(message=message)
            ]
        for message, key, fault, *_, rule in problems:
            zone = None if key is None else key + 1
            name, where = ("", "") if key is None else (page[key].id, describe(page, key))
            findings.append(Finding("", page.index + 1, zone, name, rule, fault, where, message))
    return findings


def _ink(image: PageImage | None) -> Mask | None:
    return Scan(image).ink if image else None
