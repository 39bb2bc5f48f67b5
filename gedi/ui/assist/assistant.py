"""The window's way in to the detectors. Their panel is imported only when it is first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gedi.errors import GediError
from gedi.model.shapes import Box
from gedi.ui.docks import LEFT
from gedi.ui.keys import as_shown

if TYPE_CHECKING:
    from gedi.ui.assist.desk import Desk
    from gedi.ui.assist.panel import AssistPanel
    from gedi.ui.window import MainWindow

_TITLE = "Assist"
_DETECTOR = "detector"  # the attribute, which spares the import of all that knows it


class Assistant(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.panel: AssistPanel | None = None
        self._window = window
        window.session.area_chosen.connect(self._run_in)
        window.session.edited.connect(self._follow_edit)

    @property
    def desk(self) -> Desk:
        """Shows the panel."""
        return self.show().desk

    @property
    def is_shown(self) -> bool:
        return self._window.docks.is_shown(_TITLE)

    @property
    def busy(self) -> bool:
        return bool(self.panel and self.panel.desk.busy)

    @property
    def offering(self) -> bool:
        return bool(self.panel and self.panel.desk.review.steps)

    @property
    def has_rejected(self) -> bool:
        return bool(self.panel and (offer := self.panel.desk.review.offer) and offer.rejected.any())

    @property
    def suggested(self) -> str:
        """The type, for the zone that was just drawn."""
        return self.panel.desk.suggester.type if self.panel else ""

    @property
    def has_model(self) -> bool:
        return bool(self.panel and self.panel.desk.teacher.has_model)

    @property
    def can_undo(self) -> bool:
        """Whether Undo means a rejection."""
        return bool(self.panel and self.panel.desk.review.can_undo_rejection)

    def show(self) -> AssistPanel:
        self.panel = self.panel or self._make_panel()
        self._window.docks[_TITLE].show()
        self.panel.desk.set_active(True)
        return self.panel

    def hide(self) -> None:
        if self.panel:
            self._window.docks[_TITLE].hide()

    def toggle(self) -> None:
        self.hide() if self.is_shown else self.show()
        self._window.canvas.setFocus()

    def close(self) -> None:
        if self.panel:
            self.panel.desk.close()

    def _make_panel(self) -> AssistPanel:
        from gedi.ui.assist.desk import Desk
        from gedi.ui.assist.panel import AssistPanel

        window, desk = self._window, Desk(self._window)
        panel = AssistPanel(window, desk)
        window.docks.add(_TITLE, panel, LEFT, headed=False)
        dock = window.docks[_TITLE]
        dock.show()
        panel.take_room()
        dock.toggleViewAction().toggled.connect(desk.set_active)
        desk.changed.connect(window.menus.refresh)
        desk.teacher.improved.connect(window.menus.refresh)
        desk.suggester.changed.connect(self._tell_suggestion)
        return panel

    def _follow_edit(self) -> None:
        """The open panel does this for itself."""
        session = self._window.session
        if self.is_shown or not session.last_change.label.startswith("Delete"):
            return
        zones = (entry.before or entry.after for entry in session.last_change.zones)
        if any(zone and _DETECTOR in zone.attributes for zone in zones):
            from gedi.ui.assist.choices import Choices
            from gedi.ui.assist.rejecting import follow_unseen_deletion

            try:
                follow_unseen_deletion(session, Choices(self._window.settings, session).types)
            except GediError as error:
                session.refused.emit(str(error))

    def _tell_suggestion(self) -> None:
        assert self.panel
        suggester, action = self.panel.desk.suggester, self._window.menus.actions["take_suggestion"]
        how = as_shown(action.shortcut()) or action.text()
        text = f"This looks like {suggester.type} ({suggester.chance:.0%}). {how} makes it that."
        self._window.session.hinted.emit(text if suggester.type else "")

    def _run_in(self, area: Box) -> None:
        self._window.canvas.tools.choose("select")
        self.desk.run(area=area)
