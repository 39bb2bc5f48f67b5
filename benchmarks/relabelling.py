"""Time `gedi relabel` beside a bare lxml loop, and print a Markdown table. Linux only."""

import argparse
import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image

_BARE = """
import os, sys
from lxml import etree
for name in os.listdir(sys.argv[1]):
    if name.endswith(".xml"):
        tree, changed = etree.parse(path := os.path.join(sys.argv[1], name)), False
        for zone in tree.iter("{*}DL_ZONE"):
            if zone.get("gedi_type") == "DLSignature":
                zone.set("gedi_type", "SIGNATURE")
                changed = True
        if changed:
            tree.write(path, encoding="UTF-8", xml_declaration=True)
"""
_SCRIPT = """
def edit(doc):
    for zone in doc.zones:
        if zone.type == "DLSignature":
            zone.type = "SIGNATURE"
"""
_FILE = """<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/GEDI" version="1.0">
\t<DL_DOCUMENT src="{0}.tif" NrOfPages="1" docTag="xml">
\t\t<DL_PAGE gedi_type="DL_PAGE" src="{0}.tif" pageID="1" width="2560" height="3296">{1}
\t\t</DL_PAGE>
\t</DL_DOCUMENT>
</GEDI>
"""
_ZONE = (
    '\n\t\t\t<DL_ZONE gedi_type="{}" id="None" col="{}" row="{}" width="{}" height="{}" '
    'AuthorID="Author, A."> </DL_ZONE>'
)
# Files, and the most zones in one.
CASES = {"small": (26_000, 2), "full": (26_000, 60), "many": (260_000, 2), "one": (1, 60)}


def make(folder: Path, files: int, most: int, least: int = 1) -> None:
    """Each with an image. Two zones in three are signatures."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    chance = random.Random(files)
    Image.new("1", (8, 8)).save(image := io.BytesIO(), "TIFF")
    for number in range(files):
        kinds = chance.choices(
            ["DLSignature", "DLLogo"], [2, 1], k=chance.randint(least * (most > 2), most)
        )
        zones = (_ZONE.format(kind, *chance.choices(range(50, 1200), k=4)) for kind in kinds)
        (folder / f"{number}.xml").write_text(_FILE.format(number, "".join(zones)))
        (folder / f"{number}.tif").write_bytes(image.getvalue())


def measure(home: Path, *arguments: object) -> tuple[float, float]:
    """Seconds, and the peak of the largest process in MB."""
    os.sync()
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        env={**os.environ, "GEDI_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""},
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def round_of(scratch: Path, files: int, most: int) -> dict[str, tuple[float, float]]:
    folder, home, gedi = scratch / "pages", scratch / "home", ("-m", "gedi")
    (script := scratch / "retype.py").write_text(_SCRIPT)
    make(folder, files, most)
    relabel = *gedi, "relabel", folder, "--where", 'type == "DLSignature"', "--type", "SIGNATURE"
    times = {
        "dry run": measure(home, *relabel, "--dry-run"),
        "relabel": measure(home, *relabel),
        "undo": measure(home, *gedi, "undo", folder),
        "script": measure(home, *gedi, "run", script, folder),
    }
    make(folder, files, most)
    return {"bare loop": measure(home, "-c", _BARE, folder), **times}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.relabelling", description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"default: {' '.join(CASES)}")
    parser.add_argument("--in", dest="folder", help="a folder on the drive to use, as /dev/shm")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print("| Files | Zones a file | Bare loop | Dry run | Relabel | Undo | Script | Peak MB |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    for files, most in map(CASES.__getitem__, options.cases or CASES):
        with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
            rounds = [round_of(Path(scratch), files, most) for _ in range(options.rounds)]
        bare, *ours = (median(each[step][0] for each in rounds) for step in rounds[0])
        cells = " | ".join(f"{seconds:.2f} ({seconds / bare:.2f}x)" for seconds in ours)
        peak = max(each["relabel"][1] for each in rounds)
        print(f"| {files:,} | up to {most} | {bare:.2f} | {cells} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
