"""The fonts and the words of each script, from a Debian system. No family is in two parts."""

import gettext
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import get_args

from training.splits import Part

_FOLDER = Path(os.environ.get("GEDI_FONTS", "/usr/share/fonts"))
_MOST_WORDS = 30_000  # of a language

# The starts of file names. Each is one family, however many weights it has.
_WESTERN = (
    "C059 NimbusRoman NimbusSans NimbusMono P052 URWBookman URWGothic Z003 cmun[^v] OldStandard"
    " LiberationSerif LiberationSans LiberationMono NotoSans- NotoSerif- DejaVuSans DejaVuSerif"
    " EBGaramond12-[RI] kiloji_p setofont[.] UnPilgi"
)
_FAMILIES = {  # for training, tuning and testing
    "Latn": (
        f"{_WESTERN} GNUTypewriter LeagueSpartan Blankenburg Gamaliel lobster BecauseWe Joscelyn"
        " DancingScript Breip Ecolier dkg Kristi Rufscript SteveHand Havana",
        "Gentium-R Vollkorn Delphine Leckerli",
        "LinLibertine_R PT[FM] ComicNeue Kaushan femkeklaver",
    ),
    "Cyrl": (
        f"{_WESTERN} GNUTypewriter Triod chanui SteveHand cmun(ti|ci|bi) OldStandard-Italic",
        "Gentium-R Vollkorn",
        "LinLibertine_R(I|B|Z)?[.] PTF PTS PTM",
    ),
    "Grek": (
        f"{_WESTERN} GFSBaskerville GFSBodoni GFSPolyglot GFSDidot GFSGazis GFSOlga GFSSolomos",
        "Gentium- Vollkorn GFSTheokritos",
        "LinLibertine_R GFSArtemisia GFSNeohellenic GFSPorson",
    ),
    "Arab": (
        "Amiri- NotoNaskhArabic- NotoSansArabic- NotoKufi NotoNastaliq Scheherazade Lateef Alkalami"
        " Kacst(Book|Farsi|Letter|Naskh|Office|Pen|Qurn) Kacst(Art|One|Poster|Title) ae_[A-H]"
        " ae_[K-T] DejaVuSans(Mono)?(-Bold)?[.] FreeSerif[.]",
        "Lemonada FreeFarsi",
        "Harmattan Thabit PakType.(Naqsh|Tehreer) nazli homa",
    ),
    "Hebr": (
        "NotoSansHebrew NotoSerifHebrew NotoRashi FrankRuehl TaameyFrank MiriamCLM MiriamMono Stam"
        " Nachlieli Keter Drugulin Aharoni KtavYad Comix Gan Yehuda DejaVuSans(-Bold)?[.]"
        " FreeSerif FreeSans Dorian Shmulik (Amit|Daniel|Josef|Lilach|Noam)[.]",
        "Hadasim Ellinia",
        "DavidCLM SILEOT LinLibertine_R(I|B|Z)?[.] Journal",
    ),
    "Hani": (
        "NotoSansCJK NotoSerifCJK ukai TW-Kai-98 LXGWWenKai- SmileySans setofont[.] Kouzan"
        " kouzan-mouhitsu AoyagiKouzan Oradano",
        "HanaMinA",
        "uming wqy-microhei wqy-zenhei",
    ),
    "Jpan": (
        "NotoSansCJK NotoSerifCJK KleeOne setofont[.] Kouzan kouzan-mouhitsu AoyagiKouzan Oradano"
        " aoyagi-soseki kiloji dejima VL-Gothic ukai",
        "HanaMinA YuseiMagic",
        "ipaexg ipaexm MTLmr YOz[RB]S_[.]",
    ),
    "Kore": (
        "NotoSansCJK NotoSerifCJK UnBatang UnDotum UnGungseo UnDinaru UnGraphic UnPilgi UnPen"
        " UnJamo UnShinmun UnYetgul BM(DO|HANNA|JUA|YEON|KIRANG) LXGWWenKai-",
        "LexiGulim LexiSaebom",
        "NanumGothic(Bold)?[.] NanumMyeongjo(Bold)?[.] NanumPen NanumBrush",
    ),
    "Deva": (
        "NotoSansDevanagari NotoSerifDevanagari FreeSerif(Bold)?[.] FreeSans(Bold)?[.] chandas"
        " kalimati samanata nakula sahadeva Aksharyogini",
        "Samyak-Devanagari Sarai",
        "Lohit-Devanagari Annapurna",
    ),
    "Beng": (
        "NotoSansBengali NotoSerifBengali FreeSerif(Italic)?[.] FreeSans[.] Ani[.] MitraMono Mukti",
        "Likhan",
        "Lohit-Bengali Jamrul",
    ),
    "Taml": (
        "NotoSansTamil- NotoSerifTamil- NotoSerifTamilSlanted FreeSerif[.] TSCu_Comic TSCu_Times"
        " TSCu_[Pp]aranar TAMu_Kadampari TAMu_Kalyani TAMu_Maduram",
        "Samyak-Tamil",
        "Lohit-Tamil MeeraInimai",
    ),
    "Knda": ("NotoSansKannada NotoSerifKannada Navilu", "", "Lohit-Kannada Gubbi"),
    "Thai": (
        "NotoSansThai NotoSerifThai NotoLoopedThai Garuda Kinnari Norasi Purisa Sawasdee TlwgMono"
        " TlwgTypist Umpush Waree",
        "Loma",
        "ArundinaSans ArundinaSerif Laksaman",
    ),
}
_WORDS = {  # the languages, and the letters
    "Latn": ("de fr es it pl cs en_GB nl fi vi tr", "A-Za-zÀ-ÖØ-öø-žẠ-ỹ"),
    "Cyrl": ("ru uk bg", "\u0400-\u045f"),
    "Grek": ("el", "\u0386-\u03ce"),
    "Arab": ("ar fa", "\u0621-\u0652\u067e-\u06d3"),
    "Hebr": ("he", "\u05d0-\u05ea"),
    "Hani": ("zh_CN zh_TW", "\u4e00-\u9fff"),
    "Jpan": ("ja", "\u3041-\u30fc\u4e00-\u9fff"),
    "Kore": ("ko", "\uac00-\ud7a3"),
    "Deva": ("hi mr ne", "\u0900-\u0963"),
    "Beng": ("bn bn_IN", "\u0980-\u09e3"),
    "Taml": ("ta", "\u0b80-\u0bcd"),
    "Knda": ("kn", "\u0c80-\u0ccd"),
    "Thai": ("th", "\u0e01-\u0e4c"),
}


