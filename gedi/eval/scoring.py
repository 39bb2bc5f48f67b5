"""Scores a collection: one or more sets of results against one truth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from gedi.errors import GediError, did_you_mean
from gedi.eval import scope as scoping
from gedi.eval.cases import Case, PageCase, read_case
from gedi.eval.differences import differences
from gedi.eval.figures import worst_first
from gedi.eval.image_diff import diff
from gedi.eval.image_pairs import holds_images
from gedi.eval.output.report import WORST_PAGES, Exhibit, Report
from gedi.eval.page_scoring import scored_pages, warm_up
from gedi.eval.partners import NoLabelsError, Partners
from gedi.eval.remarks import Kind, Remark
from gedi.eval.rules import Rules
from gedi.eval.sums import Sums
from gedi.eval.tally import tally_all
from gedi.locations import PathLike
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Failure, Progress, Runner, quiet

Names = str | Iterable[str]


def score(
    truth: PathLike,
    result: PathLike,
    *more: PathLike,
    images: PathLike | None = None,
    threshold: float = 0.8,
    area: bool = False,
    level: str | None = None,
    types: Names = (),
    without: Names = (),
    mapping: Mapping[str, str] | None = None,
    ignore: Names = (),
    untyped: bool = False,
    annotators: bool = False,
    mask_ap: bool = False,
    names: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Report:
    """Score results against the truth. Each is a label file of any format, or a folder of them.
    Images that have no labels are compared as `diff` does."""
    rules = Rules(
        threshold=threshold,
        area=area,
        level=level or "",
        types=_set_of(types),
        without=_set_of(without),
        mapping=dict(mapping or {}),
        ignore=_set_of(ignore),
        untyped=untyped,
        annotators=annotators,
        mask_ap=mask_ap,
    )
    results = [Path(path) for path in (result, *more)]
    try:
        partners = Partners(
            Path(truth), results, *(Path(p) if p else None for p in (images, names))
        )
    except NoLabelsError:
        if not all(map(holds_images, (Path(truth), *results))):
            raise
        return diff(
            truth, result, *more, images=images, jobs=jobs, scheduler=scheduler, progress=progress
        )
    return score_partners(partners, rules, Runner(jobs, scheduler, progress))


@without_collection()
def score_partners(partners: Partners, rules: Rules, runner: Runner) -> Report:
    read = scoping.sample(partners)
    scope = scoping.survey(read.values(), rules, len(partners.results))
    runs = [Sums(scope, remarks) for remarks in partners.remarks]
    total = len(partners.indexes) + sum(len(pages) - 1 for pages in read.values())

    def items() -> Iterator[Case | PageCase]:
        """What the survey has read goes page by page, so one long document uses all cores too."""
        for index in partners.indexes:
            yield from read.pop(index) if index in read else [partners.case(index)]

    warm_up()  # or its time would be taken for that of a page, and each worker would repeat it
    for item, pages in runner.each(partial(tally_all, scope), items(), total):
        if isinstance(pages, Failure):
            pages = [[(None, [Remark(Kind.FAILED, item.name, pages.message)])] * len(runs)]
        for tallies in pages:
            for run, tally in zip(runs, tallies, strict=True):
                run.add(*tally)
    lines = [*partners.lines, *_unmet(rules, {name for run in runs for name in run.met})]
    anything = any(run.total.truth or run.total.result or run.remarks.failures for run in runs)
    if (rules.level or rules.types) and not anything:
        raise GediError(" ".join(["There is nothing to score.", *scope.lines]))
    truth, *results = map(str, partners.paths)
    listed = [
        {"truth": truth, "result": name, **run.as_json(lines)}
        for name, run in zip(results, runs, strict=True)
    ]
    rates = [
        "f1",
        *["typed_f1"] * (not rules.untyped),
        *["cer", "page_cer"] * all(run["text"] for run in listed),
    ]
    pages_of = [{row[1:3]: row.figures for row in run.rows} for run in runs]
    compared = differences(results, pages_of, rates) if len(runs) > 1 else []
    return Report("gedi-score", listed, compared, partial(_worst_pages, partners, runs))


def _set_of(names: Names) -> frozenset[str]:
    return frozenset([names] if isinstance(names, str) else names)


def _unmet(rules: Rules, met: set[str]) -> list[str]:
    """Raises GediError if a slip of the finger left nothing to score."""
    lines = [
        f"No zone has the type “{name}”.{did_you_mean(name, met)}"
        for name in sorted(rules.named - met)
    ]
    if rules.types and rules.types <= rules.named - met:
        raise GediError(" ".join(lines))
    return lines


def _worst_pages(partners: Partners, runs: Sequence[Sums], at: int) -> Iterator[Exhibit]:
    from gedi.eval.output.overlay import zones_over_page

    rows, scope = runs[at].rows, runs[at].scope
    for row in (rows[n] for n in worst_first([r.figures[:4] for r in rows])[:WORST_PAGES]):
        for page in read_case(partners.case(row.document)) if row.figures.errors else ():
            if (
                page.number == row.number
                and page.truth
                and (scored := scored_pages(page, scope)[at])
            ):
                yield zones_over_page(row, page.truth.page.image, scored, scope.rules.threshold)
