"""The command palette: type part of a name, and press Enter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from gedi.ui import theme
from gedi.ui.actions.action import shown_keys
from gedi.ui.commands import choose_type
from gedi.ui.keys import ENTER
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.panels.types import first_keys
from gedi.ui.widgets import column_of, row_of

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_ROWS, _WIDTH = 12, 520


class Command(NamedTuple):
    group: str
    title: str
    keys: str
    run: Callable[[], object]
    enabled: bool = True


def commands_of(window: MainWindow) -> list[Command]:
    """The actions, the panels and the types."""
    menus, session, found = window.menus, window.session, []
    for row in (row for row in menus.rows if row.menu and row.id != "palette"):
        action = menus.actions[row.id]
        found.append(
            Command(
                row.menu.partition("/")[0],
                row.name,
                shown_keys(row),
                action.trigger,
                action.isEnabled(),
            )
        )
    found += (
        Command("Panels", title, "", partial(window.docks.toggle, title)) for title in window.docks
    )
    keys = first_keys(session.types.all)
    names = (kind.name for kind in session.types.all.zone_types if kind.name.strip())
    return found + [
        Command("Type", n, keys.get(n, ""), partial(choose_type, session, n)) for n in names
    ]


def ranked(commands: Sequence[Command], text: str, recent: Sequence[str]) -> list[Command]:
    """Those with all the words, or with these initials. Usable and recent ones come first."""
    words, found = text.casefold().split(), []
    for at, command in enumerate(commands):
        title = command.title.casefold()
        starts = f"{title} {command.group.casefold()}".replace(":", "").split()
        whole = all(any(start.startswith(word) for start in starts) for word in words)
        inside = all(word in " ".join(starts) for word in words)
        if inside or "".join(start[0] for start in starts).startswith(text.casefold()):
            age = recent.index(command.title) if command.title in recent else len(recent)
            begins = title.startswith(text.casefold().strip())
            found.append(
                (
                    (not whole, not command.enabled, title != " ".join(words), age, not begins, at),
                    command,
                )
            )
    return [command for _, command in sorted(found, key=lambda entry: entry[0])]


class Palette(QFrame):
    def __init__(self, window: QWidget, commands: Sequence[Command], recent: list[str]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._commands, self._recent = commands, recent
        self.search = QLineEdit(placeholderText="A command, or a type")
        self.search.setAccessibleName("Command")
        self.list = _Commands(self.search)
        column_of(self, row_of(self.search), self.list).setContentsMargins(0, 3, 0, 3)
        self.search.textChanged.connect(self._filter)
        self.list.clicked.connect(lambda at: self._run(at.row()))
        self._filter("")
        self.resize(_WIDTH, _ROWS * self.list.rowHeight(0) + self.search.sizeHint().height() + 14)
        self.move(window.mapToGlobal(QPoint((window.width() - _WIDTH) // 2, 90)))
        self.show()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shown = Qt.Key(event.key()), self.list
        steps = {
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_PageDown: _ROWS,
            Qt.Key.Key_PageUp: -_ROWS,
        }
        if key in steps and shown.count:
            shown.current = min(max(shown.current + steps[key], 0), shown.count - 1)
            shown.reveal(shown.current)
            shown.viewport().update()
        elif key in ENTER and shown.count:
            self._run(shown.current)
        else:
            super().keyPressEvent(event)

    def _filter(self, text: str) -> None:
        self.list.commands, self.list.current = ranked(self._commands, text, self._recent), 0
        self.list.set_count(len(self.list.commands))
        self.list.scrollToTop()

    def _run(self, row: int) -> None:
        if (command := self.list.commands[row]).enabled:
            self._recent[:] = dict.fromkeys([command.title, *self._recent])
            self.close()
            command.run()


class _Commands(Rows):
    def __init__(self, search: QWidget) -> None:
        super().__init__("commands", search, search.fontMetrics().height() + 8)
        self.commands: list[Command] = []
        self.current = 0

    def text(self, row: int, column: int) -> str:
        return self.commands[row].title

    def is_highlighted(self, row: int) -> bool:
        return row == self.current

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        group, title, keys, _, enabled = self.commands[row]
        self.write(painter, rect, group, MUTED)
        self.write(
            painter, rect.adjusted(70, 0, 0, 0), title, theme.Role.Text if enabled else MUTED
        )
        self.write(painter, rect, keys, MUTED, RIGHT)
