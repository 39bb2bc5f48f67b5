"""Time the editor, beside labelme if there is one, and print a Markdown table. Linux only."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks import inputs

SCENARIOS = {
    "start": "Start",
    "folder": "26,000 images",
    "turn:fax": "Group 4 TIFF",
    "turn:colour": "36 MP JPEG",
    "turn:huge-jpeg": "100 MP JPEG",
    "turn:huge-tiff": "100 MP LZW TIFF",
    "zones:100": "100 boxes",
    "zones:20000": "20,000 boxes",
    "zones:20000:ordered": "20,000 boxes in one chain",
    "zones:20000:polygons": "20,000 polygons",
    "zones:2000:regions": "2,000 pixel regions",
}
_FRESH_RUNS = {"start": 9, "folder": 3}  # what happens only once in a process


def measure(editor: str, python: str, scenario: str, data: Path) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as home:
        if scenario.startswith("zones"):
            _, count, kind, *_ = *scenario.split(":"), "boxes"
            inputs.labelled(data, Path(home) / "pages", int(count), kind, editor)
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "SPAWNED": str(time.time())}
        environment |= dict.fromkeys(("HOME", "GEDI_HOME", "XDG_CONFIG_HOME"), home)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [python, "-m", "benchmarks.driver", editor, scenario, str(data)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    if done.returncode:
        sys.exit(f"{editor} failed in {scenario}:\n{done.stderr}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"default: {' '.join(SCENARIOS)}")
    parser.add_argument("--labelme", metavar="PYTHON", help="a Python that has labelme 7.9.1")
    parser.add_argument(
        "--data", type=Path, default=Path(tempfile.gettempdir()) / "gedi-benchmarks"
    )
    options = parser.parse_args()
    if not options.data.exists():
        inputs.make(options.data)
    print("| Input | Step | GEDI, median | GEDI, worst | labelme, median | Ratio |")
    print("|---|---|--:|--:|--:|--:|")
    for scenario in options.scenarios or SCENARIOS:
        pythons = {"gedi": sys.executable}
        if options.labelme and scenario.count(":") < 2:
            pythons["labelme"] = options.labelme
        samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for _ in range(_FRESH_RUNS.get(scenario, 1)):
            for editor, python in pythons.items():
                for step, values in measure(editor, python, scenario, options.data).items():
                    samples[step][editor] += values
        for step, by_editor in samples.items():
            ours, theirs = median(by_editor["gedi"]), by_editor["labelme"]
            beside = f"{median(theirs):,.0f} | {median(theirs) / ours:,.1f}" if theirs else " | "
            title, worst = SCENARIOS.get(scenario, scenario), max(by_editor["gedi"])
            print(f"| {title} | {step} | {ours:,.1f} | {worst:,.1f} | {beside} |", flush=True)


main()
