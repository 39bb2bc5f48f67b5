"""Lists the images and label files of a folder, or of the folder that mirrors it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ReadError, cause
from gedi.formats import table
from gedi.imaging.decode import SUFFIXES


class Listing(NamedTuple):
    """Names are relative, with forward slashes: 26,000 Paths would take too long."""

    folder: Path
    images: list[str]
    labels: list[str]  # by their suffixes; some will turn out to be something else
    unreadable: dict[str, str]  # folders below, and why


def scan(folder: Path, deep: bool, leaving_out: Sequence[Path] = ()) -> Listing:
    listing = Listing(folder, [], [], {})
    seen = set(map(os.path.realpath, leaving_out))  # links can lead in circles

    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise ReadError(f"{folder} cannot be read: {cause(error)}.")
        name = Path(error.filename).relative_to(folder).as_posix()
        listing.unreadable[name] = f"The folder cannot be read: {cause(error)}."

    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(os.path.realpath(parent))
        visible = sorted(name for name in folders if deep and not name.startswith("."))
        folders[:] = [f for f in visible if os.path.realpath(os.path.join(parent, f)) not in seen]
        relative = Path(parent).relative_to(folder).as_posix()
        prefix = "" if relative == "." else relative + "/"
        for name in files:
            start, _, suffix = name.lower().rpartition(".")
            if start and name[0] != ".":
                if suffix in SUFFIXES:
                    listing.images.append(prefix + name)
                elif table.is_label_suffix(suffix) and start != "gediconfig":
                    listing.labels.append(prefix + name)
    return listing


def image_names(path: Path, leaving_out: Sequence[Path]) -> tuple[Path, list[str]]:
    """A folder and the images in it: all of them, or the one that the path names."""
    if not path.exists():
        raise ReadError(f"{path} does not exist.")
    if path.is_dir():
        return path.absolute(), in_natural_order(scan(path.absolute(), True, leaving_out).images)
    if path.suffix[1:].lower() not in SUFFIXES:
        raise ReadError(f"{path} is not a kind of image that GEDI reads.")
    return path.absolute().parent, [path.name]


def in_natural_order(names: list[str]) -> list[str]:
    """So that page 2 comes before page 10."""
    parts = re.split(r"([0-9]+)", "\0".join(names).lower())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    keys = dict(zip(names, "".join(parts).split("\0"), strict=False))
    return sorted(names, key=keys.__getitem__)
