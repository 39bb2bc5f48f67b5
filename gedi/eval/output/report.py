"""A finished score, and the files that it can be saved as."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gedi.errors import GediError, SaveError
from gedi.eval.figures import Json
from gedi.eval.output import history, tables, terminal
from gedi.formats import table
from gedi.formats.foreign.csv_rows import as_cell
from gedi.locations import PathLike
from gedi.storage import disk
from gedi.storage.names import suffix

WORST_PAGES = 8  # that the HTML report shows
KINDS = ("json", "csv", "html")
_OUR_STARTS = b'{\n "format": "gedi-', b"\xef\xbb\xbfresults,page", b"<!DOCTYPE html><!--gedi"


class Exhibit(NamedTuple):
    caption: str
    html: str


class Fields(dict[str, Any]):
    """Its keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return Fields(self[name]) if isinstance(self[name], dict) else self[name]


class Report(Fields):
    """The keys of the JSON report. With several results it has `results` and `differences`."""

    def __init__(
        self,
        format: str,
        runs: list[Json],
        differences: list[Json],
        worst_pages: Callable[[int], Iterable[Exhibit]],
    ) -> None:
        several = {"results": runs, "differences": differences}
        super().__init__({"format": format, **(runs[0] if len(runs) == 1 else several)})
        self.runs, self._worst_pages = runs, worst_pages

    @property
    def failed(self) -> bool:
        """Whether some file could not be scored as asked."""
        return any(remark["failure"] for run in self.runs for remark in run["remarks"])

    def __str__(self) -> str:
        return terminal.as_text(tables.of_report(self.runs, self.get("differences", [])))

    def __reduce__(self) -> tuple[Any, ...]:
        """It can be sent to another process, if without its pictures."""
        return Report, (self["format"], self.runs, self.get("differences", []), _no_pages)

    def as_json(self) -> Json:
        return dict(self)

    def encoded(self, kind: str, past: Sequence[Json] = ()) -> bytes:
        if kind == "json":
            return msgspec.json.format(msgspec.json.encode(self.as_json()), indent=1) + b"\n"
        if kind == "csv":
            return self._csv()
        from gedi.eval.output.html import page_of

        exhibits = [list(self._worst_pages(at)) for at in range(len(self.runs))]
        return page_of(self.runs, self.get("differences", []), exhibits, past).encode(
            errors="replace"
        )

    def save(self, path: PathLike) -> None:
        """As JSON, CSV or HTML, by the file's suffix."""
        if (kind := suffix(os.fspath(path))) not in KINDS:
            raise GediError(f"The name of a report ends in .json, .csv or .html, unlike {path}.")
        write(Path(path), self.encoded(kind), kind)

    def append_to(self, path: PathLike, label: str = "") -> None:
        """Add the main figures to a history file."""
        history.append(Path(path), self.runs, label)

    def _csv(self) -> bytes:
        rows = [
            {"results": run["result"]} | {n: v for n, v in page.items() if not isinstance(v, dict)}
            for run in self.runs
            for page in run["by_page"]
        ]
        writer = csv.writer(text := io.StringIO())
        writer.writerow(rows[0] if rows else ["results", "page"])
        writer.writerows(
            [as_cell(v) if isinstance(v, str) else v for v in r.values()] for r in rows
        )
        return text.getvalue().encode("utf-8-sig", "replace")


def write(path: Path, data: bytes, kind: str) -> None:
    check_target(path, kind)
    try:
        path.write_bytes(data)  # in place, since it may be a pipe or /dev/null
    except OSError as error:
        raise SaveError.of(str(path), error) from error


def check_place(path: Path) -> None:
    """Raises SaveError."""
    if path.is_dir():
        raise SaveError(f"{path} cannot be written: it is a folder.")
    if not path.absolute().parent.is_dir():
        raise SaveError(f"{path} cannot be written: there is no such folder.")


def check_target(path: Path, kind: str) -> None:
    """A report replaces another report, or a file of its own kind that holds no labels and no
    history. Raises SaveError."""
    check_place(path)
    old = disk.read_file(path) if path.is_file() else None
    if not old or old.startswith(_OUR_STARTS):
        return
    if suffix(path.name) != kind or table.recognise(old) or old.startswith(history.START):
        raise SaveError(f"{path} exists and is no report, so it is not replaced.")


def _no_pages(_: int) -> list[Exhibit]:
    return []
