"""Page 1: a business letter, signed, stamped on arrival and annotated."""

import numpy as np

from . import wear
from .ink import Ink, circle, frame, path, polar, rule, union
from .pen import Hand, stamped
from .scanner import Scan, flatbed
from .sheet import Colour, Sheet
from .typeset import Face, Text, block, table

LEFT, RIGHT, LEADING = 230, 1470, 41
BODY, BOLD = Face("P052-Roman.otf", 30), Face("P052-Bold.otf", 30)
SMALL = Face("URWGothic-Book.otf", 22)

NAVY: Colour = (24, 62, 104)
OCHRE: Colour = (214, 146, 48)
PEN_BLUE: Colour = (26, 44, 140)
PEN_RED: Colour = (188, 36, 40)
STAMP_VIOLET: Colour = (112, 52, 160)

ADDRESS = """Mr Edwin Tarrowby
The Harbour Office
4 Capstan Row
Isle of Skelvoe"""
OPENING = """Thank you for showing our engineer round the north pier last week. The old gauge has
served you for forty years, and its brass case is sound, but the float and the clockwork are worn
past repair. We can supply and fit the following:"""
PRICES = [
    ("Item", "Qty", "Each", "Amount"),
    ("Recording tide gauge, eight-day movement", "1", "£1,480.00", "£1,480.00"),
    ("Copper float with counterweight", "2", "£96.50", "£193.00"),
    ("Ruled chart paper, box of 52 sheets", "6", "£14.50", "£87.00"),
    ("Fitting and levelling, per day", "2", "£120.00", "£240.00"),
    ("Total", "", "", "£2,000.00"),
]
CLOSING = """These prices hold until the end of April and include carriage. If your order reaches
us this month, the new gauge will be running well before the summer sailings begin. We shall
gladly clean the old one and return it for your museum, free of charge."""

# "H Marrable", as the points that the pen passes through; the baseline is at y = 0.
SIGNATURE = [
    [(0, -62), (26, -88), (46, -92), (40, -52), (20, 6), (6, 14), (2, -6), (36, -36), (84, -62),
     (104, -94), (92, -96), (72, -46), (62, 4), (74, 0)],
    [(98, 8), (122, -42), (146, -88), (144, -60), (134, -8), (156, -48), (180, -80), (176, -48),
     (168, -4), (180, -4), (200, -26), (214, -30), (198, -22), (194, -4), (206, -8), (217, -27),
     (216, -6), (228, -10), (241, -31), (244, -24), (251, -25), (248, -8), (260, -13), (271, -31),
     (274, -24), (281, -25), (279, -9), (292, -16), (308, -30), (297, -18), (298, -8), (313, -24),
     (315, -10), (336, -32), (364, -88), (354, -92), (340, -44), (338, -10), (354, -18),
     (356, -32), (372, -34), (398, -86), (390, -90), (378, -46), (380, -12), (400, -22),
     (410, -36), (399, -32), (402, -14), (432, -20), (476, -42)],
    [(440, 2), (300, 12), (150, 28), (84, 40), (170, 36), (350, 26)],
]  # fmt: skip


def draw() -> Scan:
    sheet = Sheet(seed=1, skew=0.4)
    print_letterhead(sheet)
    print_body(sheet)
    sign(sheet)
    print_footer(sheet)
    wear.show_through(sheet, 0.035)
    stamp(sheet)
    annotate(sheet)
    wear.fold(sheet, 742)
    wear.fold(sheet, 1478)
    wear.age(sheet, 0.07)
    wear.speckle(sheet, 70)
    wear.punch(sheet, (88, 786), (88, 1416))
    return flatbed(sheet, paper=(249, 245, 233))


def print_letterhead(sheet: Sheet) -> None:
    centre = (LEFT + 88, 212)

    def facets(side: float) -> Ink:
        """One half of each point of a compass rose."""
        tips = zip((88, 56) * 4, range(0, 360, 45), strict=True)
        return union(
            path([centre, polar(centre, reach, tip), polar(centre, 28, tip + side)], filled=True)
            for reach, tip in tips
        )

    sheet.press(facets(-22.5), OCHRE)
    sheet.add("LOGO", union([facets(22.5), circle(centre, 72, 5), circle(centre, 64, 1.5)]), NAVY)

    name = Face("URWBookman-Demi.otf", 72).line("Marrable & Quennick", 450, 208)
    sheet.add("TITLE", name, NAVY)
    trade = "MAKERS OF TIDE GAUGES AND MARINE INSTRUMENTS SINCE 1894"
    sheet.add("MACHINEPRINT", Face("URWGothic-Demi.otf", 26.5).line(trade, 454, 262), NAVY)
    sheet.press(rule(LEFT, RIGHT, 330, 4), NAVY)
    sheet.press(rule(LEFT, RIGHT, 339, 1.5), OCHRE)


