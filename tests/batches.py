"""A small collection, and ways to run the shell's commands on it."""

import subprocess
import sys
from pathlib import Path

from gedi.cli import main
from tests.making import box, labels, scan, stored

ROOT = Path(__file__).parent.parent
RENAME = "--where", 'type == "DLLogo"', "--type", "LOGO"
NUDGE = "def edit(doc):\n    for zone in doc.zones:\n        zone.move(1, 0)\n"


def letters(folder, count=3):
    """Each has a logo and a signature, but the last, which has only a speck."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        scan(folder / f"{number}.png")
        logo = box(100, 50, 320 - 30 * number, 80, "DLLogo", id="None")
        signed = box(90, 590, 260, 100, "DLSignature", AuthorID=f"Boder {number}")
        zones = [box(5, 5, 2, 2, "DLSignature")] if number == count - 1 else [logo, signed]
        labels(folder / f"{number}.xml", *zones)
    return folder


def tree(folder):
    """All files and folders, with their bytes."""
    return {str(p.relative_to(folder)): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def column(folder, name="gedi_type"):
    return [zone.get(name) for path in sorted(folder.glob("*.xml")) for zone in stored(path)]


def shell(capsys, *words):
    status = main(list(map(str, words)))
    output = capsys.readouterr()
    return status, output.out + output.err


def apart(*words, before="", **options):
    """In a process of its own, after some lines of Python."""
    program = f"import os, sys\nfrom gedi import cli\n{before}\nsys.exit(cli.main())"
    command = [sys.executable, "-c", program, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def dying_at(write, suffix=".xml"):
    """For `before`: the process dies with this file written, but not yet in its place."""
    return f"""
replace, calls = os.replace, []
def replace_or_die(source, target):
    calls.extend([target] * str(target).endswith({suffix!r}))
    replace(source, target) if len(calls) < {write} else os._exit(9)
os.replace = replace_or_die
"""


def script(folder, source, name="job.py"):
    (folder / name).write_text(source, "utf-8")
    return folder / name
