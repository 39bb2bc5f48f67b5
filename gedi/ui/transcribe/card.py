"""The card under a zone: its line enlarged and level, the field, and the special characters."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QWidget

from gedi import editing
from gedi.formats.geometry import number
from gedi.formats.labels import ANGLE
from gedi.imaging.crop import slant
from gedi.imaging.strip import straightened
from gedi.model import levels
from gedi.model.notation import baseline_of
from gedi.model.types import AttributeSpec
from gedi.model.zone import TEXT, Key, Zone
from gedi.ui import commands, theme
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.canvas.drawing import image_of
from gedi.ui.canvas.page_layer import toned
from gedi.ui.keys import latin_equivalent
from gedi.ui.panels.fields import Field, TextInput
from gedi.ui.session import Session
from gedi.ui.transcribe.characters import KEYS, CharacterBar

_PAD, _GAP = 6, 8  # inside the card, and between it and the zone
_LINE_HEIGHT, _BLOCK_SHARE = 130, 0.4  # the strip's, at most: in pixels, and of the canvas
_MOST_ROWS, _LEAST_WIDTH = 6, 640
_STEPS = {"Tab": 1, "Shift+Backtab": -1, "Shift+Tab": -1, "Backtab": -1, "Down": 1, "Up": -1}
HINT = (
    "Enter or Tab goes to the next zone, Shift+Tab back, Esc to the page. "
    "Shift+Enter breaks the line. Ctrl+digit types a special character."
)


class Card(QWidget):
    def __init__(
        self,
        session: Session,
        canvas: Canvas,
        edit_characters: Callable[[], object],
        is_held_back: Callable[[str], bool],
    ) -> None:
        super().__init__(canvas)
        self.setObjectName("transcription")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        self.key: Key | None = None
        self.strip = QImage()
        self._session, self._canvas = session, canvas
        self._is_held_back = is_held_back
        self._flowing = False  # from one zone to the next, so the fingers expect to go on typing
        self._place_of_zone: tuple[object, Zone | None] = None, None
        self._field = Field(AttributeSpec(TEXT), True, self._commit, self.leave)
        assert isinstance(self._field.widget, TextInput)
        self.input = text = self._field.widget
        text.setParent(self)
        text.setObjectName("transcription field")
        font = text.font()
        font.setPointSizeF(1.6 * font.pointSizeF())
        text.setFont(font)
        text.installEventFilter(self)
        text.textChanged.connect(self._follow_text)
        self.characters = CharacterBar(self._insert, edit_characters)
        self.characters.setParent(self)
        self.characters.show_entries(session.options["characters"])
        self.setFocusProxy(text)
        session.typing_ends.connect(self._field.flush)
        session.selection_changed.connect(self._follow_selection)
        session.edited.connect(self._follow_edit)
        session.attention.connect(self._follow_undo)
        session.page_changed.connect(self._follow_page)
        session.mode_changed.connect(lambda: None if session.editable else self.leave())
        session.pictures.changed.connect(self._lay_out)
        session.options.changed.connect(self._follow_option)
        canvas.view_changed.connect(self._place)
        canvas.resized.connect(self._lay_out)
        canvas.tools.changed.connect(self.leave)
        canvas.escaped.connect(self.leave)

    def start(self, key: Key | None = None) -> None:
        """On a zone, on the first line in it, or else on the page's first line with no text."""
        session, page = self._session, self._session.page
        if key is None or (page.children(key) and not levels.level_in(page, key)):
            lines = session.types.lines(page, None if key is None else [key])
            key = next((line for line in lines if not page[line].text), next(iter(lines), key))
        self._rest("No zone on this page takes text.") if key is None else self._open(key)

    def leave(self) -> None:
        if not self.isHidden():
            self._field.flush()
            self._rescue()
            if self.input.hasFocus():
                self._canvas.setFocus()
            self.key, self._flowing = None, False
            self.hide()
            self._session.hinted.emit("")

    def step(self, step: int) -> None:
        session, key = self._session, self.key
        if key is None:
            self.leave()
        elif self._field.retry():
            if (following := next(session.types.onward(session.page, key, step), None)) is not None:
                self._flowing = True
                self._open(following)
            elif step > 0:
                self._rest("That was the last zone.")
                if not session.just_drawn:  # so that what comes next is for the whole page
                    session.select(())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        pressed = latin_equivalent(event) or QKeySequence(event.keyCombination())
        keys, typed = pressed.toString().replace("Num+", ""), self.input.document()
        number = KEYS.find(keys[-1]) if keys[:-1] == "Ctrl+" else -1
        if event.type() == QEvent.Type.ShortcutOverride:
            # With no typing to take back or to bring back, these two mean the document's.
            redo = keys in ("Ctrl+Shift+Z", "Ctrl+Y") and not typed.isRedoAvailable()
            spent = redo or (keys == "Ctrl+Z" and not typed.isUndoAvailable())
            event.setAccepted(ours := number >= 0 or self._is_held_back(keys))
            return spent or ours
        if number >= 0:
            self._insert("".join(self.characters.entries[number : number + 1]))
        elif keys in ("Return", "Enter"):
            if not (event.isAutoRepeat() and self.key is None):
                self.step(1)
        elif keys in _STEPS and ("ab" in keys or not self._can_move(keys)):
            self.step(_STEPS[keys])
        else:
            return False
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(theme.Role.Accent))
            painter.fillRect(self.rect().adjusted(1, 1, -1, -1), self.palette().window())
            size = self.strip.size().toSizeF() / self.devicePixelRatioF()
            left = self.width() - _PAD - size.width() if self.input.leftwards else _PAD
            painter.drawImage(QRectF(left, _PAD, size.width(), size.height()), self.strip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.input.setFocus()

    def _open(self, key: Key) -> None:
        session = self._session
        self._field.flush()
        self.key, self._place_of_zone = key, (self._page_name, session.page[key])
        self.input.setReadOnly(False)
        session.select([key], just_drawn=session.just_drawn and session.only_selected == key)
        self._field.show(session.page[key].text, afresh=True)
        self.input.moveCursor(QTextCursor.MoveOperation.End)
        self.input.set_direction(editing.reads_leftwards(session.page, [key]))
        self.show()
        self._lay_out()
        self._canvas.reveal(session.page[key].shape.bounds, self.height() + 2 * _GAP)
        self.input.setFocus()
        session.hinted.emit(HINT)

    def _rest(self, reason: str) -> None:
        """With no zone to go to, it stays to catch the typing, which would be taken for hotkeys."""
        if not self._flowing:
            self.leave()
            self._session.said.emit(reason)
            return
        self.key, self.strip = None, QImage()
        self._field.show("", afresh=True)
        self.input.setReadOnly(True)
        self.input.setPlaceholderText(f"{reason} Enter closes.")
        self._lay_out()

    def _rescue(self) -> None:
        if self._field.refused:
            QGuiApplication.clipboard().setText(self.input.read())
            self._field.show("", afresh=True)
            self._session.refused.emit(
                "What you typed could not be stored, so it is on the clipboard."
            )

    @property
    def _page_name(self) -> object:
        session = self._session
        return session.file and session.file.pair.labels, session.page.index

    def _commit(self, text: str | None) -> bool:
        session, key = self._session, self.key
        if key is None or key not in session.page:
            return True
        self.input.document().clearUndoRedoStacks()  # from here on the document's history has it
        return commands.set_typed(session, [key], TEXT, text or "", "Transcribe")

    def _insert(self, text: str) -> None:
        if self.key is not None:
            self.input.insertPlainText(text)
        self.input.setFocus()

    def _can_move(self, keys: str) -> bool:
        moves = QTextCursor.MoveOperation
        return self.input.textCursor().movePosition(moves.Up if keys == "Up" else moves.Down)

    def _follow_text(self) -> None:
        if self.strip.width() < self.input.width() * self.devicePixelRatioF():
            self.update()  # it goes to the side where the text begins
        if self._rows() != self.input.rows:
            self._lay_out()

    def _follow_selection(self) -> None:
        if not self.isHidden() and self._session.only_selected != self.key:
            self.leave()

    def _follow_edit(self) -> None:
        if self.key is not None and (zone := self._session.page.get(self.key)):
            self._field.show(zone.text)
            changes = (entry for entry in self._session.last_change.zones if entry.key == self.key)
            if any(entry.before and entry.before.shape != zone.shape for entry in changes):
                self._lay_out()

    def _follow_undo(self) -> None:
        session = self._session
        told = (
            e
            for e in session.last_change.zones
            if e.before and e.after and e.before.text != e.after.text
        )
        if (
            self.input.hasFocus()
            and (entry := next(told, None))
            and entry.page == session.page.index
        ):
            self._open(entry.key)

    def _follow_page(self) -> None:
        """Typing goes on there. If the page was only read again, it goes on in the same zone."""
        session, (name, zone), was_open = self._session, self._place_of_zone, self.key is not None
        self.key = None
        if not (self.input.hasFocus() and session.editable):
            self.leave()
            return
        self._rescue()
        self._flowing = True
        if not (zone and was_open and name == self._page_name):
            self.start()
        elif same := [
            k
            for k in session.page
            if session.page[k].shape == zone.shape and session.page[k].id == zone.id
        ]:
            self._open(same[0])
        else:
            self._rest("The zone has changed on disk.")

    def _follow_option(self, name: str) -> None:
        if name == "characters":
            self.characters.show_entries(self._session.options[name])
        self._lay_out()

    def _rows(self) -> int:
        block = self.key is not None and self.key in self._session.page and self._is_block(self.key)
        return min(_MOST_ROWS, max(3 if block else 1, self.input.document().lineCount()))

    def _is_block(self, key: Key) -> bool:
        _, _, width, height = self._session.page[key].shape.bounds
        tall = height > max(width / 4, self._session.size[1] / 20)
        return tall and not levels.level_in(self._session.page, key)

    def _lay_out(self) -> None:
        if self.isHidden():
            return
        canvas, density = self._canvas, self.devicePixelRatioF()
        room = canvas.width() - 2 * (_GAP + _PAD)
        if self.key is not None and self.key in self._session.page:
            height = _BLOCK_SHARE * canvas.height() if self._is_block(self.key) else _LINE_HEIGHT
            self.strip = self._strip(self.key, round(room * density), round(height * density))
        size = (self.strip.size().toSizeF() / density).toSize()
        width, text, bar = (
            min(room, max(size.width(), _LEAST_WIDTH, self.input.width() * (self.key is None))),
            self.input,
            self.characters,
        )
        text.setGeometry(_PAD, size.height() + 2 * _PAD - 2, width, text.height())
        text.set_rows(self._rows())
        bar.setGeometry(_PAD, text.geometry().bottom() + 1, width, bar.sizeHint().height())
        self.resize(width + 2 * _PAD, bar.geometry().bottom() + 3)
        self._place()
        self.update()

    def _strip(self, key: Key, width: int, height: int) -> QImage:
        session, zone, state = self._session, self._session.page[key], self._canvas.view.state
        if not (pyramid := session.pictures.displayed):
            return QImage()
        baseline, stated = baseline_of(zone.attributes), number(zone.attributes.get(ANGLE))
        angle = slant(zone.shape, baseline, state.turn or stated)
        if abs((angle - state.turn + 180) % 360 - 180) > 135:  # the user has turned it upright
            angle += 180
        pixels = straightened(
            pyramid, zone.shape.outline, baseline, angle, (width, height), state.aspect
        )
        return image_of(toned(pixels, session.options))

    def _place(self) -> None:
        """Under the zone, or where the page ends there, over it."""
        if self.isHidden() or self.key is None or not (zone := self._session.page.get(self.key)):
            return
        canvas, rect = self._canvas, self._canvas.view.rect_of(zone.shape.bounds).toAlignedRect()
        lowest, top = canvas.height() - self.height() - 2, rect.bottom() + _GAP
        above = rect.top() - _GAP - self.height()
        left = min(rect.center().x() - self.width() // 2, canvas.width() - self.width() - _GAP)
        self.move(
            max(_GAP, left), max(0, min(lowest, above if top > lowest and above >= 0 else top))
        )
