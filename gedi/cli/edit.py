"""Open the editor on an image, an XML file or a folder."""

import argparse
import os
from pathlib import Path

from gedi.cli import system
from gedi.errors import GediError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", type=Path, metavar="PATH", help="default: where you were, or the sample")
    add(
        "--xml-dir",
        type=Path,
        metavar="DIR",
        help="where the label files are, if not with the images",
    )
    add("--config", type=Path, metavar="FILE", help="the zone types (default: GEDIConfig.xml)")
    add("--user", metavar="NAME", help="the name recorded in saved files (default: your login)")
    add("--zone", metavar="ID", help="select the zone with this id in the opened document")
    add("--read-only", action="store_true", help="look without changing anything")


def run(options: argparse.Namespace) -> int:
    for path in (options.path, options.xml_dir, options.config):
        if path and not path.exists():
            raise GediError(f"{path} does not exist.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin while we start
    try:
        from gedi.ui import app
    except ImportError as error:
        if not (cure := system.library_cure(str(error))):
            raise
        raise GediError(cure) from error
    application = app.application(on_failure=system.exit_with_cure)
    window = app.open_window(
        options.path, options.xml_dir, options.config, options.user, options.zone, options.read_only
    )
    return app.run(application, window)
