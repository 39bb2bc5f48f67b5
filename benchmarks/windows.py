"""The tables of the window, in milliseconds."""

from collections.abc import Iterator, Sequence
from math import inf, isnan, nan
from statistics import median

from benchmarks.bench import Bench, Step
from benchmarks.tables import Table, cell, faster, target

_EDITORS = "gedi", "labelme", "xany"
_USUAL = 26_000  # pages
_PEAK = "Peak MB"
Column = dict[str, Step]


def editors(bench: Bench) -> Table:
    """The goal is twice the faster peer. The targets name labelme."""

    def rows(
        title: str, scenario: str, recipe: str, targets: dict[str, float | None], times: int = 1
    ) -> Iterator[Sequence[object]]:
        edited = scenario == "basics.gestures"
        played = [
            bench.play(scenario, recipe.format("boxes" if e == "gedi" else e), e, edited, times)
            for e in _EDITORS
        ]
        for step, ratio in targets.items():
            ours, labelme, xany = (column[step].value for column in played)
            best = min((value for value in (labelme, xany) if not isnan(value)), default=nan)
            claim = faster(ratio, "labelme", ours, labelme) if ratio else ""
            if step == _PEAK:
                claim = target("below labelme", ours, labelme)
            yield f"{title}: {step[0].lower()}{step[1:]}", ours, labelme, xany, best / ours, claim

    size, turns = bench.size, {"Open": None, "Next page": 4, _PEAK: None}
    yield (
        "Beside other editors, ms",
        "GEDI",
        "labelme",
        "X-AnyLabeling",
        "Best peer / GEDI",
        "Target",
    )
    with bench.place("scans.fax 1") as place:
        took = 1000 * median(bench.run("help", place, "gedi", "--help").seconds for _ in range(5))
    yield "`gedi --help`", took, "", "", "", target("150 ms", took, 150)
    yield from rows("Start", "basics.start", "scans.fax 1", {"To the first page": 2}, times=3)
    many = size(_USUAL)
    yield from rows(f"{many:,} images", "basics.opening", f"scans.fax {many}", {"Open": 10})
    yield from rows("Group 4 TIFF", "basics.turning", "scans.fax 10", {"Next page": 4, _PEAK: None})
    for megapixels, suffix, kind in ((36, "jpg", "JPEG"), (100, "tif", "LZW TIFF")):
        recipe = f"scans.colour 3 {size(megapixels)} {suffix}"
        yield from rows(f"{size(megapixels)} MP {kind}", "basics.turning", recipe, turns)
    for count, load in ((100, None), (size(20_000), 10)):
        steps = {"Load": load} | dict.fromkeys(("Hover", "Drag", "Undo", "Zoom", "Pan", _PEAK))
        yield from rows(f"{count:,} boxes", "basics.gestures", f"crowds.tiled {count} {{}}", steps)


def gestures(bench: Bench) -> Table:
    sizes = bench.size(100_000) // 10, bench.size(100_000), bench.size(20_000)
    kinds = [(count, "boxes") for count in sizes] + [(sizes[-1], "chain"), (sizes[-1], "hexagons")]
    columns = {
        f"{count:,} {kind}": bench.play(
            "basics.editing", f"crowds.tiled {count} {kind}", edited=True
        )
        for count, kind in (*kinds, (bench.size(2000), "regions"), (20, "curves"))
    }
    return _table("Gestures", columns, judged=2)


def pages(bench: Bench) -> Table:
    size, leaves, many = bench.size, bench.size(500), 10 * bench.size(_USUAL)
    recipes = {
        f"{many // 10:,} pages": f"collections.letters {many // 10}",
        f"{many:,} pages": f"collections.letters {many}",
        f"TIFF of {leaves} pages": f"scans.book {leaves} tif",
        f"PDF of {leaves} pages": f"scans.book {leaves} pdf",
    }
    columns = {title: bench.play("basics.leafing", recipe) for title, recipe in recipes.items()}
    yield from _table("Pages", columns)
    count = size(2000)
    turned = bench.play(f"basics.memory {count}", next(iter(recipes.values())))
    early, late = turned["Early"].value, turned["Late"].value
    title = f"MB after {count // 10:,} and {count:,} turns"
    yield title, early, late, late / early, "", "", target("flat", late, 1.1 * early)


def toolkit(bench: Bench) -> Table:
    columns = _grown(bench, "toolkit.everything", "crowds.text", 5000, "zones", least=300)
    return _table("Toolkit", columns)


def compare(bench: Bench) -> Table:
    scenario, pages = "comparing.compare", bench.size(2000)
    columns = _grown(bench, scenario, "collections.crowded", 20_000, "zones")
    columns[f"{pages:,} pages"] = bench.play(scenario, f"collections.scored {pages}", edited=True)
    return _table("Compare view", columns)


def assist(bench: Bench) -> Table:
    most = max(200, bench.size(5000))
    columns = {
        f"{count:,} proposals": bench.play(f"assisting.review {count}", "scans.fax 1")
        for count in (most // 10, most)
    }
    columns["5 pages"] = bench.play("assisting.detect", "collections.scored 5", edited=True)
    return _table("Assist", columns)


def browse(bench: Bench) -> Table:
    columns = _grown(bench, "browsing.everything", "collections.letters", _USUAL, "pages")
    searches = _grown(bench, "browsing.search", "indexes.indexed", _USUAL, "pages", edited=False)
    for title, steps in searches.items():
        columns[title] |= steps
    many = 10 * bench.size(_USUAL)
    columns[f"{many:,} pages"] = bench.play("browsing.find", f"collections.letters {many}")
    return _table("Collections", columns)


def _grown(
    bench: Bench,
    scenario: str,
    maker: str,
    size: int,
    unit: str,
    least: int = 0,
    edited: bool = True,
) -> dict[str, Column]:
    size = max(least, bench.size(size))
    return {
        f"{count:,} {unit}": bench.play(scenario, f"{maker} {count}", edited=edited)
        for count in (size // 10, size)
    }


def _table(title: str, columns: dict[str, Column], judged: int = 1) -> Table:
    """The second input is ten times the first. The targets are for the input at `judged`."""
    names = list(columns)
    yield (
        f"{title}, ms (longest wait)",
        *names[:2],
        "Growth",
        *names[2:],
        f"Target at {names[judged]}",
    )
    for name in dict.fromkeys(
        name for column in columns.values() for name in column if name != _PEAK
    ):
        steps = [column.get(name, Step()) for column in columns.values()]
        cells, limit = [*map(_with_wait, steps)], min(step.target for step in steps)
        claim = target(f"{limit:,g} ms", steps[judged].value, limit) if limit < inf else ""
        yield name, *cells[:2], steps[1].value / steps[0].value, *cells[2:], claim
    peaks = [column[_PEAK].value for column in columns.values()]
    yield _PEAK, *peaks[:2], peaks[1] / peaks[0], *peaks[2:], ""


def _with_wait(step: Step) -> str:
    in_background = step.value > max(50, 2 * step.longest_wait)
    return cell(step.value) + (f" ({step.longest_wait:,.0f})" if in_background else "")
