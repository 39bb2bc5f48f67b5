"""Time each feature in the window, the shell and Python, beside its peers. Linux only."""

import argparse
import compileall
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gedi
from benchmarks import batches, windows
from benchmarks.bench import Bench
from benchmarks.tables import Table, show

# The batches, which let numba compile, come before the windows that need the same code.
_GROUPS: dict[str, Callable[[Bench], Table]] = {
    group.__name__: group
    for group in (
        *(windows.editors, batches.score, batches.detect, batches.relabel, batches.convert),
        *(batches.search, windows.gestures, windows.pages, windows.toolkit, windows.compare),
        *(windows.assist, windows.browse, batches.tenfold, windows.memory, batches.large),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add, cache = parser.add_argument, Path(tempfile.gettempdir(), "gedi-inputs")
    add("groups", nargs="*", metavar="GROUP", help=f"default: {' '.join(_GROUPS)}")
    add("--labelme", metavar="PYTHON", help="a Python that has labelme 7.9.1")
    add("--xany", metavar="PYTHON", help="a Python that has X-AnyLabeling 4.2.1")
    add("--inputs", type=Path, default=cache, metavar="DIR", help="where to keep them, and work")
    add("--quick", action="store_true", help="at toy sizes, to see that it all runs")
    add("--patience", type=int, default=300, metavar="SECONDS", help="for one process")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(_GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    compileall.compile_dir(Path(gedi.__file__).parent, quiet=1)  # as installing does
    peers = {"labelme": options.labelme, "xany": options.xany}
    bench = Bench(options.inputs.resolve(), peers, options.quick, options.patience)
    for name in options.groups or _GROUPS:
        start = time.monotonic()
        show(_GROUPS[name](bench))
        print(f"\n<!-- {name}: {time.monotonic() - start:.0f} s -->")
        while bench.gaps:
            print(f"- **Not measured.** {bench.gaps.pop(0)}")


main()
