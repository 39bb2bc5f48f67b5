"""A field that takes the next key pressed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gedi.ui.keys import latin_equivalent

Key = Qt.Key
_MODIFIERS = (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_AltGr, Key.Key_Meta)


class KeyField(QLineEdit):
    pressed = Signal(str)  # empty for none

    def __init__(self, purpose: str) -> None:
        super().__init__(readOnly=True, placeholderText="None")
        self.setAccessibleName("Key")
        self.setToolTip(purpose)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFixedWidth(110)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.setPlaceholderText("Press a key" if self.hasFocus() else "None")
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape:
            event.ignore()
        elif event.key() in (Key.Key_Backspace, Key.Key_Delete):
            self.pressed.emit("")
        elif event.key() not in _MODIFIERS:
            keys = latin_equivalent(event) or QKeySequence(event.keyCombination())
            name = keys.toString().replace("Num+", "").replace("Backtab", "Tab")
            # Shift is how a sign such as ? is typed, and no part of its name.
            is_sign = not name[-1:].isalnum() or (name[-1:].isdigit() and name[-2:-1] == "+")
            self.pressed.emit(name.replace("Shift+", "") if is_sign else name)
