"""A file of past runs: one JSON object a line."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import msgspec

from gedi.errors import ReadError, SaveError
from gedi.eval.figures import Json
from gedi.eval.output.tables import TITLES, Table, headline, shown
from gedi.storage import disk

START = b'{"gedi_history":'
_SETTINGS = ("truth", "threshold", "level", "on", "options")


class _Line(msgspec.Struct):
    gedi_history: int  # the version of the format
    date: datetime
    label: str
    result: str
    pages: int
    settings: Json
    figures: dict[str, float]


def append(path: Path, runs: Sequence[Json], label: str) -> None:
    read(path)  # so that no other kind of file is added to
    now = datetime.now().astimezone().replace(microsecond=0)
    lines = (
        _Line(
            1,
            now,
            f"{label} {run['result']}" if label and len(runs) > 1 else label,
            run["result"],
            run["pages"],
            {n: run[n] for n in _SETTINGS if n in run},
            headline(run),
        )
        for run in runs
    )
    unended = (disk.read_file(path) or b"\n")[-1:] != b"\n"
    try:
        with path.open("ab") as file:  # in one write, so that runs at the same time do not mix
            file.write(b"\n" * unended + msgspec.json.Encoder().encode_lines(lines))
    except OSError as error:
        raise SaveError.of(str(path), error) from error


def read(path: Path) -> list[Json]:
    """Oldest first. A file that does not exist has none."""
    runs = []
    text = (disk.read_file(path) or b"").decode("utf-8-sig", "replace")
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                runs.append(msgspec.structs.asdict(msgspec.json.decode(line, type=_Line)))
        except msgspec.DecodeError as error:
            raise ReadError(
                f"{path.name}, line {number}: this is no run of a history: {error}."
            ) from None
    return sorted(runs, key=lambda run: run["date"].timestamp())


def by_settings(runs: Sequence[Json]) -> dict[str, list[Json]]:
    """Only runs that were scored alike can be compared."""
    groups: dict[str, list[Json]] = {}
    for run in runs:
        settings = run["settings"]
        options = settings.get("options")
        given = {n: v for n, v in options.items() if v} if isinstance(options, dict) else {}
        listed = ({**settings, "options": None} | given).items()
        parts = (name if value is True else f"{name} {value}" for name, value in listed if value)
        groups.setdefault(", ".join(parts), []).append(run)
    return groups


def table_of(title: str, runs: Sequence[Json]) -> Table:
    names = [name for name in TITLES if any(name in run["figures"] for run in runs)]
    rows = [
        [f"{run['date']:%Y-%m-%d %H:%M}  {run['label'] or run['result']}", f"{run['pages']:,}"]
        + [shown(name, run["figures"].get(name)) for name in names]
        for run in runs
    ]
    return Table(f"History: {title}", ["Run", "Pages", *map(TITLES.__getitem__, names)], rows)
