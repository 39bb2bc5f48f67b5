"""File 5: a three-page fax of a cover sheet, a filled form and a memo."""

from . import wear
from .ink import Ink, circle, frame, path, rule, union
from .pen import Hand, stamped
from .scanner import Scan, facsimile
from .sheet import Sheet
from .typeset import Align, Face, Text, block, table

LEFT, RIGHT = 200, 1500
LABEL, PLAIN = Face("LiberationSans-Bold.ttf", 30), Face("LiberationSans-Regular.ttf", 25)
HEADING, TYPED = Face("LiberationSans-Bold.ttf", 58), Face("LiberationMono-Regular.ttf", 32)
HANDWRITING = Face("Breip.ttf", 60)

COVER = [
    ("To:", "Edwin Tarrowby, Harbour Office"),
    ("Fax:", "Skelvoe 2290"),
    ("From:", "Nora Veltwick"),
    ("Date:", "21 April 1987"),
    ("Pages:", "3, with this one"),
    ("Subject:", "Your crate and the summer sailings"),
]
MESSAGE = """Edwin, the spare float comes over on Thursday.
Please check the note on the next page and
have someone meet the boat. Thanks, Nora"""
NOTICE = """If any page is missing or cannot be read, please telephone Ellerwick 3306.
Skelvoe Sound Ferries, Ferry House, West Slip, Port Ellerwick"""
FORM_ROWS = [
    [("Sender", "Marrable & Quennick"), ("Date", "21 / 4 / 87")],
    [("Deliver to", "Harbour Office, Skelvoe"), ("Sailing", "Thursday 7.30")],
    [("Description of goods", "Copper float, chart paper"), ("Packages", "1 crate")],
    [("Marks and numbers", "HM/87/214"), ("Weight", "18 kg")],
    [("Special instructions", "Keep upright and dry"), ("Declared value", "183.50")],
]
HANDLING = [("Fragile", True), ("Perishable", False), ("Deck cargo", False), ("Paid", True)]
MEMO_HEAD = """TO:      All masters and pier staff
FROM:    N. Veltwick, Traffic Office
DATE:    20 April 1987
SUBJECT: Summer sailings"""
MEMO = [
    """The summer timetable starts on Monday 4 May. There will be four
crossings each weekday, as set out below. The early boat takes
freight, which must be on the slip half an hour beforehand.""",
    """At low spring tides there is too little water at the inner berth.
On those days masters are to use the north pier, and should ask
the harbour office for the reading of the new gauge before they
enter the sound.""",
    "Please post a copy of this notice in each waiting room.",
]
SAILINGS = [
    ("Boat", "Leaves", "Arrives", "Carries"),
    ("Early", "07.30", "08.45", "Freight, mail"),
    ("Morning", "10.15", "11.30", "Passengers"),
    ("Afternoon", "14.00", "15.15", "Passengers, cars"),
    ("Evening", "18.20", "19.35", "Passengers, mail"),
]
SIGNATURE = [
    (0, 10), (20, -40), (38, -84), (44, -40), (54, 4), (74, -50), (96, -92), (112, -76), (120, -30),
    (126, 2), (150, -44), (176, -80), (160, -40), (158, -12), (180, -24), (174, -30), (176, -8),
    (204, -36), (218, -74), (206, -50), (208, -8), (228, -28), (234, -8), (250, -28), (258, -10),
    (276, -24), (290, -12), (322, -70), (312, -12), (336, -30), (340, -10), (384, -18), (300, 16),
    (90, 30),
]  # fmt: skip


def draw_cover() -> Scan:
    sheet = headed_sheet(seed=5, skew=0.6)
    sheet.read("TITLE", Face(HEADING.file, 116).line("FACSIMILE", LEFT, 540))
    hand = Hand(HANDWRITING, sheet.rng, slant=0.12)
    for row, (label, entry) in enumerate(COVER):
        y = 700 + row * 112
        sheet.press(rule(LEFT + 170, RIGHT, y + 8))
        sheet.read("MACHINEPRINT", LABEL.line(label, LEFT, y))
        sheet.read("HANDPRINT", hand.write(entry, LEFT + 210, y - 6, sheet.rng.normal(0.3, 0.4)))
    sheet.press(frame(LEFT, 1370, RIGHT, 1840, 3))
    sheet.read("MACHINEPRINT", LABEL.line("Message:", LEFT + 30, 1425))
    rows = enumerate(MESSAGE.splitlines())
    message = [hand.write(line, LEFT + 70, 1545 + 95 * row, degrees=1.5) for row, line in rows]
    sheet.read("HANDPRINT", block(message), outline="oriented")
    sheet.read("MACHINEPRINT", PLAIN.lines(NOTICE, 850, 1990, 38, "centre"))
    return send(sheet, page=1)


