"""The tool bar: what an annotator reaches for on every page. The rarer tools share one button."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from gedi.ui import theme
from gedi.ui.tools import TOOLS, Toolbox

_USUAL_TOOLS = "select", "rectangle", "oriented", "polygon", "wand", "brush", "split", "order"
_RARER_TOOLS = [name for name in TOOLS if name not in _USUAL_TOOLS]
# The name of a button's icon, which is its label too, by the id of its action.
_PAGES = {
    "open_folder": "open",
    "previous_page": "previous",
    "next_page": "next",
    "mark_done": "done",
}
_TOOLS = {f"tool_{name}": name for name in _USUAL_TOOLS}
_EDITS = {"undo": "undo", "redo": "redo", "fit": "fit"}
_MODES = {"assist": "assist", "compare": "compare"}


class ToolBar(QToolBar):
    def __init__(self, actions: Mapping[str, QAction], tools: Toolbox) -> None:
        super().__init__("Tool Bar", movable=False)
        self._actions, self._tools = actions, tools
        self._labelled_width = 0
        self.setObjectName("tool bar")
        self.setIconSize(QSize(theme.ICON_SIZE, theme.ICON_SIZE))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.toggleViewAction().setVisible(False)
        self.more = self._more_button()
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._add(_PAGES)
        self.addSeparator()
        self._add(_TOOLS)
        self.addWidget(self.more)
        self.addSeparator()
        self._add(_EDITS)
        self.addWidget(spring)
        self._add(_MODES)
        tools.changed.connect(self._show_rarer_tool)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window it drops its labels, and keeps its buttons."""
        style = Qt.ToolButtonStyle
        if self.toolButtonStyle() == style.ToolButtonTextUnderIcon:
            self._labelled_width = self.sizeHint().width()
        fits = self.width() >= self._labelled_width
        self.setToolButtonStyle(style.ToolButtonTextUnderIcon if fits else style.ToolButtonIconOnly)
        super().resizeEvent(event)

    def load_icons(self) -> None:
        for name, icon in (_PAGES | _TOOLS | _EDITS | _MODES).items():
            self._actions[name].setIcon(theme.icon(icon))
        self._show_rarer_tool()

    def _add(self, buttons: Mapping[str, str]) -> None:
        for name, label in buttons.items():
            self._actions[name].setIconText(label.capitalize())
            self.addAction(self._actions[name])

    def _more_button(self) -> QToolButton:
        more = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setAccessibleName("More tools")
        more.setToolTip("More tools")
        more.setCheckable(True)
        more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        more.setIconSize(self.iconSize())
        more.setToolButtonStyle(self.toolButtonStyle())
        self.toolButtonStyleChanged.connect(more.setToolButtonStyle)
        more.setFixedWidth(self.fontMetrics().horizontalAdvance("Components") + 20)
        more.setMenu(menu := QMenu(more))
        menu.addActions([self._actions[f"tool_{name}"] for name in _RARER_TOOLS])
        return more

    def _show_rarer_tool(self) -> None:
        name = self._tools.name if self._tools.name in _RARER_TOOLS else "more"
        self.more.setChecked(name != "more")
        self.more.setIcon(theme.icon(name))
        self.more.setText(name.capitalize())
