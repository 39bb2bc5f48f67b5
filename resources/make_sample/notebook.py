"""Page 4: a ruled notebook page in handwriting, with its last lines left to label."""

import numpy as np

from . import wear
from .ink import Ink, path, rule
from .noise import Array
from .pen import Hand
from .scanner import Scan, flatbed
from .sheet import HEIGHT, WIDTH, Colour, Sheet
from .typeset import Face, Text

MARGIN, FIRST_RULE, PITCH = 230, 230, 78
INK_BLUE: Colour = (22, 32, 96)
UNLABELLED = 4  # lines at the foot, for a new user to try the pixel tools on

DIARY = """Tuesday 14 April - north pier
Thick fog at first light, lifting by eight. Walked out
along the jetty to look at the new gauge. The float
hangs freely and the pen is drawing a good clean line.
High water at 9.42, a little over sixteen feet, which
is four inches more than the table gives. Probably
the westerly wind piling it up in the sound again.

Wednesday 15 April
Changed the chart paper and wound the clock. Two
seals lying on the slipway, quite unbothered by us.
Counted forty geese going north just before noon.
The ferry was late, so the spare float did not come.
Must ask Edwin for the key to the old lamp store.

Thursday 16 April
Bright and very cold. Read the staff by eye at both
tides and the gauge agrees to within half an inch.
Painted the lower steps while the water was out.

Heavy spray flying right over the jetty by evening,
lashed both the little boats and shut the hut door.
Once it clears, we must row out to the outer mark
and see whether the chain has held."""


def draw() -> Scan:
    sheet = Sheet(seed=4, skew=-0.5)
    for y in range(FIRST_RULE, HEIGHT - 60, PITCH):
        sheet.press(rule(6, WIDTH - 6, y, 1.2), (172, 200, 226))
    sheet.press(path([(MARGIN, 6), (MARGIN, HEIGHT - 6)], 1.5), (236, 158, 162))

    lines = write_diary(sheet)
    taken = np.zeros((HEIGHT, WIDTH), np.float32)
    for line in lines[:-UNLABELLED]:
        sheet.read("HANDPRINT", Text(line.contents, claim(line.ink, taken)), INK_BLUE, "pixels")
    for line in lines[-UNLABELLED:]:
        sheet.press(line, INK_BLUE)

    wear.show_through(sheet, 0.06)
    wear.age(sheet, 0.08)
    wear.speckle(sheet, 50)
    wear.punch(sheet, (104, 306), (104, 1098), (104, 1890))
    return flatbed(sheet, paper=(248, 245, 230), binding=0)


def write_diary(sheet: Sheet) -> list[Text]:
    hand, rng = Hand(Face("dkg.ttf", 47), sheet.rng), sheet.rng
    return [
        hand.write(
            contents,
            MARGIN + rng.uniform(22, 46),
            FIRST_RULE + row * PITCH - rng.uniform(1, 6),
            degrees=rng.normal(0.15, 0.25),
        )
        for row, contents in enumerate(DIARY.splitlines())
        if contents
    ]


def claim(ink: Ink, taken: Array) -> Ink:
    """The part of the ink that no earlier line covers: where two cross, the upper one owns it."""
    own = (ink.coverage - taken[ink.window]).clip(0)
    taken[ink.window] += own
    return ink.covering(own)
