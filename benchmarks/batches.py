"""The tables of the shell and Python, in seconds for a whole process."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import USUAL, Bench, Run
from benchmarks.tables import Table, cell, faster, target

_HEADINGS = (
    "Size",
    "Shell: one",
    "a tenth",
    "all",
    "Growth",
    "MB",
    "Python: one",
    "a tenth",
    "Target",
)


class Series(NamedTuple):
    one: Run
    tenth: Run
    whole: Run
    size: int


Judge = Callable[[Series, dict[str, Series]], str]  # it gets a job's own, and all by title


class Job(NamedTuple):
    title: str
    shell: str
    python: str = ""  # the same call of the package, where `out` is `$OUT`
    judges: Sequence[Judge] = ()


def _python(code: str) -> str:
    return f"python -c {shlex.quote(code)}"


def _rows(
    bench: Bench, recipe: str, size: int, unit: str, *jobs: Job, edited: bool = False
) -> Iterator[Sequence[object]]:
    """The jobs follow each other on one input, of the size that fills the gap in `recipe`."""

    def runs(count: int, commands: dict[str, str]) -> dict[str, Run]:
        found = defaultdict[str, Run](Run)
        if count and commands:
            with bench.place(recipe.format(count), edited) as place:
                for title, command in commands.items():
                    found[title] = bench.run(f"{title} at {count:,}", place, "sh", "-c", command)
        return found

    size, shell = bench.size(size), {job.title: job.shell for job in jobs}
    start = "import os, gedi; out = os.environ['OUT']; gedi."
    python = {job.title: _python(start + job.python) for job in jobs if job.python}
    ones, tenths, wholes = (runs(count, shell) for count in (1, size // 10, size))
    series = {title: Series(ones[title], tenths[title], wholes[title], size) for title in shell}
    in_python = runs(1, python), runs(size // 10, python)
    for job in jobs:
        one, tenth, whole, _ = own = series[job.title]
        yield (
            *(job.title, f"{size:,} {unit}", one.seconds, tenth.seconds, whole.seconds),
            *(whole.seconds / tenth.seconds, cell(whole.megabytes).partition(".")[0]),
            *(at[job.title].seconds if job.python else "" for at in in_python),
            "; ".join(judge(own, series) for judge in job.judges),
        )


def _compile(bench: Bench, recipe: str, *jobs: Job) -> None:
    """numba does that once after installing."""
    with bench.place(recipe) as place:
        for job in jobs:
            bench.run(job.title, place, "sh", "-c", job.shell)


def _beats(peer: str, times: float = 1) -> Judge:
    return lambda own, others: faster(times, peer, own.whole.seconds, others[peer].whole.seconds)


def _within(peer: str, times: float) -> Judge:
    def judge(own: Series, others: dict[str, Series]) -> str:
        ratio = own.whole.seconds / others[peer].whole.seconds
        return target(f"within {times}x of {peer} ({cell(ratio)}x)", ratio, times)

    return judge


def _under(seconds: float) -> Judge:
    return lambda own, _: target(f"{seconds} s", own.whole.seconds, seconds)


def _each_page(seconds: float) -> Judge:
    def judge(own: Series, _: object) -> str:
        each = (own.whole.cpu_seconds - own.one.cpu_seconds) / (own.size - 1)
        return target(f"{seconds} s of CPU a page ({cell(each)})", each, seconds)

    return judge


def _gigabyte(own: Series, _: object) -> str:
    return target("1 GB", own.whole.megabytes, 1024)


def _linear(own: Series, _: object) -> str:
    """A tenth more is allowed for noise, as below."""
    return target("linear", own.whole.seconds, 11 * own.tenth.seconds)


def _flat(own: Series, _: object) -> str:
    return target("flat memory", own.whole.megabytes, 1.1 * own.tenth.megabytes)


_EVALUATE = """
truth = COCO("truth.json")
evaluation = COCOeval(truth, truth.loadRes("result.json"), "segm")
evaluation.evaluate(), evaluation.accumulate(), evaluation.summarize()"""
_PYCOCOTOOLS = "from pycocotools.coco import COCO; from pycocotools.cocoeval import COCOeval"
_BARE_LOOP = """
import os
from lxml import etree
for name in os.listdir():
    if name.endswith(".xml"):
        tree, changed = etree.parse(name), False
        for zone in tree.iter("{*}DL_ZONE"):
            if zone.get("gedi_type") == "DLSignature":
                zone.set("gedi_type", "SIGNATURE")
                changed = True
        if changed:
            tree.write(name, encoding="UTF-8", xml_declaration=True)"""
_SCORE = "gedi score truth result --images scans"
_WHERE = 'type == "DLSignature"'
_RELABEL = f"gedi relabel . --where '{_WHERE}' --type SIGNATURE"
_SCRIPT = str(Path(__file__).with_name("retype.py"))
_SURVEYS = (
    Job("`check --no-ink`", "gedi check --no-ink .", "check('.', ink=False)"),
    Job("`stats`", "gedi stats .", "stats('.')"),
    Job("`run`", f"gedi run {shlex.quote(_SCRIPT)} .", f"run({_SCRIPT!r}, '.')"),
)
_TO_ALTO = Job(
    "PAGE to ALTO", "gedi convert . $OUT --to alto", "convert('.', out, 'alto')", [_linear]
)
_FROM_COCO = (
    Job(_LOADING := "pycocotools' loading", _python(f"{_PYCOCOTOOLS}; COCO('coco.json')")),
    Job("COCO to GEDI", "gedi convert coco.json $OUT --to gedi", "", [_within(_LOADING, 3)]),
)


def _on_images(command: str, name: str, *judges: Judge) -> Job:
    """On one core."""
    shell = f"gedi {command} {name} . --out $OUT --jobs 1"
    return Job(f"`{command} {name}`", shell, f"{command}({name!r}, '.', out, jobs=1)", judges)


def score(bench: Bench) -> Table:
    python = "score('truth', 'result', images='scans', area={})"
    on_area = _beats("pycocotools", 4), _beats("hotcoco")
    jobs = (
        Job("pycocotools", _python(_PYCOCOTOOLS + _EVALUATE)),
        Job("hotcoco", _python("from hotcoco import COCO, COCOeval" + _EVALUATE)),
        Job("`score`", _SCORE, python.format(False), [_beats("pycocotools")]),
        Job("`score --area`", f"{_SCORE} --area", python.format(True), on_area),
    )
    crowded = Job("`score`, one page", _SCORE, "", [_under(1)])
    diff = Job("`diff`", "gedi diff truth result", "diff('truth', 'result')")
    _compile(bench, "collections.scored 1", *jobs[2:])
    yield "Scoring, s", *_HEADINGS
    yield from _rows(bench, "collections.scored {}", 2000, "pages", *jobs)
    yield from _rows(bench, "collections.crowded {}", 20_000, "zones", crowded)
    yield from _rows(bench, "collections.paired {}", 50, "pages", diff)


def detect(bench: Bench) -> Table:
    jobs = (
        Job("Tesseract", "ls *.tif | OMP_THREAD_LIMIT=1 tesseract - - hocr"),
        _on_images("detect", "lines", _each_page(0.35), _beats("Tesseract", 2)),
        _on_images("detect", "page", _each_page(1.5)),
    )
    shell = "gedi learn truth --images scans --out $OUT.gedimodel"
    learn = Job("`learn`", shell, "learn('truth', out + '.gedimodel', images='scans')")
    again = Job("Again, once they are analysed", shell, "", [_under(10)])
    _compile(bench, "scans.fax 1", jobs[-1])
    yield "Detecting, s", *_HEADINGS
    yield from _rows(bench, "scans.fax {}", 4, "pages", *jobs)
    yield from _rows(bench, "scans.fax {}", 10, "pages", _on_images("enhance", "binarize"))
    yield from _rows(bench, "collections.scored {}", 5, "pages", learn, again)


def relabel(bench: Bench) -> Table:
    python, loop = f"relabel('.', {_WHERE!r}, type='SIGNATURE', dry_run={{}})", "a bare lxml loop"
    jobs = (
        Job("`relabel --dry-run`", f"{_RELABEL} --dry-run", python.format(True), [_beats(loop)]),
        Job("`relabel`", _RELABEL, python.format(False), [_within(loop, 3)]),
        Job("`undo`", "gedi undo .", "undo('.')"),
        Job(loop, _python(_BARE_LOOP)),
    )
    yield "Collections, s", *_HEADINGS
    yield from _rows(bench, "collections.letters {}", USUAL // 10, "pages", *_SURVEYS, edited=True)
    yield from _rows(bench, "collections.letters {}", USUAL, "pages", *jobs, edited=True)


def convert(bench: Bench) -> Table:
    yield "Converting, s", *_HEADINGS
    yield from _rows(bench, "collections.transcribed {}", 1000, "pages", _TO_ALTO)
    yield from _rows(bench, "collections.coco {}", 10_000, "pages", *_FROM_COCO)


def search(bench: Bench) -> Table:
    example = "pages/000000.tif"
    shell, python = f"{example} pages", f"{example!r}, 'pages'"
    jobs = (
        Job(
            "`alike`",
            f"gedi alike {shell} --where 'y > 0'",
            f"alike({python}, 'y > 0')",
            [_under(1)],
        ),
        Job("`similar`", f"gedi similar {shell}", f"similar({python})", [_under(1)]),
    )
    yield "Searching an index, s", *_HEADINGS
    yield from _rows(bench, "indexes.indexed {}", USUAL, "pages", *jobs)


def tenfold(bench: Bench) -> Table:
    job = Job("`relabel`", _RELABEL, "", [_linear, _flat])
    yield "Ten times the usual, s", *_HEADINGS
    yield from _rows(bench, "collections.letters {}", 10 * USUAL, "pages", job, edited=True)


def large(bench: Bench) -> Table:
    """The jobs that take longest."""
    page = _on_images("detect", "page", _under(10), _gigabyte)._replace(python="")
    yield "Large jobs, s", *_HEADINGS
    yield from _rows(bench, "scans.colour 1 {} jpg", 80, "MP", page)
    yield from _rows(bench, "collections.coco {}", 100_000, "pages", *_FROM_COCO)
    yield from _rows(bench, "collections.transcribed {}", 10_000, "pages", _TO_ALTO)
    yield from _rows(bench, "collections.letters {}", USUAL, "pages", *_SURVEYS, edited=True)
