"""Which of the user's types each proposed type is likely to mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gedi.assist import proposals
from gedi.assist.proposals import CLUTTER, DETECTOR, FIGURE, LINE, REGION, RULE, TABLE, WORD
from gedi.model import levels
from gedi.model.page import Page
from gedi.model.types import Origin, TypeSet
from gedi.model.zone import LEVEL

OMITTED = ""  # in place of a type: do not propose

_PRINT = "machineprint", "text", "textsm"
# In lower case and without punctuation, the best first.
_SYNONYMS = {
    REGION: ("paragraph", "textblock", "textzone", "mainzone", "body", "region", "block", *_PRINT),
    LINE: _PRINT,
    WORD: _PRINT,
    FIGURE: ("image", "figure", "illustration", "picture", "graphiczone", "halftone", "graphics"),
    TABLE: ("table", "tablezone"),
    RULE: ("ruling", "separator", "rule", "ruleline"),
    CLUTTER: ("noise", "clutter"),
    proposals.TITLE: ("title", "headline", "section", "sectionheader", "textlg"),
    proposals.MATHS: ("maths", "math", "formula", "equation"),
    proposals.SIGNATURE: ("signaturezone", "autograph"),
    proposals.LOGO: ("logozone", "emblem"),
    proposals.STAMP: ("stampzone", "seal"),
    proposals.HANDWRITING: ("handprint", "handwritten", "handwrittenannotation", "manuscript"),
    proposals.PRINT: ("print", "printed", "printedtext", "typewritten", *_PRINT),
}
# What a type counts as, for a user who has none like it.
_BROADER = dict.fromkeys((proposals.TITLE, proposals.MATHS, proposals.HANDWRITING), REGION)
# Types that say more than ours, and so are not to be replaced by it.
_NARROWER = {
    REGION: (
        *("caption", "header", "footer", "pagenumber", "dropcapital", "signaturemark", "catchword"),
        *("marginalia", "footnote", "footnotecontinued", "endnote", "tocentry", "credit", "list"),
        *("margintextzone", "numberingzone", "runningtitlezone", "markup", "handwriting"),
        *_SYNONYMS[proposals.HANDWRITING],
    ),
    FIGURE: (
        *("drawing", "chmdrawing", "chart", "map", "photo", "graphic", "decoration"),
        *("linedrawingregion", "graphicregion", "chartregion", "mapregion"),
    ),
    TABLE: ("form",),
}
_TRUSTED = Origin.CONFIG, Origin.DATA, Origin.DEFAULT
_SAMPLE = 2000  # zones


class Naming(NamedTuple):
    """A user's types, and where they have overruled the guesses."""

    types: TypeSet
    chosen: Mapping[str, str] = {}

    @classmethod
    def of(cls, names: Iterable[str]) -> "Naming":
        """As with a config of these."""
        return cls(TypeSet().with_plain(sorted(set(names))).having(Origin.CONFIG))

    def given(self, proposed: Iterable[str]) -> dict[str, str]:
        """By `page`, on an empty page."""
        return {
            **guessed_types([*proposed, *proposals.USUAL_TYPES], self.types, Page(0, {})),
            **self.chosen,
        }


def guessed_types(proposed: Iterable[str], types: TypeSet, page: Page) -> dict[str, str]:
    """A type with no counterpart keeps its name, unless the user's config takes only the rest."""
    # A zone that was accepted as a title sets no example.
    keys = [key for key in page if DETECTOR not in page[key].attributes][:_SAMPLE]
    used = Counter((page[key].type, levels.level_in(page, key)) for key in keys)
    own = [pair for pair, _ in used.most_common()]
    if any(LEVEL in page[key].attributes for key in keys):
        # Another program's labels, which have no use for the types that stand in for a config.
        types = TypeSet(kind for kind in types if kind.origin is not Origin.DEFAULT)
    guesses = {name: _guess(name, types, own) for name in proposed}
    if types.is_binding:
        lacking = (name for name in guesses.keys() & _BROADER.keys() if not guesses[name])
        guesses |= {name: _guess(_BROADER[name], types, own) for name in lacking}
    choosy = types.is_binding and any(guesses.values())
    return {name: guess or (OMITTED if choosy else name) for name, guess in guesses.items()}


def is_kind_of(name: str, proposed: str) -> bool:
    """Whether a user's type means a proposed one, or something narrower."""
    alike = _core(proposed), *_SYNONYMS.get(proposed, ()), *_NARROWER.get(proposed, ())
    return _core(name) in alike


def by_hand(guesses: Mapping[str, str], types: TypeSet) -> dict[str, str]:
    """Where a guess says print, the type that handwriting takes in its place."""
    hand = _guess(proposals.HANDWRITING, types, [])
    printed = (name for name, guess in guesses.items() if "print" in _core(guess))
    return dict.fromkeys(printed, hand) if hand else {}


def _guess(name: str, types: TypeSet, own: list[tuple[str, int]]) -> str | None:
    """What the page uses wins, then the user's other types, then those that stand in for them.

    `own` has the page's types with their levels, the commonest first."""
    # Any line of ours is the user's kind of line, but a model's HeadingLine is just that.
    level, kinds = levels.level_of_type(name) * (name in _SYNONYMS), types.zone_types
    if level and (alike := [used for used, its_level in own if its_level == level]):
        return alike[0]
    tiers = [[used for used, _ in own]]
    tiers += ([kind.name for kind in kinds if kind.origin is origin] for origin in _TRUSTED)
    for names in tiers:
        by_core = {_core(known): known for known in reversed(names)}
        of_level = [known for known in names if level and levels.level_of_type(known) == level]
        candidates = [name if name in names else None, by_core.get(_core(name)), *of_level]
        candidates += map(by_core.get, _SYNONYMS.get(name, ()))
        if found := next(filter(None, candidates), None):
            return found
    return None


def _core(name: str) -> str:
    return re.sub(r"^DL_?|[\W_]", "", name).casefold()
