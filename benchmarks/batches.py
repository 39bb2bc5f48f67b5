"""The tables of the shell and Python, in seconds for a whole process."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench, Run
from benchmarks.tables import Table, cell, faster, target

_HEADINGS = "Size", "Shell: one", "a tenth", "all", "Growth", "MB", "Python: one", "all", "Target"
_USUAL = 26_000  # pages


class Series(NamedTuple):
    one: Run
    tenth: Run
    whole: Run
    size: int


Judge = Callable[[Series, dict[str, Series]], str]  # it gets a job's own, and all by title


class Job(NamedTuple):
    title: str
    shell: str
    python: str = ""  # the same in Python, where `out` is `$OUT`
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
    start = "import os, gedi; out = os.environ['OUT']; "
    python = {job.title: _python(start + job.python) for job in jobs if job.python}
    runs(1, shell)  # numba compiles, and libraries come into the system's cache
    ones, tenths, wholes = (runs(count, shell) for count in (1, size // 10, size))
    series = {title: Series(ones[title], tenths[title], wholes[title], size) for title in shell}
    in_python = runs(1, python), runs(size, python)
    for job in jobs:
        one, tenth, whole, _ = own = series[job.title]
        yield (
            *(job.title, f"{size:,} {unit}", one.seconds, tenth.seconds, whole.seconds),
            *(whole.seconds / tenth.seconds, cell(whole.megabytes).partition(".")[0]),
            *(at[job.title].seconds if job.python else "" for at in in_python),
            "; ".join(judge(own, series) for judge in job.judges),
        )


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


def score(bench: Bench) -> Table:
    shell, python = "gedi score truth result --images scans", "gedi.score('truth', 'result', {})"
    on_area = _beats("pycocotools", 4), _beats("hotcoco")
    jobs = (
        Job("pycocotools", _python(_PYCOCOTOOLS + _EVALUATE)),
        Job("hotcoco", _python("from hotcoco import COCO, COCOeval" + _EVALUATE)),
        Job("`score`", shell, python.format("images='scans'"), [_beats("pycocotools")]),
        Job(
            "`score --area`", f"{shell} --area", python.format("images='scans', area=True"), on_area
        ),
        Job(
            "The same from COCO",
            "gedi score truth.json result.json --images scans --area",
            "",
            on_area,
        ),
    )
    diff = Job("`diff`", "gedi diff truth result", "gedi.diff('truth', 'result')")
    yield "Scoring, s", *_HEADINGS
    yield from _rows(bench, "collections.scored {}", 2000, "pages", *jobs)
    crowded = Job("`score`, one page", shell, judges=[_under(1)])
    yield from _rows(bench, "collections.crowded {}", 20_000, "zones", crowded)
    yield from _rows(bench, "collections.paired {}", 100, "pages", diff)


def detect(bench: Bench) -> Table:
    def job(command: str, name: str, *judges: Judge) -> Job:
        shell = f"gedi {command} {name} . --out $OUT --jobs 1"
        return Job(
            f"`{command} {name}`", shell, f"gedi.{command}({name!r}, '.', out, jobs=1)", judges
        )

    jobs = (
        Job("Tesseract", "ls *.tif | OMP_THREAD_LIMIT=1 tesseract - - hocr"),
        job("detect", "lines", _each_page(0.35), _beats("Tesseract", 2)),
        job("detect", "page", _each_page(1.5)),
        job("enhance", "deskew"),
    )
    large = job("detect", "page", _under(10), _gigabyte), job("enhance", "binarize")
    shell = "gedi learn truth --images scans --out $OUT.gedimodel"
    learn = Job("`learn`", shell, "gedi.learn('truth', out + '.gedimodel', 'scans')")
    again = Job("Again, the pages analysed", shell, judges=[_under(10)])
    yield "Detecting, s", *_HEADINGS
    yield from _rows(bench, "scans.fax {}", 10, "pages", *jobs)
    yield from _rows(
        bench, "scans.colour 1 {} jpg", 80, "MP", *(j._replace(python="") for j in large)
    )
    yield from _rows(bench, "collections.scored {}", 5, "pages", learn, again)


def relabel(bench: Bench) -> Table:
    where = 'type == "DLSignature"'
    shell = f"gedi relabel . --where '{where}' --type SIGNATURE"
    python, loop = f"gedi.relabel('.', {where!r}, type='SIGNATURE', dry_run={{}})", "an lxml loop"
    script = Path(__file__).with_name("retype.py")
    stats = Job("`stats`", "gedi stats .", "gedi.stats('.')")
    undo = Job("`undo`", "gedi undo .", "gedi.undo('.')")
    usual = (
        Job("`check --no-ink`", "gedi check --no-ink .", "gedi.check('.', ink=False)"),
        stats,
        Job("`relabel --dry-run`", f"{shell} --dry-run", python.format(True), [_beats(loop)]),
        Job("`relabel`", shell, python.format(False), [_within(loop, 3)]),
        undo,
        Job(loop, _python(_BARE_LOOP)),
        Job("`run`", f"gedi run {shlex.quote(str(script))} .", f"gedi.run({str(script)!r}, '.')"),
    )
    tenfold = Job("`relabel`", shell, judges=[_linear, _flat]), undo._replace(python="")
    yield "Collections, s", *_HEADINGS
    yield from _rows(bench, "collections.letters {}", _USUAL, "pages", *usual, edited=True)
    yield from _rows(bench, "collections.letters {}", 10 * _USUAL, "pages", *tenfold, edited=True)


def convert(bench: Bench) -> Table:
    shell = "gedi convert {} $OUT --to {}"
    alto = Job("PAGE to ALTO", shell.format(".", "alto"), judges=[_linear])
    others = (
        Job(
            f"PAGE to {to}",
            shell.format(".", to.lower()),
            f"gedi.convert('.', out, {to.lower()!r})",
        )
        for to in ("GEDI", "COCO")
    )
    coco = (
        Job(peer := "pycocotools' loading", _python(f"{_PYCOCOTOOLS}; COCO('coco.json')")),
        Job("COCO to GEDI", shell.format("coco.json", "gedi"), judges=[_within(peer, 3)]),
    )
    yield "Converting, s", *_HEADINGS
    yield from _rows(bench, "collections.transcribed {}", 10_000, "pages", alto)
    yield from _rows(bench, "collections.transcribed {}", 1000, "pages", *others)
    yield from _rows(bench, "collections.coco {}", 100_000, "pages", *coco)


def search(bench: Bench) -> Table:
    example = "pages/000000.tif"
    alike = f"gedi alike pages --like {example} --where 'width > 0'"
    similar = f"gedi similar {example} pages"
    jobs = (
        Job("`alike`", alike, f"gedi.alike('pages', {example!r}, 'width > 0')", [_under(1)]),
        Job("`similar`", similar, f"gedi.similar({example!r}, 'pages')", [_under(1)]),
    )
    yield "Searching an index, s", *_HEADINGS
    yield from _rows(bench, "indexes.indexed {}", _USUAL, "pages", *jobs)