def print_body(sheet: Sheet) -> None:
    def paragraph(contents: str, baseline: int) -> Text:
        return block(BODY.paragraph(contents, lambda _: (LEFT, RIGHT), baseline, LEADING))

    reference = BODY.lines("12 March 1987\nOur ref. HM/87/214", RIGHT, 425, LEADING, "right")
    sheet.read("MACHINEPRINT", reference)
    sheet.read("MACHINEPRINT", BODY.lines(ADDRESS, LEFT, 480, LEADING))
    sheet.read("MACHINEPRINT", BODY.line("Dear Mr Tarrowby,", LEFT, 712))
    sheet.read("TITLE", BOLD.line("Quotation for a new tide gauge at the north pier", LEFT, 792))
    sheet.read("MACHINEPRINT", paragraph(OPENING, 862))
    sheet.read("TABLE", price_table(sheet, top=1000))
    sheet.read("MACHINEPRINT", paragraph(CLOSING, 1420))
    sheet.read("MACHINEPRINT", BODY.line("Yours sincerely,", LEFT, 1600))
    signatory = BODY.lines("Hester Marrable\nManaging Partner", LEFT, 1850, LEADING)
    sheet.read("MACHINEPRINT", signatory)


def price_table(sheet: Sheet, top: int) -> Text:
    pitch, plain, bold = 56, Face(BODY.file, 28), Face(BOLD.file, 28)
    bottom = top + pitch * len(PRICES)
    sheet.press(Ink(np.ones((pitch, RIGHT - LEFT), np.float32), LEFT, top), (208, 222, 234))
    cells = table(
        PRICES,
        [(LEFT + 20, "left"), (975, "centre"), (1225, "right"), (RIGHT - 20, "right")],
        [bold, plain, plain, plain, plain, bold],
        top + 38,
        pitch,
    )
    across = [rule(LEFT, RIGHT, y, 1) for y in range(top + pitch, bottom, pitch)]
    down = [path([(x, top), (x, bottom)], 1) for x in (920, 1030, 1245)]
    return Text(cells.contents, union([cells.ink, frame(LEFT, top, RIGHT, bottom), *across, *down]))


def print_footer(sheet: Sheet) -> None:
    sheet.press(rule(LEFT, RIGHT, 2030, 1.5), NAVY)
    footer = (
        "The Old Ropewalk  ·  18 Chandlers Quay  ·  Port Ellerwick\n"
        "Telephone Ellerwick 4127  ·  Partners: H. Marrable, J. O. Quennick"
    )
    sheet.add("MACHINEPRINT", SMALL.lines(footer, 850, 2070, 32, "centre"), NAVY)


def sign(sheet: Sheet) -> None:
    hand = Hand(BODY, sheet.rng)
    name = union(hand.stroke(points, 3) for points in SIGNATURE)
    sheet.add("SIGNATURE", name.turned(4, (0, 0)).moved(LEFT + 14, 1752), PEN_BLUE, "pixels")


def stamp(sheet: Sheet) -> None:
    words = block(
        [
            Face("NimbusSans-Bold.otf", 62).line("RECEIVED", 200, 74, "centre"),
            Face("LiberationMono-Bold.ttf", 42).line("16 MAR 1987", 200, 128, "centre"),
            Face("NimbusSans-Bold.otf", 24).line("SKELVOE HARBOUR OFFICE", 200, 170, "centre"),
        ]
    )
    die = union([words.ink, frame(0, 0, 400, 196, 6), frame(10, 10, 390, 186, 2)])
    imprint = stamped(die, sheet.rng).turned(13, (0, 0)).moved(730, 520)
    sheet.add("STAMP", Text(words.contents, imprint), STAMP_VIOLET, "oriented")


def annotate(sheet: Sheet) -> None:
    hand = Hand(Face("Breip.ttf", 56), sheet.rng)
    ring = [(1440, 1280), (1360, 1274), (1288, 1290), (1280, 1326), (1370, 1344), (1468, 1332),
            (1486, 1298), (1430, 1272), (1384, 1268)]  # fmt: skip
    sheet.add("MARKUP", hand.stroke(ring, 3), PEN_RED)
    sheet.add("MARKUP", hand.stroke([(468, 1430), (590, 1428), (710, 1431), (784, 1429)]), PEN_RED)
    note = [
        hand.write("Agreed - order this week", 960, 1700, degrees=8),
        hand.write("and ask for a spare float!", 985, 1766, degrees=8),
        hand.write("E.T. 17/3", 1290, 1800, degrees=8),
    ]
    sheet.add("HANDPRINT", block(note), PEN_RED, "hull")
