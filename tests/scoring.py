"""Makes truth and results, and runs `gedi score` on them."""

import contextlib
import io
import json

from gedi.cli import main
from tests.making import box, labels, scan

OUTCOMES = ("matched", "detected", "false", "missed")


def zone(edges, type="TEXT", margin=0, **attributes):
    left, top, right, bottom = edges
    size = right - left + 2 * margin, bottom - top + 2 * margin
    return box(left - margin, top - margin, *size, type, **attributes)


def put(root, truth, result, name="a", image=True, results="result"):
    """A page in root/truth, and its result, unless that is None."""
    for folder, zones in (("truth", truth), (results, result)):
        (root / folder).mkdir(exist_ok=True)
        if zones is not None:
            labels(root / folder / f"{name}.xml", *zones)
    if image:
        scan(root / "truth" / f"{name}.png")


def run(*arguments, status=0):
    """What the command prints."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        code = main(list(map(str, arguments)))
    assert code == status, printed.getvalue()
    return printed.getvalue()


def score(root, *options, status=0, sides=("truth", "result"), command="score"):
    paths = (root / side for side in sides)
    return json.loads(run(command, *paths, *options, "--json", "-", status=status))


def outcomes(report):
    return tuple(report["totals"][name] for name in OUTCOMES)


def remarks(report):
    return {r["kind"]: [item["name"] for item in r["items"]] for r in report["remarks"]}
