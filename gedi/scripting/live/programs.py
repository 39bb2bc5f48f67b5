"""Runs another program on the open page, and reads the labels that it gives."""

import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gedi.errors import GediError, ReadError, cause
from gedi.formats import gedi_writer, table
from gedi.formats.labels import PageLabels
from gedi.imaging.decode import PageImage, decode, png_of, probe
from gedi.locations import home
from gedi.model import edits
from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.model.page import IDENTITY
from gedi.scripting.library import properties_in
from gedi.scripting.live.mirror import mirror_of
from gedi.scripting.live.view import View
from gedi.storage import disk
from gedi.storage.label_files import LabelFiles
from gedi.storage.labelled import read_labels
from gedi.storage.names import label_stem
from gedi.storage.pages import Pair

_PLACE = re.compile(r"\[%(\w*)\]")
_SHELL = re.compile(r"(?i)(.*[\\/])?(cmd|powershell|pwsh)(\.exe)?|.*\.(bat|cmd)")
_TAKES_CODE = re.compile(r"\b((ba|da|k|z|fi)?sh|python[\d.]*|perl|ruby|node)( -\S+)* -\w*[ce]$")
_PRINTED = "its output"
_SCRATCH = ".scratch-"
_SCRATCH_LIFE = 24 * 3600  # seconds, after which its run is taken to have been cancelled


def run(view: View, path: Path, source: str) -> tuple[Path, Change]:
    """The result as a GEDI XML file, and as an edit that adds its zones to the page."""
    words, mirror = _command(path, source), mirror_of(view)
    page, image = mirror.file.document.pages[view.page], mirror.file.images[view.page]
    stem = label_stem(view.pair.labels.name)
    results = home() / "results" / path.stem / disk.digest(os.fsencode(view.pair.labels.parent))[:8]
    with _scratch_in(results) as folder:
        # A copy, so that no program can overwrite the truth.
        ours = gedi_writer.write(mirror.file.source, view.edits, "GEDI")
        (labels := folder / f"{stem}.xml").write_bytes(ours)
        picture = _picture(image, folder / f"{stem}.png") if image else None
        if not picture and any("[%img]" in word for word in words):
            raise GediError("This page has no image to give to the program.")
        places = {"img": str(picture), "xml": str(labels)}
        printed = _call(
            [_PLACE.sub(lambda found: places[found[1]], word) for word in words], folder
        )
        if labels.exists() and labels.read_bytes() == ours:
            labels.unlink()
        found = _result(folder, printed, picture, page.attributes.get("pageID"))
    found.attributes = {name: value for name, value in page.attributes.items() if name in IDENTITY}
    result, earlier = results / f"{stem}.xml", []
    with suppress(ReadError):  # the other pages of the document keep theirs
        earlier = read_labels(Pair(result, None)).pages
    pages = {p.attributes.get("pageID"): p for p in (*earlier, found)}
    disk.write_file(result, gedi_writer.fresh(list(pages.values())), durable=False)
    edits.paste(draft := Draft(mirror.file.document, page), dict(enumerate(found.zones)))
    return result, draft.change(f"Run {path.stem}")


@contextmanager
def _scratch_in(results: Path) -> Iterator[Path]:
    """Each run has its own, since another editor may be running the same program."""
    results.mkdir(parents=True, exist_ok=True)
    for left in results.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if left.stat().st_mtime < time.time() - _SCRATCH_LIFE:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=_SCRATCH, dir=results, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _command(path: Path, source: str) -> list[str]:
    """It is split before the names go in, so whatever a name holds, it stays one argument."""
    lexer = shlex.shlex(properties_in(source).get("COMMAND", ""), posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        words = list(lexer)
    except ValueError:
        raise GediError(f"The quotes in the COMMAND of {path.name} are not in pairs.") from None
    if not words:
        raise GediError(f"{path.name} needs a line such as COMMAND=tesseract [%img] - hocr")
    if operator := next((word for word in words if word in ("|", ">", "<", "&&", ";")), None):
        raise GediError(f"A COMMAND has no shell, and so no {operator}. Put that in a script.")
    for at, word in enumerate(words):
        for place in _PLACE.finditer(word):
            if place[1] not in ("img", "xml"):
                raise GediError(f"{place[0]} is unknown. There are [%img] and [%xml].")
            in_code = re.search(r"[\s;|&<>()$`]", word) or _TAKES_CODE.search(" ".join(words[:at]))
            if in_code or not at or _SHELL.fullmatch(words[0]):
                raise GediError(
                    f"{place[0]} must be an argument, or its name could be run as code."
                )
    beside = (path.parent / word for word in words)
    return [
        str(file) if os.path.isfile(file) else word
        for word, file in zip(words, beside, strict=True)
    ]


def _picture(image: PageImage, copy: Path) -> Path:
    """The image itself, unless a program could take it for other pixels than the page's."""
    if len(probe(image.path)) == 1 and not image.is_pdf and image.frame.orientation == 1:
        return image.path
    copy.write_bytes(png_of(decode(image)))
    return copy


def _call(words: list[str], folder: Path) -> bytes:
    try:
        done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise GediError(f"{words[0]} cannot be started: {cause(error)}.") from None
    print(done.stderr[-10_000:].decode(errors="replace"), end="")
    if done.returncode:
        raise GediError(f"{Path(words[0]).name} ended with status {done.returncode}.")
    return done.stdout


def _result(folder: Path, printed: bytes, image: Path | None, number: str | None) -> PageLabels:
    """From the files that it wrote or changed, or else from what it printed."""
    names = sorted(
        file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()
    )
    (folder / _PRINTED).write_bytes(printed)
    for name in (*names, _PRINTED):
        if table.recognise(disk.read_head(folder / name, 1 << 20) or b""):
            pages = read_labels(LabelFiles(folder).pair(name, image, ())).pages
            if ours := [p for p in pages if p.attributes.get("pageID") == number] or pages:
                return ours[0]
    print(printed[:2000].decode(errors="replace"), end="")
    raise ReadError("The program gave no labels that GEDI reads: in no file, and not as output.")
