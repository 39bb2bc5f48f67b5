"""What is painted over the backdrop, anew for each frame."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QPainter,
)

from gedi.model.shapes import Box
from gedi.model.zone import CUTS
from gedi.ui import theme
from gedi.ui.canvas.cuts_layer import draw_cells
from gedi.ui.canvas.drawing import draw_outline, use_tag_font
from gedi.ui.canvas.legend_layer import draw_legend
from gedi.ui.canvas.order_layer import draw_order
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.canvas.zone_layer import ZoneLayer
from gedi.ui.session import Session
from gedi.ui.tools.tool import Tool

Overlay = Callable[[QPainter, Viewport], None]


class Foreground:
    def __init__(self, session: Session, view: Viewport) -> None:
        self.overlay: Overlay | None = None
        self.pointed_out: Box | None = None
        self._session, self._view = session, view
        self._order_wanted = False  # on this page
        session.order_wanted.connect(lambda: self._want_order(True))
        session.page_changed.connect(lambda: self._want_order(False))
        session.options.changed.connect(
            lambda name: self._want_order(self._order_wanted and name != "order")
        )
        for signal in (session.page_changed, session.edited):
            signal.connect(lambda: setattr(self, "pointed_out", None))

    def paint(
        self, painter: QPainter, layer: ZoneLayer, tool: Tool, typing: bool, sharp: bool
    ) -> None:
        """While the user is `typing` on the page, handles would only hide the letters. Until
        the view is `sharp` it is being zoomed, and each step would have to place the tags anew."""
        session, view, options, font = (
            self._session,
            self._view,
            self._session.options,
            painter.font(),
        )
        if session.pictures.loading:
            painter.setPen(theme.colour(theme.Role.PlaceholderText))
            painter.drawText(view.page_rect, Qt.AlignmentFlag.AlignCenter, "Loading…")
        use_tag_font(painter)
        layer.draw_over(painter, view, options["labels"] and sharp)
        if options["order"] or self._order_wanted or tool.shows_order:
            draw_order(painter, view, session)
        key = session.only_selected
        if key is not None and not tool.shows_cells and session.page[key].attributes.get(CUTS):
            draw_cells(painter, view, session.page[key])
        if self.pointed_out:
            draw_outline(
                painter, view, self.pointed_out.grown(4).outline, theme.CAUTION, 2, fill=30
            )
        if self.overlay:
            self.overlay(painter, view)
        if not typing:
            tool.paint(painter)
        if options["colour_by"]:
            painter.setFont(font)
            draw_legend(
                painter, options["colour_by"], session.colouring.scheme(session.page).legend
            )

    def _want_order(self, wanted: bool) -> None:
        self._order_wanted = wanted
