"""The tables of the window, in milliseconds."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf, isnan, nan
from statistics import median

from benchmarks.bench import USUAL, Bench, Step
from benchmarks.tables import Table, cell, faster, target

_EDITORS = "gedi", "labelme", "xany"
_PEAK = "Peak MB"
Column = dict[str, Step]


def editors(bench: Bench) -> Table:
    def play(scenario: str, recipe: str, editors: Sequence[str] = _EDITORS) -> list[Column]:
        edited = scenario == "gestures"
        played = {
            editor: bench.play(f"basics.{scenario}", recipe.format(editor), editor, edited)
            for editor in editors
        }
        for editor, column in played.items():
            starts[editor].append(column["Start"].value)
        return [played.get(editor, defaultdict(Step)) for editor in _EDITORS]

    def rows(title: str, played: list[Column], targets: dict[str, int]) -> Table:
        """A target is how many times as fast as labelme a step must be, or 0 for none."""
        for step, times in targets.items():
            yield row(f"{title}: {step.lower()}", [column[step].value for column in played], times)
        peaks = [column[_PEAK].value for column in played]
        yield *row(f"{title}: peak MB", peaks)[:-1], target("below labelme", *peaks[:2])

    def row(title: str, values: list[float], times: int = 0) -> Sequence[object]:
        ours, *theirs = values
        best = min((value for value in theirs if not isnan(value)), default=nan)
        return (
            title,
            *values,
            best / ours,
            faster(times, "labelme", ours, theirs[0]) if times else "",
        )

    yield "Editors, ms", "GEDI", "labelme", "X-AnyLabeling", "Best of those / GEDI", "Target"
    with bench.place("scans.fax 1") as place:
        took = 1000 * median(bench.run("help", place, "gedi", "--help").seconds for _ in range(5))
    yield "`gedi --help`", took, "", "", "", target("150 ms", took, 150)
    starts: dict[str, list[float]] = {editor: [] for editor in _EDITORS}
    many, megapixels, boxes = map(bench.size, (USUAL, 36, 20_000))
    yield from rows(f"{many:,} images", play("turning 0 0", f"scans.fax {many}"), {"Open": 10})
    turns = {"Open": 0, "Next page": 4}
    yield from rows("Group 4 TIFF", play("turning 3 1", "scans.fax 4"), turns)
    played = play("turning 1 3", f"scans.colour 2 {megapixels} jpg")
    yield from rows(f"{megapixels} MP JPEG", played, turns)
    steps = dict.fromkeys(("Load", "Hover", "Drag", "Undo", "Zoom", "Pan"), 0)
    yield from rows("100 boxes", play("gestures", "crowds.tiled 100 {}"), steps)
    played = play("gestures", f"crowds.tiled {boxes} {{}}", _EDITORS[:2])  # the third takes minutes
    yield from rows(f"{boxes:,} boxes", played, steps | {"Load": 10})
    yield row("Start to the first page", [*map(median, starts.values())], 2)


def gestures(bench: Bench) -> Table:
    def play(count: int, kind: str) -> Column:
        return bench.play("basics.editing", f"crowds.tiled {count} {kind}", edited=True)

    most, usual, regions = map(bench.size, (100_000, 20_000, 2000))
    columns = {f"{count:,} boxes": play(count, "gedi") for count in (most // 10, most, usual)}
    columns[f"{regions:,} regions of runs"] = play(regions, "regions")
    columns["20 polygons of 6,000 vertices"] = play(20, "curves")
    return _table("Gestures", columns, judged=2)


def pages(bench: Bench) -> Table:
    leaves, megapixels = bench.size(500), bench.size(100)
    columns = _grown(bench, "basics.leafing", "collections.letters", 10 * USUAL, "pages")
    for suffix in ("tif", "pdf"):
        recipe = f"scans.book {leaves} {suffix}"
        columns[f"A .{suffix} of {leaves} pages"] = bench.play("basics.leafing", recipe)
    for suffix in ("jpg", "tif"):
        recipe = f"scans.colour 3 {megapixels} {suffix}"
        columns[f"{megapixels} MP .{suffix}"] = bench.play("basics.turning 1 10", recipe)
    return _table("Pages", columns)


def memory(bench: Bench) -> Table:
    count = bench.size(2000)
    yield "Memory, MB", f"After {count // 10:,} turns", f"After {count:,}", "Target"
    turned = bench.play(f"basics.memory {count}", f"collections.letters {bench.size(USUAL // 10)}")
    early, late = turned["Early"].value, turned["Late"].value
    yield "Resident", early, late, target("flat, within a tenth", late, 1.1 * early)


def toolkit(bench: Bench) -> Table:
    columns = _grown(bench, "toolkit.everything", "crowds.text", 5000, "zones", edited=True)
    return _table("Toolkit", columns)


def compare(bench: Bench) -> Table:
    scenario, pages = "comparing.compare", bench.size(200)
    columns = _grown(bench, scenario, "collections.crowded", 20_000, "zones", edited=True)
    columns[f"{pages:,} pages"] = bench.play(scenario, f"collections.scored {pages}", edited=True)
    return _table("Compare view", columns)


def assist(bench: Bench) -> Table:
    columns = {
        f"{count:,} proposals": bench.play(f"assisting.review {count}", "scans.fax 1")
        for count in _tenth_and_all(bench, 5000)
    }
    columns["5 pages"] = bench.play("assisting.detect", "collections.scored 5", edited=True)
    return _table("Assist", columns)


def browse(bench: Bench) -> Table:
    """What goes through every page is timed on the smaller collection alone."""
    columns = _grown(bench, "browsing.search", "indexes.indexed", USUAL, "pages")
    scenarios = "browsing.everything", "browsing.first_results"
    for steps, scenario, count in zip(
        columns.values(), scenarios, _tenth_and_all(bench, USUAL), strict=True
    ):
        steps |= bench.play(scenario, f"collections.letters {count}", edited=True)
    return _table("Collections", columns)


def _tenth_and_all(bench: Bench, size: int) -> tuple[int, int]:
    tenth = 30 if bench.quick else size // 10
    return tenth, 10 * tenth


def _grown(
    bench: Bench, scenario: str, maker: str, size: int, unit: str, edited: bool = False
) -> dict[str, Column]:
    return {
        f"{count:,} {unit}": bench.play(scenario, f"{maker} {count}", edited=edited)
        for count in _tenth_and_all(bench, size)
    }


def _table(title: str, columns: dict[str, Column], judged: int = 1) -> Table:
    """The second input is ten times the first. The targets are for the input at `judged`."""
    inputs = list(columns)
    yield f"{title}, ms", *inputs[:2], "Growth", *inputs[2:], f"Target at {inputs[judged]}"
    names = dict.fromkeys(name for column in columns.values() for name in column)
    for name in (*(name for name in names if name not in ("Start", _PEAK)), _PEAK):
        steps = [column[name] for column in columns.values()]
        cells, limit = [*map(_with_wait, steps)], min(step.target for step in steps)
        claim = target(f"{limit:,g} ms", steps[judged].value, limit) if limit < inf else ""
        yield name, *cells[:2], steps[1].value / steps[0].value, *cells[2:], claim


def _with_wait(step: Step) -> str:
    """Work in the background gets the longest that the window did not answer."""
    in_background = step.value > max(50, 2 * step.longest_wait)
    return cell(step.value) + (f" ({step.longest_wait:,.0f})" if in_background else "")
