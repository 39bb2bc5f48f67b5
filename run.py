#!/usr/bin/env python3
"""Set GEDI up in .venv, then run it.

python run.py [ARGUMENTS]        the editor; the arguments are those of `gedi`
python run.py test [ARGUMENTS]   the tests; the arguments are those of `pytest`
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install once, and again whenever pyproject.toml changes."""
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    done = ENVIRONMENT / f"installed-{project}{extras}"
    if not done.exists():
        print("Setting up in .venv. This takes a few minutes, once.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
        subprocess.run(pip, cwd=ROOT, check=True)
        install_system_libraries()
        done.touch()


def install_system_libraries() -> None:
    """Linux has Qt's libraries only on desktops. Where we cannot add them, GEDI names them."""
    from gedi.cli import system

    qt_folder = next(ENVIRONMENT.glob("lib/*/site-packages/PySide6/Qt"), None)
    if qt_folder and shutil.which("apt-get") and system.missing_library(qt_folder):
        sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
        print(f"Qt needs system libraries. Installing: {system.DEBIAN_PACKAGES}", flush=True)
        subprocess.run([*sudo, "apt-get", "update", "-qq"])
        subprocess.run([*sudo, "apt-get", "install", "-qqy", *system.DEBIAN_PACKAGES.split()])


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"GEDI needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    try:
        install("[dev]" if testing else "")
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the cause is above.")
    if testing:
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-P", "-m", "gedi", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
