"""Which of Tesseract's languages suits a script."""

from collections.abc import Sequence

# The most used first. A language that is in neither list is written in Latin.
_LANGUAGES = {
    script: names.split()
    for script, names in {
        "Arab": "ara fas urd pus uig snd",
        "Hani": "chi_sim chi_tra",
        "Jpan": "jpn",
        "Kore": "kor",
        "Deva": "hin mar nep san",
        "Beng": "ben asm",
        "Taml": "tam",
        "Knda": "kan",
        "Thai": "tha",
        "Cyrl": "rus ukr bul srp bel mkd kaz kir tgk mon",
        "Grek": "ell grc",
        "Hebr": "heb yid",
    }.items()
}
_SCRIPTS = {name: script for script, names in _LANGUAGES.items() for name in names}
# The detector does not know their scripts, and would name one that looks alike.
_UNKNOWN = "amh", "bod", "guj", "hye", "kat", "khm", "lao", "mal", "mya", "pan", "sin", "tel"


def suited(usual: str, installed: Sequence[str]) -> dict[str, str]:
    """For each script that is not the usual language's, another language, if one is installed."""
    if usual in _UNKNOWN:
        return {}
    candidates = {"Latn": ["eng"], **_LANGUAGES}
    del candidates[_SCRIPTS.get(usual, "Latn")]
    return {
        script: name
        for script, names in candidates.items()
        for name in reversed(names)
        if name in installed
    }
