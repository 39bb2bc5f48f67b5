"""Parts of file names. Names are relative strings, with forward slashes."""

import unicodedata

OWN_SUFFIX = ".gedi.xml"  # ours, beside another program's labels


def stem(name: str) -> str:
    start, _, end = name.rpartition(".")
    return start if start and "/" not in end else name


def suffix(name: str) -> str:
    return name.rpartition(".")[2].lower()


def base(name: str) -> str:
    return name.rpartition("/")[2]


def folder(name: str) -> str:
    return name.rpartition("/")[0]


def label_stem(label: str) -> str:
    return stem(label).removesuffix(".gedi").removesuffix(".madcat")


def possible_stems(label: str) -> list[str]:
    """x.gt.xml may go with x.gt.tif, or else with x.tif."""
    stems = [stem(label)]
    while "." in base(stems[-1])[1:]:
        stems.append(stem(stems[-1]))
    return stems


def page_stem(whole: str, number: int) -> str:
    """For one page of several."""
    return f"{whole}-{number:04}"


def folded(name: str) -> str:
    """As Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()
