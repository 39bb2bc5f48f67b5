import os
import runpy
import subprocess
import sys

import pytest

from gedi.cli import system
from gedi.compiled import compiled


def gedi(*arguments, **variables):
    screenless = {
        k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"
    }
    command = [sys.executable, "-m", "gedi", *map(str, arguments)]
    return subprocess.run(
        command, env=screenless | variables, capture_output=True, text=True, timeout=60
    )


def test_help_needs_neither_qt_nor_numpy():
    done = gedi("edit", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, "--xml-dir" in done.stdout) == (0, True)
    assert "PySide6" not in done.stderr and "numpy" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["{}/missing"], "does not exist"),
        (["{}"], "holds no images"),
        (["{}/notes.txt"], "neither an image"),
        (["edit", "{}", "--config", "{}/notes.txt"], "notes.txt, line 1"),
    ],
)
def test_a_wrong_call_gets_one_line(tmp_path, arguments, message):
    (tmp_path / "notes.txt").write_text("hello")
    done = gedi(*(word.format(tmp_path) for word in arguments), QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, done.stderr.count("\n"), message in done.stderr) == (2, 1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_no_screen_gets_the_cure(folder):
    done = gedi(folder)
    assert (done.returncode, "needs a screen" in done.stderr, "xvfb-run" in done.stderr) == (
        2,
        True,
        True,
    )


def test_a_missing_library_gets_the_cure(folder, home):
    (home / "PySide6.py").write_text(
        "raise ImportError('libEGL.so.1: cannot open shared object file')"
    )
    done = gedi(folder, PYTHONPATH=str(home))
    assert done.returncode == 2
    assert "libEGL.so.1" in done.stderr and f"apt install {system.DEBIAN_PACKAGES}" in done.stderr


def test_compiling_is_announced_once_and_only_on_a_terminal(tmp_path, capsys, monkeypatch):
    def compile_one(name):
        (file := tmp_path / f"{name}.py").write_text("def double(x):\n    return 2 * x\n")
        double = runpy.run_path(str(file), run_name="gedi.compiled")["double"]
        assert compiled(double)(2) == 4
        return capsys.readouterr().err

    assert compile_one("a") == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Compiling" in compile_one("b")
    assert compile_one("c") == ""
