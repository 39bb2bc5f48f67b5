"""Open the editor on an image, an XML file or a folder."""

import argparse
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from gedi.cli import system
from gedi.errors import GediError
from gedi.parallel.garbage import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", type=Path, metavar="PATH", help="default: where you were, or the sample")
    add(
        "--xml-dir",
        "-xmlDir",
        type=Path,
        metavar="DIR",
        help="where the label files are, if not with the images",
    )
    add(
        "--config",
        "-config",
        type=Path,
        metavar="FILE",
        help="the zone types (default: GEDIConfig.xml)",
    )
    add("--user", metavar="NAME", help="the name recorded in saved files (default: your login)")
    add(
        "--zone",
        "-zoneID",
        metavar="ID",
        help="select the zone with this id in the opened document",
    )
    add("--read-only", action="store_true", help="look without changing anything")
    add = parser.add_argument_group("as in the Java GEDI, in place of PATH").add_argument
    add("-img", type=Path, metavar="FILE", help="the image to open")
    add("-xml", type=Path, metavar="FILE", help="its label file")
    add("-imgDir", type=Path, metavar="DIR", help="the folder of the images")


def run(options: argparse.Namespace) -> int:
    if options.path and (options.img or options.xml or options.imgDir):
        raise GediError("Give either PATH, or -img, -xml and -imgDir.")
    image, labels = _within(options.imgDir, options.img), _within(options.xml_dir, options.xml)
    needed = labels.parent if labels and image else labels  # with its image, it may be a new one
    for path in (options.path, options.imgDir, options.xml_dir, image, needed, options.config):
        if path and not path.exists():
            raise GediError(f"{path} does not exist.")
    if labels and options.imgDir and not image:
        from gedi.storage.collection import Collection

        found = Collection(labels, image_dir=options.imgDir)
        image = found.image_path(found.start)
    path = options.path or image or labels or options.imgDir or options.xml_dir
    given = path, options.xml_dir, options.config, options.user, options.zone, options.read_only
    return show(lambda app: app.open_window(*given, labels if image else None))


def _within(folder: Path | None, file: Path | None) -> Path | None:
    """A bare name is that of a file in the folder."""
    return (
        folder / file
        if folder and file and ((folder / file).exists() or not file.exists())
        else file
    )


def show(open_window: Callable[[ModuleType], Any]) -> int:
    """Run the editor. `open_window` gets `gedi.ui.app`, which is imported only now."""
    with lasting():
        try:
            from gedi.ui import app
        except ImportError as error:
            if not (cure := system.library_cure(str(error))):
                raise
            raise GediError(cure) from error
        application = app.application(on_failure=system.exit_with_cure)
        window = open_window(app)
    return app.run(application, window)
