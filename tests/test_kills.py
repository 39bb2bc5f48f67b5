"""The editor and every command that writes, killed at random moments."""

import contextlib
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from functools import cache, partial
from itertools import count, cycle, islice
from pathlib import Path

from PySide6.QtTest import QTest

from gedi.cli import main
from gedi.parallel.workers import ONE_THREAD
from gedi.ui import app
from tests.batches import NUDGE, RENAME, ROOT, letters, script, tree
from tests.driving import drag_on
from tests.endurance import ROUNDS, dice
from tests.forking import fork, in_child, linux_only
from tests.making import box, labels, scan, stored
from tests.test_similar_forms import forms

COMMANDS = {
    "relabel": ["relabel", "letters", *RENAME],
    "run": ["run", "job.py", "letters"],
    "undo": ["undo", "letters"],
    "convert": ["convert", "letters", "out", "--to", "page"],
    "detect": ["detect", "rules", "forms", "--out", "out"],
    "alike": [
        *("alike", "letters/0.xml", "letters", "--where", 'type == "DLSignature"'),
        *("--zones-only", "--accept", "0.5", "--type", "SIGNED", "--overwrite"),
    ],
    "classify": ["classify", "letters", "--least", "0"],
    "carry": ["carry", "forms/a1.xml", "forms"],
    "learn": ["learn", "letters/0.xml", "--out", "our.gedimodel"],
}
WITHOUT_UNDO = "convert", "detect", "learn"
# Those that take seconds to warm up come last, and so only in the long form.
TURNS = 2 * ["editor", "relabel", "run", "undo", "convert"] + [
    *("editor", "detect", "alike", "editor", "classify"),
    *("detect", "carry", "editor", "learn", "editor"),
]
WRITES = "os.rename", "os.remove", "os.mkdir", "sqlite3.connect"  # audit events
chance = dice("kills")


@linux_only
def test_a_kill_at_any_moment_loses_no_edit_and_damages_no_file(tmp_path):
    """In a process of its own, since one that runs Qt cannot fork."""
    done = subprocess.run(
        [sys.executable, "-m", __name__, tmp_path], cwd=ROOT, env=os.environ | ONE_THREAD
    )
    assert done.returncode == 0


def killed(job, steps, seconds):
    """Kill a job some time after so many steps. Gives how many it took, or None if it ended."""
    child, pipe = fork(job)
    with pipe:
        taken = len(list(islice(iter(partial(pipe.read, 1), b""), steps)))
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return taken + len(pipe.read()) if status else None


def window_on(folder):
    app.application(print)
    window = app.open_window(Path(folder))
    QTest.qWaitForWindowActive(window)
    return window


def annotate(pipe):
    """Each step is one more zone."""
    canvas = (window := window_on("blank")).canvas
    QTest.keyClick(canvas, "r")
    for number in count():
        drag_on(canvas, [canvas.view.to_widget(*point) for point in ((50, 50), (90, 90))])
        pipe.write(b".")
        window.session.saver.save_in_background()
        if number % 3 == 2:
            window.session.go_to(chance.randrange(3))


def kill_the_editor():
    afresh()
    drawn = killed(annotate, chance.randrange(20), chance.uniform(0, 0.05))
    in_child(lambda: window_on("blank").close())
    assert {name[1:] for name in os.listdir("blank")} <= {".png", ".xml"}
    assert len([z for path in Path("blank").glob("*.xml") for z in stored(path)]) - drawn in (0, 1)
    assert not list(Path(os.environ["GEDI_HOME"]).glob("journals/*"))
    return True


def gedi(*words):
    with contextlib.redirect_stdout(io.StringIO()) as said, contextlib.redirect_stderr(said):
        return main(words), said.getvalue()


def stepwise(words, pipe):
    sys.addaudithook(lambda event, _: event in WRITES and pipe.write(b"."))
    status, said = gedi(*words)
    assert status == 0, said


def files():
    """Without the times of day that they record."""
    found = tree(Path())
    return {name: data and re.sub(rb'date="[^"]*"', b"", data) for name, data in found.items()}


def afresh(name=""):
    for folder in (root := Path.cwd().parent) / "work", root / "home":
        shutil.rmtree(folder, ignore_errors=True)
    os.chdir(shutil.copytree(root / "original", root / "work"))
    if name == "undo":
        gedi(*COMMANDS["run"])


@cache
def undisturbed(name):
    """The files before and after, and the steps and seconds of a warm run."""
    afresh(name)
    before, (status, said), after = files(), gedi(*COMMANDS[name]), files()
    assert status == 0 and before != after, said
    afresh(name)
    start = time.monotonic()
    child, pipe = fork(partial(stepwise, COMMANDS[name]))
    with pipe:
        steps = len(pipe.read())
    os.waitpid(child, 0)
    return before, after, steps, time.monotonic() - start


def kill_a_command(name):
    before, after, steps, seconds = undisturbed(name)
    afresh(name)
    amid_writes = chance.randint(1, steps), chance.uniform(0, 0.001)
    moment = amid_writes if chance.random() < 0.7 else (0, chance.uniform(0, seconds))
    if killed(partial(stepwise, COMMANDS[name]), *moment) is None:
        return False
    left, folder = files(), "forms" if name == "carry" else "letters"
    for path in before.keys() | after.keys():
        assert left.get(path) in (before.get(path), after.get(path)), f"{name} damaged {path}"
    if name in (*WITHOUT_UNDO, "undo") or (left != after and chance.random() < 0.5):
        words, expected = COMMANDS[name], after
    else:
        words, expected = ["undo", folder], before
    status, said = gedi(*words)
    if "First finish it" in said:  # what the command would do has changed with the labels
        status, said = gedi("redo", folder)
    assert status == 0 or "no run to undo" in said, (name, said)
    assert not (wrong := files().items() ^ expected.items()), (name, said, dict(wrong).keys())
    return True


def prepare(root):
    original = letters(root / "original" / "letters", 10).parent
    labels(original / "letters/0.xml", box(90, 590, 260, 100, "DLSignature"), page='layout="a"')
    script(original, NUDGE)
    forms(original / "forms")
    (original / "blank").mkdir()
    for name in "abc":
        scan(original / "blank" / f"{name}.png")
    os.chdir(original)
    os.environ["GEDI_HOME"] = str(root / "home")


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
    turns = list(islice(cycle(TURNS), ROUNDS))
    for name in turns:
        while not (kill_the_editor() if name == "editor" else kill_a_command(name)):
            pass  # it ended before the kill
    print("Kills:", dict(Counter(turns)))
