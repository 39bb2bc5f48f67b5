"""Inputs for one attribute. Each reports a value only if the user changed it."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from gedi.model.text import direction
from gedi.model.types import AttributeSpec
from gedi.ui.keys import ENTER

_MIXED = "(various)"
_ERASING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_TYPE_KEYS = range(Qt.Key.Key_F1, Qt.Key.Key_F12 + 1)
_FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_PAUSE_MS = 2000  # typing commits by itself this often, so that a crash cannot take much


class LineInput(QLineEdit):
    def __init__(self, typed: Callable[[], None]) -> None:
        super().__init__(maxLength=2**31 - 1)
        self.textEdited.connect(lambda _: typed())

    def read(self) -> str:
        return self.text()

    def write(self, text: str, placeholder: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)
        self.setPlaceholderText(placeholder)


class TextInput(QPlainTextEdit):
    def __init__(self, typed: Callable[[], None]) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAcceptDrops(False)  # a file that is dropped here is meant for the window
        self.set_rows(4)
        self.leftwards = self._fallback = False
        self.textChanged.connect(self._follow_direction)
        self.textChanged.connect(typed)

    def set_rows(self, rows: int) -> None:
        self.rows = rows
        self.setFixedHeight(round((rows + 0.25) * self.fontMetrics().lineSpacing()) + 10)

    def set_direction(self, right_to_left: bool) -> None:
        """That of a text with no letter yet. Any other follows its first letter."""
        self._fallback = right_to_left
        self._follow_direction()

    def _follow_direction(self) -> None:
        way = direction(self.toPlainText())
        if (leftwards := self._fallback if way is None else way) != self.leftwards:
            self.leftwards, option = leftwards, self.document().defaultTextOption()
            ways = Qt.LayoutDirection
            option.setTextDirection(ways.RightToLeft if leftwards else ways.LeftToRight)
            option.setAlignment(_FLUSH_RIGHT if leftwards else Qt.AlignmentFlag.AlignLeft)
            with QSignalBlocker(self):
                self.document().setDefaultTextOption(option)

    def read(self) -> str:
        # toPlainText would turn no-break spaces into plain ones.
        return re.sub("[\u2028\u2029]", "\n", self.document().toRawText())

    def write(self, text: str, placeholder: str) -> None:
        self.setPlainText(text)
        self._follow_direction()
        self.setPlaceholderText(placeholder)


class ChoiceInput(QComboBox):
    def __init__(
        self, spec: AttributeSpec, typed: Callable[[], None], picked: Callable[[], None]
    ) -> None:
        """`picked` is for a choice from the open list; keys may still be on their way to one."""
        super().__init__(editable=spec.free_text, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._choices = ["", *spec.choices]
        self._typed = typed
        self._opened = False
        self.addItems(self._choices)
        self.activated.connect(lambda _: picked() if self._opened else typed())
        if line := self.lineEdit():
            line.textEdited.connect(lambda _: typed())
            line.setCompleter(None)  # type: ignore[arg-type]  # it would change what is typed

    def setReadOnly(self, read_only: bool) -> None:
        self.setEnabled(not read_only)

    def showPopup(self) -> None:
        self._opened = True
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._opened = False
        if not self.isEditable() and event.key() in _ERASING_KEYS:
            self.setCurrentIndex(0)
            self._typed()
        else:
            super().keyPressEvent(event)

    def read(self) -> str:
        return self.currentText() if self.isEditable() or self.currentIndex() >= 0 else ""

    def write(self, text: str, placeholder: str) -> None:
        self.clear()
        self.addItems(list(dict.fromkeys([*self._choices, text])))  # a file may stray off the list
        (self.lineEdit() or self).setPlaceholderText(placeholder)
        self.setCurrentIndex(-1 if placeholder else self.findText(text))


class Field(QObject):
    def __init__(
        self,
        spec: AttributeSpec,
        multi_line: bool,
        commit: Callable[[str | None], object],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self.widget: LineInput | TextInput | ChoiceInput
        if spec.choices:
            self.widget = ChoiceInput(spec, self._note_typing, self._note_choice)
        else:
            self.widget = (TextInput if multi_line else LineInput)(self._note_typing)
        self.setParent(self.widget)
        self._commit, self._leave = commit, leave
        self._blank = None if spec.choices else ""  # the blank choice is no value at all
        self.refused = False  # the last commit
        self._typed = False
        self._shown: str | None = ""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._store)
        self.widget.setObjectName(f"attribute {spec.name}")
        self.widget.setAccessibleName(spec.name)
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.widget.installEventFilter(self)

    def show(self, value: str | None, afresh: bool = False) -> None:
        """None stands for zones whose values differ."""
        if afresh or (not self._typed and value != self._shown):
            self._shown, self.refused = value, False
            with QSignalBlocker(self.widget):
                self.widget.write(value or "", _MIXED if value is None else "")

    def flush(self) -> None:
        if self.widget.hasFocus():
            QGuiApplication.inputMethod().commit()  # what is still being composed
        self._store()

    def _store(self) -> None:
        if self._typed:
            self._pause.stop()
            before, self._typed, self._shown = self._shown, False, self.widget.read()
            if self._shown != before or self.refused:
                self.refused = self._commit(self._shown or self._blank) is False

    def retry(self) -> bool:
        """Whether what is in it has been stored, now if not before."""
        self._typed |= self.refused
        self.flush()
        return not self.refused

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            self.flush()
        elif kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Lists and read-only fields would otherwise pass typing on as hotkeys.
            return _takes_key(event)
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            enter = event.key() in ENTER
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.key() == Qt.Key.Key_Escape or (enter and not shift):
                self.flush()
                self._leave()
                return True
        elif kind == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()  # scrolling the panel must not edit what passes under the pointer
            return True
        return False

    def _note_typing(self) -> None:
        self._typed = True
        if not self._pause.isActive():
            self._pause.start()

    def _note_choice(self) -> None:
        self._typed = True
        self.flush()
        self._leave()


class KeepsTyping(QObject):
    """Keeps a widget's keys from being taken for hotkeys."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        return overriding and isinstance(event, QKeyEvent) and _takes_key(event)


def _takes_key(event: QKeyEvent) -> bool:
    typing = event.text() or event.key() in (*_ERASING_KEYS, *_TYPE_KEYS)
    if taken := bool(typing and not event.modifiers() & _COMMAND):
        event.accept()
    return taken
