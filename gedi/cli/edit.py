"""Open the editor on an image, an XML file or a folder."""

import argparse
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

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
    given = options.path, options.xml_dir, options.config, options.user, options.zone
    return show(lambda app: app.open_window(*given, options.read_only))


def show(open_window: Callable[[ModuleType], Any]) -> int:
    """Run the editor. `open_window` gets `gedi.ui.app`, which is imported only now."""
    try:
        from gedi.ui import app
    except ImportError as error:
        if not (cure := system.library_cure(str(error))):
            raise
        raise GediError(cure) from error
    application = app.application(on_failure=system.exit_with_cure)
    return app.run(application, open_window(app))