def draw_form() -> Scan:
    sheet = headed_sheet(seed=6, skew=-0.5)
    sheet.add("TITLE", HEADING.line("CONSIGNMENT NOTE", LEFT, 470))
    sheet.add("MACHINEPRINT", Face(TYPED.file, 44).line("No. 04718", RIGHT, 470, "right"))
    hand = Hand(HANDWRITING, sheet.rng, slant=0.12)
    top, divide, pitch, bottom = 540, 1050, 160, 1740
    grid = [frame(LEFT, top, RIGHT, bottom, 4), path([(divide, top), (divide, top + 5 * pitch)])]
    fields: list[tuple[str, Ink | Text]] = []
    for row, cells in enumerate(FORM_ROWS):
        y = top + row * pitch
        grid.append(rule(LEFT, RIGHT, y + pitch, 2))
        for x, (label, entry) in zip((LEFT, divide), cells, strict=True):
            fields.append(("MACHINEPRINT", PLAIN.line(label, x + 20, y + 38)))
            fields.append(("HANDPRINT", hand.write(entry, x + 44, y + 118, sheet.rng.normal(0.5))))
    for column, (label, ticked) in enumerate(HANDLING):
        x = LEFT + 50 + column * 330
        grid.append(frame(x, 1390, x + 40, 1430, 2.5))
        fields.append(("MACHINEPRINT", LABEL.line(label, x + 78, 1421)))
        if ticked:
            tick = [(x + 4, 1404), (x + 18, 1426), (x + 30, 1404), (x + 60, 1366)]
            fields.append(("MARKUP", hand.stroke(tick, 4)))
    grid += [rule(LEFT, RIGHT, 1480, 2), rule(LEFT + 50, 950, 1700)]
    accepted = PLAIN.line("Accepted for carriage in good order by", LEFT + 20, 1518)

    form = sheet.add("FORM", union(grid))
    for kind, mark in [*fields, ("MACHINEPRINT", accepted)]:
        sheet.press(mark)
        form.children.append(sheet.zone(kind, mark))
    sheet.add("SIGNATURE", hand.stroke(SIGNATURE, 3.4).moved(330, 1655), outline="pixels")
    paid = Face(HEADING.file, 52).lines("CARRIAGE\nPAID", 170, 64, 56, "centre")
    imprint = stamped(union([paid.ink, frame(0, 0, 340, 146, 6)]), sheet.rng)
    imprint = imprint.turned(-9, (0, 0)).moved(1090, 1510)
    sheet.add("STAMP", Text(paid.contents, imprint), outline="oriented")
    terms = "Goods travel at the risk of the owner. Claims must be made within seven days."
    sheet.add("MACHINEPRINT", PLAIN.line(terms, LEFT, 1810))
    return send(sheet, page=2)


def draw_memo() -> Scan:
    sheet = headed_sheet(seed=7, skew=0.35)
    sheet.read("TITLE", HEADING.line("MEMORANDUM", LEFT, 470))
    sheet.read("MACHINEPRINT", TYPED.lines(MEMO_HEAD, LEFT, 570, 54))
    sheet.press(rule(LEFT, RIGHT, 785, 2))
    sheet.read("MACHINEPRINT", TYPED.lines(MEMO[0], LEFT, 870, 50))
    columns: list[tuple[float, Align]] = [(x, "left") for x in (290, 580, 810, 1060)]
    cells = table(SAILINGS, columns, [TYPED] * len(SAILINGS), 1090, 62)
    rules = [rule(260, 1420, y, 2) for y in (1046, 1110, 1366)]
    sheet.read("TABLE", Text(cells.contents, union([cells.ink, *rules])))
    sheet.read("MACHINEPRINT", TYPED.lines(MEMO[1], LEFT, 1470, 50))
    sheet.read("MACHINEPRINT", TYPED.line(MEMO[2], LEFT, 1715))
    hand = Hand(HANDWRITING, sheet.rng)
    sheet.add("MARKUP", hand.stroke([(172, 1440), (162, 1480), (164, 1580), (174, 1632)], 4))
    sheet.add("SIGNATURE", hand.stroke(SIGNATURE, 3.4).moved(960, 1900), outline="pixels")
    return send(sheet, page=3)


def headed_sheet(seed: int, skew: float) -> Sheet:
    sheet = Sheet(seed, skew)
    hull = path([(218, 240), (322, 240), (306, 266), (230, 266)], filled=True)
    cabin = path([(240, 234), (246, 214), (292, 214), (300, 234)], filled=True)
    funnel = path([(262, 210), (259, 188), (275, 188), (279, 210)], filled=True)
    water = rule(232, 308, 278, 4)
    sheet.add("LOGO", union([circle((270, 234), 68, 7), hull, cabin, funnel, water]))
    name = Face("URWBookman-DemiItalic.otf", 68).line("Skelvoe Sound Ferries", 380, 258)
    sheet.add("TITLE", name)
    sheet.press(rule(LEFT, RIGHT, 335, 6))
    return sheet


def send(sheet: Sheet, page: int) -> Scan:
    wear.speckle(sheet, 420)
    wear.punch(sheet, (84, 786), (84, 1416))
    stamp = f"21-APR-87 TUE 09:{13 + page}"
    return facsimile(sheet, f"{stamp}{'SKELVOE SOUND FERRIES':^44}{'ELLERWICK 3307':24}P.0{page}")
