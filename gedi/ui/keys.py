"""Makes hotkeys mean the same under every keyboard layout, and spells them."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_US_ROWS = ("1234567890", "QWERTYUIOP[]", "ASDFGHJKL", "ZXCVBNM")
# The code of each key in those rows: macOS's virtual keys, and the PC's scan codes.
_MAC_CODES = (
    (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    (12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30),
    (0, 1, 2, 3, 5, 4, 38, 40, 37),
    (6, 7, 8, 9, 11, 45, 46),
)
_PC_CODES = (range(2, 12), range(16, 28), range(30, 39), range(44, 51))
# What those keys type, for on-screen keyboards and remote desktops, which send no code.
_TYPED_ROWS = (
    ("&É\"'(-È_ÇÀ",),
    ("", "ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛД", "ЯЧСМИТЬ"),
    ("١٢٣٤٥٦٧٨٩٠", "ضصثقفغعهخحجد", "شسيبلاتنم", "ئءؤرﻻىة"),
)

_BY_CODE = {
    code + 8 * (sys.platform == "linux"): character  # X11 and Wayland count from 8
    for codes, row in zip(
        _MAC_CODES if sys.platform == "darwin" else _PC_CODES, _US_ROWS, strict=True
    )
    for code, character in zip(codes, row, strict=True)
}
_BY_TYPED = {
    ord(typed): character
    for layout in _TYPED_ROWS
    for typed_row, row in zip(layout, _US_ROWS, strict=False)
    for typed, character in zip(typed_row, row, strict=False)
}
_FIRST_SPECIAL_KEY = 0x01000000


def as_shown(keys: QKeySequence | str) -> str:
    """In this system's own spelling, such as ⌘S."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def latin_equivalent(event: QKeyEvent) -> QKeySequence | None:
    """The hotkey that a key press stands for, if the layout has put another character there.

    Latin letters keep their meaning wherever they are, so R is the key that types R.
    """
    key, modifiers = event.key(), event.modifiers()
    if sys.platform == "darwin":
        code, known = event.nativeVirtualKey(), event.spontaneous()
    else:
        code, known = event.nativeScanCode(), event.nativeScanCode() != 0
    character = _BY_CODE.get(code) if known else _BY_TYPED.get(key)
    if character is None or (key >= _FIRST_SPECIAL_KEY and key != Qt.Key.Key_unknown):
        return None
    foreign = not 0 < key < 0x7F
    unshifted_digit = character.isdigit() and not modifiers & Qt.KeyboardModifier.ShiftModifier
    if not (foreign or unshifted_digit) or key == ord(character):
        return None
    return QKeySequence(QKeyCombination(modifiers, Qt.Key(ord(character))))
