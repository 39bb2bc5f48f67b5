"""Light and dark looks, and icons in the colour of the text."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from gedi.locations import bundled
from gedi.model.status import DONE, NEEDS_REVIEW

Role = QPalette.ColorRole
THEMES = ("System", "Light", "Dark")
ACCENT = QColor("#0969da")  # on the page, which is light in either theme
DANGER = QColor("#e5484d")
CAUTION = QColor("#d18616")
STATUS_COLOURS = {DONE: QColor("#1a9850"), NEEDS_REVIEW: CAUTION}
ICON_SIZE = 20

_COLOURS = {  # light, dark
    Role.Window: ("#f3f4f6", "#24272d"),
    Role.Base: ("#ffffff", "#1b1d22"),
    Role.AlternateBase: ("#f6f8fa", "#202329"),
    Role.Button: ("#f6f7f9", "#32363e"),
    Role.Text: ("#1f2328", "#e3e6ea"),
    Role.WindowText: ("#1f2328", "#e3e6ea"),
    Role.ButtonText: ("#1f2328", "#e3e6ea"),
    Role.ToolTipText: ("#1f2328", "#e3e6ea"),
    Role.ToolTipBase: ("#ffffff", "#32363e"),
    Role.PlaceholderText: ("#656d76", "#969ea8"),
    Role.Highlight: ("#cfe2fc", "#27476f"),
    Role.HighlightedText: ("#1f2328", "#ffffff"),
    Role.Accent: ("#0969da", "#4d94f5"),
    Role.Light: ("#ffffff", "#3a3f48"),
    Role.Mid: ("#d0d5dc", "#414650"),
    Role.Dark: ("#d5d8dd", "#121316"),  # around the page
}


def apply(theme: str) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = theme == "Dark" or (theme == "System" and system_is_dark)
    palette = QPalette(QColor(_COLOURS[Role.Button][dark]), QColor(_COLOURS[Role.Window][dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#a3aab3", "#69707a")[dark]))
    QApplication.setPalette(palette)
    if dark:  # the style outlines these in a darker shade of the window, which would not show
        palette.setColor(Role.Window, QColor("#7d8590"))
        for kind in ("QCheckBox", "QMenu"):
            QApplication.setPalette(palette, kind)  # type: ignore[arg-type]


def colour(role: Role) -> QColor:
    return QApplication.palette().color(role)


def faded(base: QColor | str, alpha: int) -> QColor:
    result = QColor(base)
    result.setAlpha(alpha)
    return result


def icon(name: str, role: Role = Role.WindowText) -> QIcon:
    return _icon(name, colour(role).name())


@cache
def _icon(name: str, ink: str) -> QIcon:
    result = QIcon()
    for side in (ICON_SIZE, 2 * ICON_SIZE, 3 * ICON_SIZE):  # for each density of screen
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _renderer(ink).render(painter, name, QRectF(0, 0, side, side))
        result.addPixmap(pixmap)
    return result


@cache
def _renderer(ink: str) -> QSvgRenderer:
    drawing = bundled("resources/icons.svg").read_bytes()
    return QSvgRenderer(drawing.replace(b"currentColor", ink.encode()))
