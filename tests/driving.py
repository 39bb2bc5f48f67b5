"""Drives the real window with mouse and key events. Points are on the page."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from gedi.ui import app
from tests.making import stored

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def send(widget, kind, at, button=NONE, held=NONE, keys=PLAIN):
    at = QPointF(at)
    QApplication.sendEvent(
        widget, QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, keys)
    )
    QApplication.processEvents()


def drag_on(widget, points, button=LEFT, keys=PLAIN, release=True):
    send(widget, QEvent.Type.MouseMove, points[0], keys=keys)
    send(widget, QEvent.Type.MouseButtonPress, points[0], button, button, keys)
    for point in points[1:]:
        send(widget, QEvent.Type.MouseMove, point, held=button, keys=keys)
    if release:
        send(widget, QEvent.Type.MouseButtonRelease, points[-1], button, keys=keys)


def press_button(parent, title):
    buttons = [b for b in parent.findChildren(QAbstractButton) if b.isVisible()]
    (button,) = (b for b in buttons if title in (b.text().replace("&", ""), b.accessibleName()))
    QTest.mouseClick(button, LEFT)
    QApplication.processEvents()


class Editor:
    def __init__(self, qtbot, path=None, window=None, **options):
        self.qtbot = qtbot
        self.window = window or app.open_window(path, user="ana", **options)
        self.window.resize(1300, 950)
        self.canvas = self.window.findChild(QWidget, "canvas")
        self.session = self.window.session
        self.activate()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.wait(lambda: not self.session.pictures.loading)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def at(self, x, y):
        return self.canvas.view.to_widget(x, y)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def menu(self, name):
        self.window.menus.actions[name].trigger()
        QApplication.processEvents()

    def hover(self, x, y):
        send(self.canvas, QEvent.Type.MouseMove, self.at(x, y))

    def click(self, x, y, **options):
        self.drag((x, y), **options)

    def double_click(self, x, y):
        self.click(x, y)
        send(self.canvas, QEvent.Type.MouseButtonDblClick, self.at(x, y), LEFT, LEFT)
        self.release(x, y)

    def drag(self, *points, **options):
        drag_on(self.canvas, [self.at(*point) for point in points], **options)

    def release(self, x, y):
        send(self.canvas, QEvent.Type.MouseButtonRelease, self.at(x, y), LEFT)

    def wheel(self, x, y, notches, keys=PLAIN):
        at, phase = self.at(x, y), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), QPoint(0, 120 * notches), NONE, keys, phase, False)
        QApplication.sendEvent(self.canvas, event)
        QApplication.processEvents()

    def draw(self, x=50, y=50, width=100, height=60):
        self.press("R")
        self.drag((x, y), (x + width, y + height))

    def in_row(self, table, row, across=0.5, down=0.5):
        y = table.rowViewportPosition(row) + down * table.rowHeight(row)
        return QPointF(across * table.viewport().width(), y)

    def click_row(self, table, row, across=0.5, **options):
        drag_on(table.viewport(), [self.in_row(table, row, across)], **options)

    def saved(self, tag="DL_ZONE"):
        self.press("Ctrl+S")
        path = self.session.file.pair.labels
        return stored(path, tag) if path.exists() else []

    def selected(self, attribute="contents"):
        page = self.session.page
        return "".join(sorted(page[key].attributes[attribute] for key in self.session.selection))

    def screen(self):
        QApplication.processEvents()
        return self.canvas.grab().toImage()

    def colour_at(self, x, y):
        return self.screen().pixelColor(self.at(x, y).toPoint())

    @property
    def banners(self):
        return " ".join(banner.label.text() for banner in self.window.banners.shown.values())

    @property
    def name(self):
        return self.window.windowTitle().partition(" ")[0]
