"""The log of errors that GEDI did not expect, and what the user is told of one."""

import traceback
from datetime import datetime

from gedi.errors import cause
from gedi.locations import home
from gedi.version import __version__

UNEXPECTED = "GEDI met an unexpected error"
_written: set[object] = set()  # a fault in painting comes back with every frame


def logged(error: BaseException) -> str:
    """Write the error to errors.log, once for each place in the code, and give the message."""
    log = home() / "errors.log"
    what = ": ".join(dict.fromkeys([type(error).__name__, cause(error).split("\n")[0].rstrip(".")]))
    places = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    try:
        if (fault := (log, type(error), *places)) not in _written:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                details = "".join(traceback.format_exception(error))
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}, GEDI {__version__}\n{details}\n")
            _written.add(fault)
    except OSError as failure:
        return f"{UNEXPECTED}: {what}. {log} cannot be written: {cause(failure)}."
    return f"{UNEXPECTED}: {what}. The details are in {log}."