def families(script: str, part: Part) -> list[list[Path]]:
    """The files of each that is installed."""
    patterns = _FAMILIES[script][get_args(Part).index(part)].split()
    found = ([path for path in _installed() if re.match(start, path.name)] for start in patterns)
    return [*filter(None, found)]


@cache
def words(script: str, part: Part) -> list[list[str]]:
    """Of each language, from the message catalogues, and as often as they occur there."""
    languages, letters = _WORDS[script]
    word = rf"(?=\w)[{letters}]{{1,16}}"  # none starts with a combining mark
    found = (re.findall(word, _text(name, part)) for name in languages.split())
    return [some[:: 1 + len(some) // _MOST_WORDS] for some in found if some]


@cache
def _installed() -> list[Path]:
    files = (path for path in _FOLDER.rglob("*") if path.suffix in (".ttf", ".otf", ".ttc", ".pfa"))
    return sorted(path for path in files if path.is_file() and not re.search("Thin|UI", path.name))


def _text(language: str, part: Part) -> str:
    messages: list[str] = []
    for path in sorted(Path("/usr/share/locale", language).glob("*/*.mo")):
        if not path.name.startswith("iso_"):
            with path.open("rb") as file, suppress(ValueError):  # some have broken headers
                messages += gettext.GNUTranslations(file)._catalog.values()  # type: ignore[attr-defined]
    return " ".join(sorted(set(messages))[get_args(Part).index(part) :: 3])
