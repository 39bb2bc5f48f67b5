"""Finds and runs the Tesseract program, and settles the language."""

import csv
import io
import locale
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from gedi.errors import GediError, cause
from gedi.imaging.decode import Picture
from gedi.model.checks import without_unstorable
from gedi.model.shapes import Box

# A program started from the desktop may not have these on its PATH.
_USUAL_PLACES = {
    "win32": (
        r"%ProgramFiles%\Tesseract-OCR",
        r"%ProgramFiles(x86)%\Tesseract-OCR",
        r"%LocalAppData%\Programs\Tesseract-OCR",
    ),
    "darwin": ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"),
}
_GETTING_IT = {
    "win32": "Run “winget install UB-Mannheim.TesseractOCR”.",
    "darwin": "Run “brew install tesseract”.",
    "linux": "Run “sudo apt install tesseract-ocr”, or the like on your system.",
}
_GETTING_A_LANGUAGE = {
    "win32": "Run Tesseract's installer again, and tick it under “Additional language data”.",
    "darwin": "Run “brew install tesseract-lang”.",
    "linux": "Run “sudo apt install tesseract-ocr-{}”, or the like on your system.",
}
_CODES = dict(
    pair.split(":")
    for pair in """af:afr am:amh ar:ara az:aze be:bel bg:bul bn:ben bo:bod bs:bos ca:cat cs:ces
    cy:cym da:dan de:deu el:ell en:eng eo:epo es:spa et:est eu:eus fa:fas fi:fin fr:fra ga:gle
    gl:glg gu:guj he:heb hi:hin hr:hrv hu:hun hy:hye id:ind is:isl it:ita ja:jpn ka:kat kk:kaz
    km:khm kn:kan ko:kor la:lat lo:lao lt:lit lv:lav mk:mkd ml:mal mn:mon mr:mar ms:msa mt:mlt
    my:mya nb:nor ne:nep nl:nld nn:nor no:nor pa:pan pl:pol ps:pus pt:por ro:ron ru:rus sa:san
    si:sin sk:slk sl:slv sq:sqi sr:srp sv:swe sw:swa ta:tam te:tel th:tha tr:tur uk:ukr ur:urd
    uz:uzb vi:vie yi:yid zh:chi_sim zh_hk:chi_tra zh_tw:chi_tra""".split()  # noqa: SIM905
)


class Word(NamedTuple):
    line: tuple[str, ...]  # the same for the words of one line
    box: Box
    confidence: float
    text: str


def languages() -> list[str]:
    """Those that are installed, by Tesseract's names."""
    _, *names = _run("--list-langs").splitlines() or [""]
    return sorted({name.strip() for name in names} - {"", "osd", "equ"})


def chosen(language: str) -> str:
    """As Tesseract takes it. None given means the user's own, if installed, or else English."""
    installed = languages()
    wanted = [
        name if name in installed else _code(name) for name in re.findall(r"[^+,\s]+", language)
    ]
    wanted = wanted or [own if (own := _code(_locale())) in installed else "eng"]
    for name in wanted:
        if name not in installed:
            advice = _here(_GETTING_A_LANGUAGE).format(name.replace("_", "-"))
            others = f" It has {', '.join(installed)}." if installed else ""
            raise GediError(f"Tesseract does not have the language “{name}”. {advice}{others}")
    return "+".join(wanted)


def read(pictures: Sequence[Picture], language: str, mode: int) -> list[list[Word]]:
    """The words of each picture. All go to one run, as the pages of a TIFF."""
    first, *others = map(Image.fromarray, pictures)
    first.save(tiff := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    options = "-l", language, "--psm", str(mode), "-c", "tessedit_create_tsv=1"
    table = io.StringIO(_run("stdin", "stdout", *options, given=tiff.getvalue()))
    words: list[list[Word]] = [[] for _ in pictures]
    for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
        if text := without_unstorable(row.get("text") or "").strip():
            line = row["block_num"], row["par_num"], row["line_num"]
            box = Box(*(int(row[name]) for name in ("left", "top", "width", "height")))
            confidence = min(max(float(row["conf"]) / 100, 0), 1)
            words[int(row["page_num"]) - 1].append(Word(line, box, confidence, text))
    return words


def _run(*arguments: str, given: bytes = b"") -> str:
    places = os.pathsep.join(map(os.path.expandvars, _USUAL_PLACES.get(sys.platform, ())))
    if not (program := shutil.which("tesseract") or shutil.which("tesseract", path=places)):
        raise GediError(
            f"Reading text needs Tesseract, which is not installed. {_here(_GETTING_IT)}"
        )
    try:
        done = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            env={"OMP_THREAD_LIMIT": "1", **os.environ},  # its threads cost more than they save
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise GediError(f"Tesseract could not be started: {cause(error)}.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise GediError(f"Tesseract failed: {said[-1] if said else f'status {done.returncode}'}")
    return done.stdout.decode(errors="replace")


def _here(advice: dict[str, str]) -> str:
    return advice.get(sys.platform, advice["linux"])


def _code(name: str) -> str:
    """Tesseract's name for one like "de" or "zh-TW"."""
    name = name.lower().replace("-", "_")
    return _CODES.get(name) or _CODES.get(name.partition("_")[0], name)


def _locale() -> str:
    stated = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, stated), "")
    if sys.platform == "win32" and not name:
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return re.split(r"[.@]", name)[0]
