"""The editor's window. It only assembles the parts."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QChildEvent, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
)
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QInputDialog,
    QMainWindow,
    QVBoxLayout,
    QWidget,
)

from gedi.model.types import TypeSet
from gedi.model.zone import TEXT
from gedi.storage.document_file import login_name
from gedi.ui import actions, theme
from gedi.ui.actions.keymap import Keymap
from gedi.ui.actions.menus import Menus
from gedi.ui.actions.tool_bar import ToolBar
from gedi.ui.assist.assistant import Assistant
from gedi.ui.banners import Banners
from gedi.ui.browse.browser import Browser
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.canvas.scrollers import ScrolledCanvas
from gedi.ui.compare.comparer import Comparer
from gedi.ui.docks import LEFT, RIGHT, Docks
from gedi.ui.exporter import Exporter
from gedi.ui.opener import Opener
from gedi.ui.options import Options
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.attributes import AttributePanel
from gedi.ui.panels.display import DisplayBar
from gedi.ui.panels.pages import PagesPanel
from gedi.ui.panels.types import TypePalette
from gedi.ui.panels.zones import ZoneTable
from gedi.ui.review.reviewer import Reviewer
from gedi.ui.scripts.scripter import Scripter
from gedi.ui.session import Session
from gedi.ui.settings import Settings
from gedi.ui.similar.likener import Likener
from gedi.ui.status_bar import StatusBar
from gedi.ui.transcribe.transcriber import Transcriber
from gedi.ui.troubles import Troubles


class MainWindow(QMainWindow):
    def __init__(self, user: str | None = None) -> None:
        super().__init__()
        self.settings = Settings()
        self.options = Options(self.settings)
        theme.apply(self.options["theme"])
        user = user or str(self.settings.get("user") or login_name())
        self.session = session = Session(self, user, self.options)
        self.index = PageIndex(session)
        self.canvas = canvas = Canvas(session)
        self.banners = Banners()
        self.troubles = Troubles(self, session, self.banners)
        self.opener = Opener(self, session, self.settings, self.troubles)
        announce = partial(self.banners.float_over, canvas, "origin")
        self.exporter = Exporter(self, session, self.troubles, announce)
        self.pages = PagesPanel(session, self.index, canvas)
        self.palette_of_types = TypePalette(session, canvas)
        self.zones = ZoneTable(session, canvas)
        self.attributes = AttributePanel(session, canvas)
        self.status = StatusBar(session, canvas, self.index)
        self.comparer = Comparer(self)
        self.scripter = Scripter(self)
        self.transcriber = Transcriber(self)
        self.reviewer = Reviewer(self)
        self.assistant = Assistant(self)
        self.browser = Browser(self)
        self.likener = Likener(self)
        self.display: DisplayBar | None = None
        self._recent_commands: list[str] = []
        self.menus = Menus(
            self, canvas, actions.table(self), Keymap(self.settings), session.work.finish
        )
        self.tool_bar = ToolBar(self.menus.actions, canvas.tools)
        self.docks = Docks(self, self.menus.menu("View/Panels"))
        self.scripter.list_bound()
        self._lay_out()
        self._connect()
        self._apply_theme()

    def find_page(self) -> None:
        self.docks.show("Pages")
        self.pages.finder.setFocus()
        self.pages.finder.selectAll()

    def edit_types(self, name: str | None = None) -> None:
        from gedi.ui.dialogs.types import TypesDialog

        self.session.typing_ends.emit()
        types = self.session.types
        folder = self.session.config.path.parent if self.session.config else Path()
        TypesDialog(self, types.all, name or types.current.name, folder, self._store_types).open()

    def show_keys(self) -> None:
        from gedi.ui.dialogs.keys import KeysDialog

        KeysDialog(self, self.menus).open()

    def show_palette(self) -> None:
        from gedi.ui.dialogs.palette import Palette, commands_of

        self.session.typing_ends.emit()
        Palette(self, commands_of(self), self._recent_commands)

    def show_information(self) -> None:
        from gedi.ui.dialogs.information import InformationDialog

        InformationDialog(self, self.session).open()

    def toggle_display(self) -> None:
        if self.display:
            self.display.setVisible(self.display.isHidden())
        else:
            self.display = DisplayBar(self.session)
            self.column.insertWidget(1, self.display)

    def edit_attributes(self, first: str = TEXT) -> None:
        self.docks.show("Attributes")
        self.attributes.start_typing(first)

    def ask_user(self) -> None:
        saver = self.session.saver
        name, _ = QInputDialog.getText(
            self, "Your Name", "The name recorded in the files that you edit:", text=saver.user
        )
        if name.strip():
            self.session.save()  # what was edited so far is the former user's
            saver.user = name.strip()
            self.settings.set("user", saver.user)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys arrive here if they are no usable hotkey to Qt, and no text field wants them."""
        browsing = self.browser.view and self.browser.view.tiles.hasFocus()
        command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if (command or self.canvas.hasFocus() or browsing) and (
            action := self.menus.action_on(event)
        ):
            action.trigger() if action.isEnabled() else self._excuse(action)
        else:
            super().keyPressEvent(event)

    def childEvent(self, event: QChildEvent) -> None:
        """Qt's own icons for OK and Close are dated, and vanish in the dark."""
        if event.polished() and isinstance(dialog := event.child(), QDialog):
            for box in dialog.findChildren(QDialogButtonBox):
                for button in box.buttons():
                    button.setIcon(QIcon())
        super().childEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_dropped(
            [Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.troubles.may_close())
        if event.isAccepted():
            self.comparer.leave()
            layout = [
                bytes(part.toHex().data()).decode()
                for part in (self.saveGeometry(), self.saveState())
            ]
            self.settings.set("layout", layout)
            self.shut_down()

    def shut_down(self) -> None:
        self.session.work.finish()
        for part in (
            self.browser,
            self.assistant,
            self.likener,
            self.reviewer,
            self.scripter,
            self.pages.search,
            self.comparer,
            self.exporter,
            self.session,
            self.index,
            self.pages.list.thumbnails,
            self.settings,
        ):
            part.close()

    def _lay_out(self) -> None:
        self.column = column = QVBoxLayout(centre := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banners)
        self.scrolled = ScrolledCanvas(self.canvas)
        column.addWidget(self.scrolled, 1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.addToolBar(self.tool_bar)
        self.docks.add("Pages", self.pages, LEFT)
        self.docks.add("Zones", self.zones, LEFT)
        self.docks.add("Types", self.palette_of_types, RIGHT)
        self.docks.add("Attributes", self.attributes, RIGHT)
        self.docks.place_zones(apart=False)
        room = self.screen().availableSize()
        self.resize(min(1500, room.width() - 40), min(980, room.height() - 60))
        if layout := self.settings.get("layout"):
            self.restoreGeometry(QByteArray.fromHex(layout[0].encode()))
            self.restoreState(QByteArray.fromHex(layout[1].encode()))
            self.docks.head_lists()
        self.canvas.setFocus()

    def _connect(self) -> None:
        session, types = self.session, self.palette_of_types
        for signal in (session.page_changed, session.edited, session.selection_changed):
            signal.connect(self.menus.refresh)
        session.mode_changed.connect(self.menus.refresh)
        session.page_changed.connect(self._show_title)
        self.canvas.painted.connect(self.index.note_activity)
        self.canvas.typing_wanted.connect(self.transcriber.start_typing)
        types.editing_wanted.connect(self.edit_types)
        types.hotkey_chosen.connect(self._set_hotkey)
        self.options.changed.connect(self._follow_option)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _excuse(self, action: QAction) -> None:
        """Or a quick worker would take the key's work for done."""
        if name := next(row.name for row in self.menus.rows if row.id == action.objectName()):
            why = " The editor is read-only." * self.session.read_only
            self.session.said.emit(f"“{name}” is not available now.{why}")

    def _follow_option(self, name: str) -> None:
        if name == "theme":
            self._apply_theme()
        if self.comparer.view:
            self.comparer.view.follow_options()
        self.menus.refresh()

    def _apply_theme(self) -> None:
        theme.apply(self.options["theme"])
        self.tool_bar.load_icons()
        self.menus.refresh()

    def _set_hotkey(self, name: str, hotkey: str) -> None:
        self._store_types(self.session.types.with_hotkey(name, hotkey))

    def _store_types(self, types: TypeSet) -> None:
        with self.troubles.reported():
            self.session.store_types(types)

    def _show_title(self) -> None:
        if collection := self.session.collection:
            name = collection.names[self.session.index]
            self.setWindowTitle(f"{name} – {collection.folder.name} – GEDI")
