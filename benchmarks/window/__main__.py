"""Starts an editor through its own entry point, and plays a scenario in place of its event loop.

python -m benchmarks.window EDITOR 'MODULE.SCENARIO NUMBER...' FIRST_PAGE RESTS
"""

import importlib
import os
import pkgutil
import sys
import traceback

from benchmarks.window.driver import Driver, megabytes
from benchmarks.window.editors import EDITORS

name, scenario, first_page, rests = sys.argv[1:]
kind = EDITORS[name]


def play(*_: object) -> None:
    try:
        driver = Driver(kind, float(rests))
        function, *numbers = scenario.split()
        pkgutil.resolve_name(f"{__package__}.{function}")(driver, *map(int, numbers))
        driver.record("Peak MB", megabytes("VmHWM"))
        driver.editor.close()
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


sys.argv = [name, *kind.flags, first_page]
entry = importlib.import_module(kind.entry)
importlib.import_module(f"{kind.binding}.QtWidgets").QApplication.exec = play
entry.main()
