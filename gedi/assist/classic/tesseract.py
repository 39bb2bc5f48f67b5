"""Text from Tesseract, for a page or for some of its zones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np
import regex

from gedi.assist.classic.tesseract_program import Word, chosen, languages, read
from gedi.assist.classic.tesseract_scripts import suited
from gedi.assist.content.script import script_in, script_of
from gedi.assist.proposals import LINE, Proposal
from gedi.imaging.crop import crop, slant
from gedi.imaging.decode import Picture
from gedi.imaging.ink import in_grey
from gedi.imaging.scan import Scan
from gedi.model.levels import level_of
from gedi.model.notation import baseline_of
from gedi.model.shapes import Shape, box_around, solid
from gedi.model.zone import LEVEL, TEXT, Zone

__all__ = ["languages", "page_text", "text_in"]

_PAGE_MODE = 3
_MODES = 6, 7, 8, 10  # Tesseract's for a block, a line, a word and a glyph
_MARGIN = 10  # it misreads letters that touch the edge
_SURE = 0.9  # of a zone's script, for it to overrule the page's
# Tesseract parts the words of these scripts, which are written without spaces.
_UNSPACED = r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}]"
_FALSE_SPACE = regex.compile(f"(?<={_UNSPACED}) (?={_UNSPACED})")


def page_text(scan: Scan, *, language: str) -> list[Proposal]:
    (words,) = read([in_grey(scan.pixels)], _chooser(scan, language)(None), _PAGE_MODE)
    lines = (list(line) for _, line in groupby(words, lambda word: word.line))
    return [
        _proposal(Zone(LINE, box_around(w.box for w in line), {LEVEL: "line"}), line)
        for line in lines
    ]


def text_in(scan: Scan, zones: Sequence[Zone], *, language: str) -> list[list[Proposal]]:
    """A zone with no type is an area, and gets new lines."""
    choose, grey = _chooser(scan, language), in_grey(scan.pixels)
    found: list[list[Proposal]] = [[] for _ in zones]
    runs: dict[tuple[str, int], dict[int, Picture]] = defaultdict(dict)
    for at, zone in enumerate(zones):
        if not zone.type:
            if part := scan.cut_out(zone.shape):
                lines = page_text(part, language=choose(zone.shape))
                found[at] = [line.moved(*part.corner) for line in lines]
        elif (picture := _level_picture(grey, zone)) is not None:
            runs[choose(zone.shape), _MODES[level_of(zone, {}, 0)]][at] = picture
    for (name, mode), pictures in runs.items():
        for at, words in zip(pictures, read([*pictures.values()], name, mode), strict=True):
            found[at] = [_proposal(zones[at]._replace(attributes={}), words)] if words else []
    return found


def _chooser(scan: Scan, given: str) -> Callable[[Shape | None], str]:
    """The language for a zone or the page. If none is given, their script may call for another."""
    usual = chosen(given)
    if given.strip() or not (others := suited(usual, languages())):
        return lambda _: usual

    def choose(shape: Shape | None) -> str:
        own = None if shape is None else script_in(scan, shape)
        return others.get(
            (own if own and own.confidence > _SURE else script_of(scan)).likely, usual
        )

    return choose


def _level_picture(grey: Picture, zone: Zone) -> Picture | None:
    shape = solid(zone.shape)
    if (picture := crop(grey, shape, slant(shape, baseline_of(zone.attributes)))) is None:
        return None
    return np.pad(picture, _MARGIN, constant_values=np.median(picture))


def _proposal(zone: Zone, words: Sequence[Word]) -> Proposal:
    lines = (" ".join(w.text for w in line) for _, line in groupby(words, lambda word: word.line))
    text = _FALSE_SPACE.sub("", "\n".join(lines))
    confidence = np.average([w.confidence for w in words], weights=[len(w.text) for w in words])
    return Proposal(zone.type, zone.shape, float(confidence), {**zone.attributes, TEXT: text})
