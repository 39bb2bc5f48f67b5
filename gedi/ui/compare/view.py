"""Puts the compare view into the window, and takes it out again. It only assembles the parts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from gedi.eval.partners import Partners
from gedi.eval.remarks import Kind
from gedi.eval.rules import Rules
from gedi.ui import theme
from gedi.ui.canvas.zone_layer import ZoneLayer
from gedi.ui.compare.arrangement import Arrangement
from gedi.ui.compare.bar import Controls, Legend
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.corrector import Corrector
from gedi.ui.compare.gallery import Gallery
from gedi.ui.compare.layer import RESULT, TRUTH, CompareLayer, Redrawer
from gedi.ui.compare.matrix import Matrix
from gedi.ui.compare.pairs import PairsPanel
from gedi.ui.compare.ranking import Ranking
from gedi.ui.compare.rules_dialog import RulesDialog
from gedi.ui.compare.summary import Summary
from gedi.ui.compare.twin import Twin
from gedi.ui.compare.walker import Walker
from gedi.ui.compare.worst_pages import WorstPages

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_UNTOLD = Kind.STATED_SIZE, Kind.BEYOND, Kind.NO_IMAGE  # too common, or told by the editor
_HINT = "J steps to the next error. U unlocks the truth, and T adopts a result."
_NO_TRUTH = "This page had no truth, so it is not scored. Once it has, choose Score Again."


class CompareView(QObject):
    def __init__(
        self, window: MainWindow, partners: Partners, rules: Rules, from_worst: bool
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session, self._canvas = session, canvas = window.session, window.canvas
        self.comparison = comparison = Comparison(self, session, partners, rules)
        self.ranking = ranking = Ranking(comparison, session)
        self.walker = Walker(comparison, ranking, session, canvas, from_worst)
        self.corrector = Corrector(session, comparison, ranking)
        self.layers = [CompareLayer(session, comparison, s) for s in ((TRUTH, RESULT), (RESULT,))]
        self.twin = Twin(session, canvas, self.layers[1])
        self.controls = Controls(comparison, window.menus.actions)
        self.legend = Legend(comparison, self.controls.types)
        self.controls.refresh()
        self.summary = Summary(comparison, ranking)
        self.pages = WorstPages(ranking, session, canvas)
        self.pairs = PairsPanel(comparison, canvas)
        self.matrix = Matrix(comparison, ranking, canvas)
        self.gallery = Gallery(comparison, ranking, canvas, session.pictures)
        panels = {
            "Score": self.summary,
            "Worst Pages": self.pages,
            "Pairs": self.pairs,
            "Confusion": self.matrix,
        }
        above = self.controls, self.legend
        self._arrangement = Arrangement(window, panels, above, self.twin, self.gallery)
        self._was_read_only = session.read_only
        self._connect()
        session.types.limit, session.guard = self.corrector.pickable, self.corrector.guard
        session.select(())
        session.set_read_only(True)
        canvas.use_layer(self.layers[0])
        self.follow_options()
        session.hinted.emit(_HINT)

    def follow_options(self) -> None:
        apart, tinted = self._window.options["side_by_side"], self._window.options["tint"]
        if apart == self.twin.isHidden():
            self.twin.setVisible(apart)
            self._window.scrolled.share(apart)
            self.walker.frame_spot()
        self.layers[0].sides = (TRUTH,) if apart else (TRUTH, RESULT)
        for layer in self.layers:
            layer.tinted = tinted
        self.legend.describe(apart, tinted)
        self._canvas.redraw()

    def adopt(self) -> None:
        self.walker.once_scored(self.corrector.adopt)

    def ask_rules(self) -> None:
        comparison, scope = self.comparison, self.comparison.scope
        types = {*self._session.page.type_counts(), *comparison.result_zones.type_counts()}
        types.update(
            scope.types if scope else (), () if comparison.rules.untyped else comparison.numbers
        )
        RulesDialog(self._window, comparison.rules, types, comparison.use_rules).open()

    def picture(self) -> QPixmap:
        """The page as it is shown, under a caption and the legend."""
        comparison, entry = self.comparison, self.comparison.entry
        shown = self._canvas.geometry().united(
            self.twin.geometry() if self.twin.isVisible() else QRect()
        )
        legend, page = self.legend.grab(), self._window.scrolled.grab(shown)
        density, line = page.devicePixelRatio(), self.legend.fontMetrics().height() + 8
        whole = QPixmap(page.width(), round(line * density) + legend.height() + page.height())
        whole.setDevicePixelRatio(density)
        whole.fill(theme.colour(theme.Role.Window))
        result = comparison.partners.paths[1 + comparison.result].name
        caption = (
            f"{entry.name if entry else ''} against {result}, at {comparison.rules.threshold:g}"
        )
        with QPainter(whole) as painter:
            painter.setPen(theme.colour(theme.Role.WindowText))
            painter.drawText(8, 0, shown.width(), line, Qt.AlignmentFlag.AlignVCenter, caption)
            painter.drawPixmap(0, line, legend)
            painter.drawPixmap(0, line + self.legend.height(), page)
        return whole

    def close(self) -> None:
        session = self._session
        for connection in self._connections:
            QObject.disconnect(connection)
        for watcher in (self.walker, self.pages, self.comparison):
            session.disconnect(watcher)
        for part in (self.ranking, self.comparison, self.gallery.crops.thumbnails):
            part.close()
        session.types.limit = session.guard = None
        session.set_read_only(self._was_read_only)
        session.types.look_changed.emit()
        self._canvas.use_layer(ZoneLayer(session))
        self._window.banners.put("score", "")
        session.hinted.emit("")
        self._arrangement.undo()
        self.deleteLater()

    def _connect(self) -> None:
        comparison, ranking, walker = self.comparison, self.ranking, self.walker
        Redrawer(comparison, self._canvas)
        comparison.scored.connect(self._report_page)
        comparison.scored.connect(self._follow_rules)
        comparison.controls_changed.connect(self._report_page)
        comparison.controls_changed.connect(self.corrector.deselect_hidden)
        ranking.changed.connect(self.controls.refresh)
        self.pages.chosen.connect(lambda row: walker.open(ranking.entry(row)))
        self.pairs.table.chosen.connect(walker.show)
        self.matrix.chosen.connect(self.gallery.show_cell)
        self.gallery.chosen.connect(
            lambda row: walker.show_example(self.gallery.crops.examples[row])
        )
        self.twin.clicked.connect(lambda x, y: walker.pick(x, y, only_results=True))
        for signal in (comparison.failed, ranking.failed):
            signal.connect(self._window.troubles.warn)
        self._connections = [
            self._canvas.clicked.connect(walker.pick),
            self._canvas.escaped.connect(lambda: comparison.set_focus(None)),
            self._session.mode_changed.connect(self._follow_lock),
        ]

    def _follow_lock(self) -> None:
        self._arrangement.follow_mode()
        self._session.hinted.emit(_HINT * self._session.read_only)
        if not self._session.read_only:
            self.corrector.choose_a_scored_type()
            self.walker.show(self.comparison.focus, move=False)
        self._canvas.redraw()

    def _follow_rules(self) -> None:
        if self._arrangement.typed == self.comparison.rules.untyped:
            self._arrangement.typed = not self.comparison.rules.untyped
            self._arrangement.follow_mode()

    def _report_page(self) -> None:
        comparison, entry = self.comparison, self.comparison.entry
        remarks = entry.remarks[comparison.result] if entry else []
        text = " ".join(remark.sentence for remark in remarks if remark.kind not in _UNTOLD)
        unscored = not (entry or comparison.busy or self._session.fault)
        self._window.banners.put("score", _NO_TRUTH if unscored else text)
