"""Collects fonts and words of many scripts from a Debian system.

The words are those of its message catalogues. font-packages.txt lists the fonts."""

import gettext
import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from fontTools import subset

_MOST_WORDS, _MOST_LETTERS = 6000, 500
# For each script: its languages, its letters, and the file names of print and of handwriting.
_SCRIPTS = {
    "latin": (
        "de fr es it pl cs en_GB nl fi vi", r"[A-Za-zÀ-ỹ]",
        r"(C059|NimbusRoman|NimbusSans|NimbusSansNarrow|P052|URWBookman|URWGothic)-(Regular|Roman|Book|Light|Bold|Demi|Italic)\.otf"
        r"|EBGaramond12-(Regular|Italic)|OldStandard|Liberation(Serif|Mono|Sans)-(Regular|Bold)\.|GNUTypewriter|NimbusMonoPS-Regular\.otf"
        r"|lm(roman10|mono10|romancaps10)-(regular|italic|bold)\.|DejaVu(Sans|SerifCondensed-Bold)\.|LeagueSpartan-Black|Blankenburg|Gamaliel|lobster",
        r"BecauseWe|DancingScript-Regular|Joscelyn|Kaushan|TypoScript|Z003.*otf|Breip\.|Ecolier|femkeklaver|dkg(It)?\.|Kristi|Rufscript",
    ),
    "arabic": (
        "ar fa ur", r"[\u0621-\u06d3]",
        r"Amiri-(Regular|Bold)\.|Noto(Naskh|Sans|Kufi)Arabic-Regular|Scheherazade-Regular|Lateef-Bold",
        r"Amiri-Slanted|Alkalami-Regular|NotoNastaliqUrdu-Regular|Kacst(Pen|Farsi|Qurn)\.|Scheherazade-Bold",
    ),
    "hebrew": ("he", r"[\u05d0-\u05ea]", r"Noto(Serif|Sans)Hebrew-Regular", r"NotoRashiHebrew-Regular"),
    "cyrillic": ("ru uk", r"[\u0400-\u045f]", r"OldStandard-Regular|Liberation(Serif|Sans)-Regular", r"OldStandard-Italic|Z003.*otf"),
    "greek": ("el", r"[\u0386-\u03ce]", r"OldStandard-Regular|LiberationSans-Regular", r"GFSGazis"),
    "devanagari": ("hi mr", r"[\u0900-\u0963]", r"Noto(Serif|Sans)Devanagari-Regular", r"NotoSerifDevanagari-Bold"),
    "bengali": ("bn bn_IN", r"[\u0980-\u09e3]", r"NotoSerifBengali-Regular", r"NotoSansBengali-Regular"),
    "tamil": ("ta", r"[\u0b80-\u0bcd]", r"NotoSerifTamil-Regular", r"NotoSansTamil-Regular"),
    "kannada": ("kn", r"[\u0c80-\u0ccd]", r"NotoSerifKannada-Regular", r"NotoSansKannada-Regular"),
    "thai": ("th", r"[\u0e01-\u0e4c]", r"Noto(Serif|Sans)Thai-Regular", r"NotoLoopedThai-Regular"),
    "korean": ("ko", r"[\uac00-\ud7a3]", r"Noto(Serif|Sans)CJK-Regular", r"NotoSerifCJK-Bold"),
    "han": ("ja zh_TW", r"[\u3041-\u30fc\u4e00-\u9fff]", r"Noto(Serif|Sans)CJK-Regular|NotoSerifCJK-Bold", r"KleeOne-Regular|setofont\."),
    "ornaments": ("", r"", r"D050000L\.otf", r"D050000L\.otf"),
}  # fmt: skip


def gather(out: Path) -> None:
    """Writes cut-down fonts, and index.json with the words and fonts of each script."""
    out.mkdir(parents=True, exist_ok=True)
    installed = {path.name: path for path in sorted(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))}
    index = dict[str, dict[str, list[Any]]]()
    for script, (languages, letter, *styles) in _SCRIPTS.items():
        words = _words(languages.split(), letter)
        index[script] = {"words": words, "fonts": []}
        for handwritten, pattern in enumerate(styles):
            for name in filter(re.compile(pattern).match, installed):
                letters = _cut_down(installed[name], "".join(words), out / f"{script}-{name}")
                index[script]["fonts"].append([f"{script}-{name}", bool(handwritten), letters])
    (out / "index.json").write_text(json.dumps(index, ensure_ascii=False), "utf-8")


def _words(languages: list[str], letter: str) -> list[str]:
    """In the order of the text, so that short words are as frequent as they should be."""
    words: list[str] = []
    for language in languages:
        messages = []
        for path in sorted(Path("/usr/share/locale", language).glob("*/*.mo")):
            if not path.name.startswith("iso_"):
                with path.open("rb") as file, suppress(ValueError):  # some have broken headers
                    messages += gettext.GNUTranslations(file)._catalog.values()  # type: ignore[attr-defined]
        found = re.findall(f"{letter}{{1,14}}", " ".join(messages))
        words += found[:: 1 + len(found) * len(languages) // _MOST_WORDS]
    common = {letter for letter, _ in Counter("".join(words)).most_common(_MOST_LETTERS)}
    return [word for word in words if common.issuperset(word)]


def _cut_down(font: Path, text: str, out: Path) -> str:
    """Returns the letters that it has."""
    options = subset.Options(font_number=0, hinting=False)
    face, cutter = subset.load_font(font, options), subset.Subsetter(options)
    cutter.populate(text=text + text.upper() + "•–", unicodes=range(32, 127 if text else 0x2800))
    cutter.subset(face)
    subset.save_font(face, out, options)
    return "".join(map(chr, face.getBestCmap() or {}))
