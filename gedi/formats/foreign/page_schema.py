"""Which attributes PAGE 2019 allows where, and how its `custom` attribute is spelled."""

import re

from gedi.formats.foreign.page_languages import LANGUAGES, SCRIPTS
from gedi.formats.labels import PRINT_SPACE
from gedi.formats.syntax import Check, is_boolean, is_float, is_fraction, is_int, is_text, one_of

_COLOUR = one_of(
    "black blue brown cyan green grey indigo magenta orange pink red turquoise violet white yellow"
    " other"
)
_WAY = one_of("left-to-right right-to-left top-to-bottom bottom-to-top")
_PRODUCTION = one_of(
    "printed typewritten handwritten-cursive handwritten-printscript medieval-manuscript other"
)
_PAGE_TYPE = one_of("front-cover back-cover title table-of-contents index content blank other")
_CHECKS: dict[str, Check] = {
    name: check
    for check, names in (
        (is_text, "comments fontFamily"),
        (is_float, "orientation readingOrientation imageXResolution imageYResolution fontSize"),
        (is_int, "leading numColours rows columns xHeight kerning textColourRgb bgColourRgb"),
        (is_int, "index rowIndex columnIndex rowSpan colSpan"),
        (is_boolean, "continuation indented embText lineSeparators ligature symbol header serif"),
        (is_boolean, "monospace reverseVideo bold italic underlined subscript superscript"),
        (is_boolean, "strikethrough smallCaps letterSpaced"),
        (is_fraction, "conf"),
        (_COLOUR, "colour bgColour penColour lineColour textColour"),
        (_WAY, "readingDirection textLineOrder"),
        (one_of(LANGUAGES, "|"), "language primaryLanguage secondaryLanguage"),
        (one_of(SCRIPTS, "|"), "script primaryScript secondaryScript"),
        (one_of("left centre right justify"), "align"),
        (one_of("bilevel greyscale colour other"), "colourDepth"),
        (one_of("singleLine doubleLine other"), "underlineStyle"),
        (one_of("PPI PPCM other"), "imageResolutionUnit"),
        (_PRODUCTION, "production"),
        (_PAGE_TYPE, "type"),
    )
    for name in names.split()
}  # fmt: skip
_REGION = "comments continuation"
_TURNED = f"{_REGION} orientation"
_RESOLUTION = "imageXResolution imageYResolution imageResolutionUnit"
_SCRIPTS = "primaryScript secondaryScript readingDirection"
_TEXT = f"primaryLanguage secondaryLanguage textLineOrder {_SCRIPTS}"

ALLOWED = {
    tag: {name: _CHECKS[name] for name in names.split()}
    for tag, names in {
        "Page": f"{_TEXT} {_RESOLUTION} orientation type conf",
        "TextRegion": f"{_TURNED} {_TEXT} leading readingOrientation indented align production",
        "ImageRegion": f"{_TURNED} colourDepth bgColour embText",
        "LineDrawingRegion": f"{_TURNED} penColour bgColour embText",
        "GraphicRegion": f"{_TURNED} numColours embText",
        "TableRegion": f"{_TURNED} rows columns lineColour bgColour lineSeparators embText",
        "ChartRegion": f"{_TURNED} numColours bgColour embText",
        "MapRegion": _TURNED,
        "SeparatorRegion": f"{_TURNED} colour",
        **{f"{kind}Region": f"{_TURNED} bgColour" for kind in ("Maths", "Chem", "Music", "Advert")},
        **{f"{kind}Region": _REGION for kind in ("Noise", "Unknown", "Custom")},
        "TextLine": f"comments production primaryLanguage index {_SCRIPTS}",
        "Word": f"comments production language {_SCRIPTS}",
        "Glyph": "comments production ligature symbol script",
        "TableCellRole": "rowIndex columnIndex rowSpan colSpan header",
        "TextStyle": "fontFamily serif monospace fontSize xHeight kerning textColour textColourRgb"
        " bgColour bgColourRgb reverseVideo bold italic underlined underlineStyle subscript"
        " superscript strikethrough smallCaps letterSpaced",
    }.items()
}
TYPES: dict[str, Check] = {  # the values of a region's `type`
    "TextRegion": one_of(
        "paragraph heading caption header footer page-number drop-capital credit floating"
        " signature-mark catch-word marginalia footnote footnote-continued endnote TOC-entry"
        " list-label other"
    ),
    "GraphicRegion": one_of(
        "logo letterhead decoration frame handwritten-annotation stamp signature barcode"
        " paper-grow punch-hole other"
    ),
    "ChartRegion": one_of("bar line pie scatter surface other"),
    "CustomRegion": is_text,
}

SCRIPT_NAMES = {name.strip()[:4]: name.strip() for name in SCRIPTS.split("|")}  # by ISO 15924 code

SECOND_TYPE = "pageType"  # a region's `type`, where `custom` gives it another
OUTLINE_CONFIDENCE, BASELINE_CONFIDENCE = "outlineConfidence", "baselineConfidence"
FRAMES = {"Border": "border", "PrintSpace": PRINT_SPACE}
METADATA = {"Creator": "creator", "Created": "created", "Comments": "comments"}

STRUCTURE = re.compile(r"\bstructure\s*\{([^}]*?)\btype\s*:([^;}]*);?([^}]*)\}")
POSITION = re.compile(r"(\breadingOrder\s*\{\s*index\s*:\s*)(\d{1,9})")


def escaped(text: str) -> str:
    """As Transkribus spells a value in `custom`."""
    return re.sub(r"[;{}\\\s]", lambda found: f"\\u{ord(found[0]):04x}", text)


def unescaped(text: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
