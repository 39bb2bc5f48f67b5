"""Page 2: a two-column magazine article whose text flows round a dial."""

import math

from . import wear
from .ink import Ink, circle, path, polar, rule, union
from .photograph import halftone, seascape
from .scanner import Scan, flatbed
from .sheet import Sheet
from .typeset import Face, Margins, block

LEFT, RIGHT, MIDDLE, GUTTER = 170, 1550, 860, 50
FIRST_BASELINE, LEADING = 1222, 35
DIAL, DIAL_RADIUS = (MIDDLE, 1668), 170
BODY, ITALIC = Face("NimbusRoman-Regular.otf", 28.5), Face("NimbusRoman-Italic.otf", 26)
SUBHEAD, SMALL = Face("NimbusSans-Bold.otf", 26), Face("NimbusSans-Regular.otf", 21)

# Each column is a list of sections: a subhead, which may be empty, then its paragraphs.
LEFT_COLUMN = [
    [
        "",
        """Twice a day for ninety years, the keepers of Skelvoe Light walked down to the landing
        and read the height of the sea from a painted staff. They wrote each figure in a ledger,
        with the wind and the weather beside it, and put the ledger on a shelf. Nobody asked to
        see one until last winter.""",
    ],
    [
        "A clock that follows the moon",
        """The keepers knew when to go down from a dial that hung in the watch room. Its one hand
        goes round in twelve hours and twenty-five minutes, and so it keeps step with the moon and
        not with the sun. When the hand is at the top, the tide is full; when it is at the foot,
        the rocks lie bare as far as the outer buoy. A good keeper set it once a month, on the
        night of the full moon, and did not touch it in between. It was seldom out by as much as
        a quarter of an hour, though a gale from the west could hold the water in the sound for
        far longer than that.""",
        """In all there are sixty-one ledgers, in the hands of nineteen men and two women. Damp
        has loosened the bindings and mice have had the corners, but hardly a week is missing
        from the whole run.""",
    ],
]
RIGHT_COLUMN = [
    [
        "",
        """The harbour office has now had every page copied. It was slow work, for the ink has
        faded to the colour of tea and one keeper made his sevens just like his ones. Each column
        was read twice, and any figure in doubt was checked against the tides on either side.""",
    ],
    [
        "What the ledgers show",
        """Set end to end, the readings tell a story that no keeper could have seen in his own
        time. The sea at the landing stands about a hand higher than it did when the lamp was
        first lit. The rise is too slow to notice from one year to the next, and a single storm
        will hide it for a month, yet it shows in every ten years of the record. The lowest step
        of the landing, which the first keeper scrubbed each Friday, has not been dry since the
        war, and the weed now grows on the one above it. The mooring rings have been moved up
        the wall on two occasions.""",
        """A new gauge on the north pier will take up the record this summer. For its first year
        the staff will be read by eye as well, so that the old figures and the new can be joined
        without a step.""",
    ],
]


def draw() -> Scan:
    sheet = Sheet(seed=2, skew=-0.35)
    sheet.add("MACHINEPRINT", SMALL.line("THE COASTWISE QUARTERLY", LEFT, 128))
    sheet.add("MACHINEPRINT", SMALL.line("SPRING 1987", RIGHT, 128, "right"))
    sheet.press(rule(LEFT, RIGHT, 146, 2.5))
    title = Face("C059-Bold.otf", 88).line("Ninety Years of High Water", MIDDLE, 272, "centre")
    sheet.read("TITLE", title)
    standfirst = "What a shelf of lighthouse ledgers says about the sea, by Imogen Farrowdale"
    sheet.read("MACHINEPRINT", Face("C059-Italic.otf", 34).line(standfirst, MIDDLE, 350, "centre"))
    caption = "Skelvoe Light from the sound, an hour after high water. The landing is on the left."
    sheet.read("MACHINEPRINT", ITALIC.line(caption, LEFT, 1126))
    print_column(sheet, LEFT_COLUMN, lambda y: (LEFT, MIDDLE - clearance(y)))
    print_column(sheet, RIGHT_COLUMN, lambda y: (MIDDLE + clearance(y), RIGHT))
    sheet.add("MACHINEPRINT", BODY.line("37", RIGHT, 2095, "right"))
    wear.show_through(sheet, 0.075)
    sheet.add("GRAPHICS", tide_dial(), outline="hull")
    sheet.add("Image", Ink(halftone(seascape(sheet.rng, RIGHT - LEFT, 684)), LEFT, 402))
    wear.age(sheet, 0.05)
    wear.speckle(sheet, 60)
    return flatbed(sheet, paper=(243, 241, 235), binding=0)


def clearance(baseline: float) -> float:
    """How far a line must stay from the middle of the page."""
    rise = baseline - BODY.size / 4 - DIAL[1]
    return max(GUTTER / 2, math.sqrt(max(0, (DIAL_RADIUS + 36) ** 2 - rise**2)))


def print_column(sheet: Sheet, sections: list[list[str]], margins: Margins) -> None:
    y = FIRST_BASELINE
    for subhead, *paragraphs in sections:
        if subhead:
            sheet.read("TITLE", SUBHEAD.line(subhead, margins(y + 24)[0], y + 24))
            y += 2 * LEADING
        for number, paragraph in enumerate(paragraphs):
            lines = BODY.paragraph(paragraph, margins, y, LEADING, indent=34 if number else 0)
            flowed = len({margins(y + row * LEADING) for row in range(len(lines))}) > 1
            sheet.read("MACHINEPRINT", block(lines), outline="flowed" if flowed else "box")
            y += LEADING * len(lines)


def tide_dial() -> Ink:
    x, y = DIAL
    parts = [circle(DIAL, DIAL_RADIUS, 5), circle(DIAL, 160, 1.5), circle(DIAL, 146, 1.5)]
    for tick in range(48):
        inner, width = (146, 1.5) if tick % 4 else (136, 3.5)
        parts.append(path([polar(DIAL, inner, tick * 7.5), polar(DIAL, 160, tick * 7.5)], width))
    for hour in (1, 2, 3, 4, 5, 7, 8, 9, 10, 11):
        across, down = polar(DIAL, 116, hour * 30)
        parts.append(BODY.line(str(6 - hour % 6), across, down + 10, "centre").ink)
    legend = Face(SUBHEAD.file, 21)
    parts.append(legend.line("HIGH", x, y - 106, "centre").ink)
    parts.append(legend.line("LOW", x, y + 122, "centre").ink)
    for depth in (46, 58, 70):
        parts.append(path([(x + n, y + depth + 3 * math.sin(n / 4)) for n in range(-44, 45)], 1.5))
    hand = [polar(DIAL, *corner) for corner in ((104, 44), (9, 134), (34, 224), (9, 314))]
    return union([*parts, path(hand, filled=True), circle(DIAL, 12, filled=True)])
