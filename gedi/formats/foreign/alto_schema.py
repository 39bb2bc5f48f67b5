"""How ALTO's attributes are called in GEDI, and which ALTO 4.4 allows where."""

import re

from gedi.formats.labels import ANGLE
from gedi.formats.syntax import Check, is_boolean, is_float, is_fraction, is_text, one_of
from gedi.model.zone import CONFIDENCE

BOX = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
TYPE_TAGS = ("OtherTag", "LayoutTag", "StructureTag", "RoleTag")
ATTRIBUTE_TAG = "attribute"  # the TYPE of a RoleTag that holds what ALTO has no place for
HYPHEN = "hyphen"

NAMES = {
    "ROTATION": ANGLE,
    "WC": CONFIDENCE,
    "GC": CONFIDENCE,
    "LANG": "lang",
    "language": "lang",
    "FONTFAMILY": "fontFamily",
    "FONTSIZE": "fontSize",
}
FONT_STYLES = {
    "bold": "bold",
    "italics": "italic",
    "smallcaps": "smallCaps",
    "strikethrough": "strikethrough",
    "subscript": "subscript",
    "superscript": "superscript",
    "underline": "underlined",
}
ALIGNMENTS = {"Left": "left", "Right": "right", "Center": "centre", "Block": "justify"}

_LANGUAGE = re.compile("[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*").fullmatch
_BLOCK: dict[str, Check] = {"ROTATION": is_float, "CS": is_boolean}
ALLOWED: dict[str, dict[str, Check]] = {
    "Page": {
        **dict.fromkeys(("PAGECLASS", "PRINTED_IMG_NR", "QUALITY_DETAIL"), is_text),
        **dict.fromkeys(("PHYSICAL_IMG_NR", "ACCURACY", "ROTATION"), is_float),
        "POSITION": one_of("Left Right Foldout Single Cover"),
        "QUALITY": one_of(
            "OK|Missing|Missing in original|Damaged|Retained|Target|As in original", "|"
        ),
        "PC": is_fraction,
        "LANG": _LANGUAGE,
    },
    "TextBlock": {**_BLOCK, "LANG": _LANGUAGE},
    "ComposedBlock": {**_BLOCK, "FILEID": is_text},
    "Illustration": {**_BLOCK, "FILEID": is_text},
    "GraphicalElement": _BLOCK,
    "TextLine": {"CS": is_boolean, "LANG": _LANGUAGE},
    "String": {
        **dict.fromkeys(("SUBS_CONTENT", "CC"), is_text),
        "SUBS_TYPE": one_of("HypPart1 HypPart2 Abbreviation"),
        "WC": is_fraction,
        "CS": is_boolean,
        "LANG": _LANGUAGE,
    },
    "Glyph": {"GC": is_fraction},
    "TextStyle": {
        "FONTFAMILY": is_text,
        "FONTSIZE": is_float,
        "FONTTYPE": one_of("serif sans-serif"),
        "FONTWIDTH": one_of("proportional fixed"),
        "FONTCOLOR": re.compile("([0-9a-fA-F]{2})+").fullmatch,
    },
    "ParagraphStyle": dict.fromkeys(("LEFT", "RIGHT", "LINESPACE", "FIRSTLINE"), is_float),
}  # fmt: skip
