"""Time the scorer beside pycocotools and hotcoco, and print Markdown tables. Linux only."""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.scoring_inputs import make_collection, make_crowded_page

_PEER = """
import sys
{}
truth = COCO("truth.json")
evaluation = COCOeval(truth, truth.loadRes("result.json"), "segm")
evaluation.evaluate(), evaluation.accumulate(), evaluation.summarize()
"""
_XML = ("-m", "gedi", "score", "truth", "result", "--images", "scans")
_COCO = ("-m", "gedi", "score", "truth.json", "result.json", "--images", "scans")
_PYTHON = "import gedi; gedi.score('truth', 'result', images='scans', area={})"
COMMANDS = {
    "pycocotools, masks": (
        "-c",
        _PEER.format(
            "from pycocotools.coco import COCO; from pycocotools.cocoeval import COCOeval"
        ),
    ),
    "hotcoco, masks": ("-c", _PEER.format("from hotcoco import COCO, COCOeval")),
    "`gedi score`, on ink": _XML,
    "`gedi score --area`": (*_XML, "--area"),
    "The COCO files, on ink": _COCO,
    "The COCO files, `--area`": (*_COCO, "--area"),
    "`gedi.score`, on ink": ("-c", _PYTHON.format(False)),
    "`gedi.score`, on area": ("-c", _PYTHON.format(True)),
}
_RUNS = 5


def measure(folder: Path, arguments: tuple[str, ...]) -> tuple[float, float, float]:
    """Seconds elapsed, seconds of all cores, and the largest process in MB."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def time_commands(data: Path) -> None:
    # As after installing and one first run, which is how the peers are too.
    compileall.compile_dir(Path(__file__).parents[1] / "gedi", quiet=1)
    measure(data / "1", _XML)
    runs = [{name: measure(data / "2000", c) for name, c in COMMANDS.items()} for _ in range(_RUNS)]
    medians = {name: sorted(run[name] for run in runs)[_RUNS // 2] for name in COMMANDS}
    print("| 2,000 pages | Seconds | Of CPU | MB | Times as fast as pycocotools | One page |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (elapsed, used, memory) in medians.items():
        ratio, one = (
            next(iter(medians.values()))[0] / elapsed,
            measure(data / "1", COMMANDS[name])[0],
        )
        print(f"| {name} | {elapsed:.2f} | {used:.1f} | {memory:.0f} | {ratio:.1f} | {one:.2f} |")
    for title, folder, options in (
        ("20,000 pages, `--area`", "20000", ["--area"]),
        ("20,000 zones on one page, on ink", "crowded", []),
    ):
        elapsed, _, memory = sorted(measure(data / folder, (*_XML, *options)) for _ in range(3))[1]
        print(f"\n{title}: {elapsed:.2f} s, {memory:.0f} MB", flush=True)


def time_window(folder: Path) -> dict[str, float]:
    """Medians in milliseconds, with the repaint."""
    from gedi.eval.partners import Partners
    from gedi.eval.rules import Rules
    from gedi.ui import app, commands

    qt = app.application(print)
    window = app.open_comparison(
        Partners(folder / "truth", [folder / "result"], folder / "scans"), Rules()
    )
    window.resize(1600, 1000)
    view, session = window.comparer.view, window.session
    assert view
    comparison = view.comparison

    def wait(done: Callable[[], object]) -> None:
        qt.processEvents()
        while not done():
            time.sleep(0.0005)
            qt.processEvents()

    def timed(action: Callable[[int], object], count: int = 21) -> float:
        times = []
        for step in range(count):
            rested = time.monotonic() + 0.3
            wait(lambda: time.monotonic() > rested)  # noqa: B023
            start = time.perf_counter()
            action(step)
            wait(lambda: not comparison.busy)
            times.append(time.perf_counter() - start)
        return 1000 * statistics.median(times)

    wait(lambda: view.ranking.complete)
    steps = {"Move the threshold": timed(lambda step: view.controls.threshold.setValue(70 + step))}
    steps["Open a page and score it"] = timed(
        lambda _: view.walker.turn(1) if len(view.ranking.order) > 1 else session.reload(), 5
    )
    comparison.control(threshold=0.99)
    steps["Next error on the page"] = timed(lambda _: view.walker.step(1), 7)
    session.set_read_only(False)
    view.walker.step(1)
    steps["Move a zone, and score again"] = timed(
        lambda step: commands.move(session, 3 - step % 2 * 6, 0), 20
    )
    assert session.file and session.file.document.revision
    commands.revert(session)
    window.close()
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scoring", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(tempfile.gettempdir()) / "gedi-scoring")
    parser.add_argument("--window", action="store_true", help="only the compare view")
    options = parser.parse_args()
    data = options.data
    for pages in (1, 2000, 20_000):
        if not (data / str(pages)).exists():
            make_collection(data / str(pages), pages)
    if not (data / "crowded").exists():
        make_crowded_page(data / "crowded", 20_000)
    if not options.window:
        time_commands(data)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GEDI_HOME=home, QT_QPA_PLATFORM="offscreen")
        columns = [time_window(data / name) for name in ("2000", "crowded")]
    print("\n| Compare view, ms | 2,000 pages | 20,000 zones on one page |\n|---|--:|--:|")
    for step in columns[0]:
        print(f"| {step} | {' | '.join(f'{column[step]:.1f}' for column in columns)} |")


if __name__ == "__main__":
    main()
