"""Runs what is timed, each in a fresh process with a fresh home.

It imports nothing large, because a child's peak memory starts at its parent's."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf, nan
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

USUAL = 26_000  # pages in a collection
_ROOT = Path(__file__).parents[1]
_TIMED_OUT = 124


class Run(NamedTuple):
    seconds: float = nan
    cpu_seconds: float = nan
    megabytes: float = nan  # of the largest process


class Step(NamedTuple):
    value: float = nan  # milliseconds, unless the step's name says otherwise
    longest_wait: float = nan  # in which the window did not answer
    target: float = inf


class Place(NamedTuple):
    folder: Path
    home: Path


@dataclass
class Bench:
    inputs: Path
    peers: dict[str, str | None]  # the Python of each other editor
    quick: bool
    patience: int
    gaps: list[str] = field(default_factory=list)  # why figures are missing

    def size(self, full: int) -> int:
        return max(2, round(full**0.45)) if self.quick else full

    def made(self, recipe: str) -> Path:
        """The folder for a maker in `generated` and its arguments."""
        folder = self.inputs / recipe.replace(" ", "-")
        if not (mark := Path(f"{folder}.made")).exists():
            _remove(folder)
            command = sys.executable, "-m", "benchmarks.generated", str(folder), *recipe.split()
            environment = os.environ | {"GEDI_HOME": str(folder)}
            subprocess.run(command, cwd=_ROOT, env=environment, check=True)
            mark.touch()
        return folder

    @contextmanager
    def place(self, recipe: str, edited: bool = False) -> Iterator[Place]:
        folder = self.made(recipe)
        with TemporaryDirectory(dir=self.inputs) as scratch:
            (home := Path(scratch, "home")).mkdir()
            if (indexes := folder / "cache").exists():
                (home / "cache").symlink_to(indexes)
            if edited:
                subprocess.run(["cp", "-a", folder, folder := Path(scratch, "pages")], check=True)
                os.sync()
            yield Place(folder, home)
            _remove(Path(scratch, "pages"))

    def run(self, title: str, place: Place, *command: str) -> Run:
        """`$OUT` is a path to write to."""
        environment = os.environ | {
            "QT_QPA_PLATFORM": "offscreen",
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "PYTHONPATH": str(_ROOT),
            "PYTHONDONTWRITEBYTECODE": "",
            "XDG_CACHE_HOME": str(self.inputs / "cache"),  # of fonts, which a user has
            **dict.fromkeys(("HOME", "GEDI_HOME", "XDG_CONFIG_HOME"), str(place.home)),
            "OUT": str(out := place.home / "out"),
            "SPAWNED": str(start := time.time()),
        }
        limited = "timeout", "--kill-after=5", str(self.patience), *command
        with TemporaryFile() as log:
            process = subprocess.Popen(
                limited, cwd=place.folder, env=environment, stdout=subprocess.DEVNULL, stderr=log
            )
            _, status, used = os.wait4(process.pid, 0)
            run = Run(time.time() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
            log.seek(0)
            complaint = log.read().decode(errors="replace").strip()
        _remove(out)
        if not (code := os.waitstatus_to_exitcode(status)):
            return run
        print(complaint[-2000:], file=sys.stderr)
        why = f"stopped after {self.patience} s" if code == _TIMED_OUT else f"exit status {code}"
        self.gaps.append(f"{title}: {why}. " + complaint.rpartition("\n")[2])
        return Run()

    def play(
        self, scenario: str, recipe: str, editor: str = "gedi", edited: bool = False
    ) -> dict[str, Step]:
        """The medians of the steps of a scenario in `window`, as far as it got."""
        samples = defaultdict[str, list[list[float]]](list)
        if python := self.peers.get(editor, sys.executable):
            first_page = next(self.made("scans.fax 1").iterdir())
            rests = "0.1" if self.quick else "1"  # as a share of their full length
            arguments = "-m", "benchmarks.window", editor, scenario, str(first_page), rests
            with self.place(recipe, edited) as place:
                (record := place.home / "steps.jsonl").touch()
                self.run(f"{editor}, {scenario} on {recipe}", place, python, *arguments)
                for name, *figures in map(json.loads, record.read_text().splitlines()):
                    samples[name].append(figures)
        elif (gap := f"{editor}: it needs --{editor}.") not in self.gaps:
            self.gaps.append(gap)
        medians = {name: Step(*map(median, zip(*s, strict=True))) for name, s in samples.items()}
        return defaultdict(Step, medians)


def _remove(path: Path) -> None:
    """Not with shutil, whose list of half a million files would raise this process's peak."""
    subprocess.run(["rm", "-rf", path], check=True)
