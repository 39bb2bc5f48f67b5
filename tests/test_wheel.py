"""The wheel, built here and installed outside the checkout."""

import os
import re
import subprocess
import sys
from importlib import metadata

import pytest

from gedi.version import __version__
from tests.batches import ROOT
from tests.making import stored

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
TOUR = """
import gedi
from gedi.cli import main
from gedi.storage import configs
from gedi.ui import app

application = app.application(print)
window = app.open_window()
print(gedi.__file__, len(window.session.collection), window.session.page.zones != {}, sep="\\n")
icon = application.windowIcon().pixmap(16).toImage()
print(any(icon.pixel(x, x) for x in range(16)))
window.shut_down()
main(["detect", "page", "home/sample/1-letter.jpg", "--out", "found"])
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    alone = ["--no-deps", "--no-index"]  # the libraries are those of the tests
    subprocess.run([*PIP, "wheel", *alone, "--no-build-isolation", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    place = ["--no-compile", "--target", folder / "site"]
    subprocess.run([*PIP, "install", *alone, *place, wheel], check=True)
    return folder / "site"


def test_the_wheel_is_whole_and_works_outside_the_checkout(installed, tmp_path):
    def run(*command):
        variables = {"PYTHONPATH": str(installed), "GEDI_HOME": str(tmp_path / "home")}
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
        )

    assert run(installed / "bin" / "gedi", "--version").stdout == f"gedi {__version__}\n"
    toured = run(sys.executable, "-c", TOUR)
    expected = [str(installed / "gedi" / "__init__.py"), "5", "True", "True"]
    assert toured.stdout.splitlines()[:4] == expected, toured.stderr
    assert {"Signature", "Logo"} <= {
        z["gedi_type"] for z in stored(tmp_path / "found/1-letter.xml")
    }
    assert not _names(ROOT / "gedi") - _names(installed / "gedi")
    assert _names(ROOT / "configs") == _names(installed / "gedi/configs")
    left_out = _names(ROOT / "resources") - _names(installed / "gedi/resources")
    assert {name.parts[0] for name in left_out} == {"make_sample"}
    assert _libraries_imported(installed / "gedi") == _libraries_required(installed)


def _names(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix[:3] != ".nb")
    return {path.relative_to(folder) for path in files if path.suffix != ".pyc"}


def _libraries_imported(package):
    code = "\n".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    modules = set(re.findall(r"(?m)^ *(?:from|import) (\w+)[\w.]*(?: import| as |  #|$)", code))
    homes = metadata.packages_distributions()
    foreign = modules - {"gedi", "shiboken6", *sys.stdlib_module_names}  # PySide6 pins its own
    return {_plain(homes[module][0]) for module in foreign}


def _libraries_required(site):
    (ours,) = metadata.distributions(path=[str(site)])
    needed = (line for line in ours.requires if not re.search("extra == .(dev|train)", line))
    return {_plain(re.match(r"[\w.-]+", line)[0]) for line in needed}


def _plain(name):
    return name.lower().replace("_", "-")
