"""Puts the compare view into the window, and takes it out again. It only assembles the parts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap

from gedi.errors import counted
from gedi.eval.adoption import adopt
from gedi.eval.findings import Findings, Spot
from gedi.eval.outcomes import UNSCORED
from gedi.eval.partners import Partners
from gedi.eval.remarks import Kind
from gedi.eval.rules import Rules
from gedi.model.page import Page
from gedi.model.runs import Mask
from gedi.model.shapes import Box
from gedi.model.zone import Key
from gedi.ui.canvas.zone_layer import ZoneLayer
from gedi.ui.compare.bar import Controls, Legend
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.gallery import Gallery
from gedi.ui.compare.layer import RESULT, TRUTH, CompareLayer
from gedi.ui.compare.matrix import Matrix, cell_title
from gedi.ui.compare.pairs import PairsPanel
from gedi.ui.compare.ranking import Ranking
from gedi.ui.compare.rules_dialog import RulesDialog
from gedi.ui.compare.summary import Summary
from gedi.ui.compare.twin import Twin
from gedi.ui.compare.walker import Walker
from gedi.ui.compare.worst_pages import WorstPages

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_LOCKED = "The truth is locked. Switch Edit on to change it."
_FEW_CHANGES = 40  # zones, up to which only their places are drawn again


class CompareView(QObject):
    def __init__(
        self, window: MainWindow, partners: Partners, rules: Rules, from_worst: bool
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._canvas = window, window.session, window.canvas
        session, canvas = window.session, window.canvas
        self.comparison = comparison = Comparison(self, session, partners, rules)
        self.ranking = ranking = Ranking(comparison, session)
        self.walker = Walker(comparison, ranking, session, canvas)
        self.layers = [
            CompareLayer(session, comparison, sides) for sides in ((TRUTH, RESULT), (RESULT,))
        ]
        self.twin = Twin(session, canvas, self.layers[1])
        self.controls, self.legend = Controls(comparison, window.menus.actions), Legend(comparison)
        self.summary, self.pages = (
            Summary(comparison, ranking),
            WorstPages(ranking, session, canvas),
        )
        self.pairs, self.matrix = (
            PairsPanel(comparison, canvas),
            Matrix(comparison, ranking, canvas),
        )
        self.gallery: Gallery | None = None
        self._drawn: tuple[Findings | None, Spot | None] = None, None
        self._before = window.saveState(), session.read_only, session.lock_hint
        self._untouched = (session.index, session.page.index) if from_worst else None
        self._lay_out()
        self._connect()
        session.types.limit, session.lock_hint = self._pickable, _LOCKED
        session.select(())
        session.set_read_only(True)
        canvas.use_layer(self.layers[0])
        self.follow_options()
        session.said.emit(
            "J steps to the next error. U unlocks the truth, and then T adopts a result."
        )

    def follow_options(self) -> None:
        apart, tinted = self._window.option("side_by_side"), self._window.option("tint")
        if apart == self.twin.isHidden():
            QTimer.singleShot(0, self, self.walker.frame_spot)  # once the canvas has its new size
        self.twin.setVisible(apart)
        self._window.scrolled.share(apart)
        self.layers[0].sides = (TRUTH,) if apart else (TRUTH, RESULT)
        for layer in self.layers:
            layer.tinted = tinted
        self.legend.describe(apart, tinted)
        self._canvas.redraw()

    def adopt(self) -> None:
        session, page, spot = self._session, self.comparison.page, self.comparison.spot
        if not (page and spot):
            session.said.emit("Choose a result first: click it, or step to an error.")
            return
        standings = self.ranking.standings
        contest = standings.verdict.contest if standings else page.contest
        shared = np.isin(contest.result.types[contest.result.types >= 0], contest.truth.types).any()
        as_type = (
            None if shared and not self.comparison.rules.untyped else session.types.current.name
        )
        keys: list[Key] = []
        label = f"Adopt {counted(len(spot.result), 'result')}"
        if session.edit(
            label, lambda draft: keys.extend(adopt(draft, page, spot, session.types.all, as_type))
        ):
            session.select(keys)
            whole = len(keys) > 1 and page.truth.text(spot.truth[0])
            session.said.emit("Adopted." + " The first piece has all of the text." * bool(whole))

    def ask_rules(self) -> None:
        comparison = self.comparison
        results = comparison.result_zones.type_counts()
        types = {
            *self._session.page.type_counts(),
            *results,
            *(() if comparison.rules.untyped else comparison.numbers),
        }
        RulesDialog(self._window, comparison.rules, types, comparison.use_rules).open()

    def picture(self) -> QPixmap:
        """The page as it is shown, under its legend."""
        legend, page = self.legend.grab(), self._window.scrolled.grab()
        whole = QPixmap(page.width(), legend.height() + page.height())
        whole.setDevicePixelRatio(page.devicePixelRatio())
        with QPainter(whole) as painter:
            painter.drawPixmap(0, 0, legend)
            painter.drawPixmap(0, self.legend.height(), page)
        return whole

    def close(self) -> None:
        window, session = self._window, self._session
        for connection in self._connections:
            QObject.disconnect(connection)
        for part in (self.walker, self.pages):
            session.disconnect(part)
        self.ranking.close()
        self.comparison.close()
        self._close_gallery()
        layout, read_only, session.lock_hint = self._before
        session.types.limit = None
        session.set_read_only(read_only)
        session.types.look_changed.emit()
        self._canvas.use_layer(ZoneLayer(session))
        window.scrolled.share(False)
        window.banners.put("score", "")
        for title in self._panels:
            window.remove_dock(title)
        for widget in (self.controls, self.legend, self.twin):
            widget.hide()
            widget.deleteLater()
        window.restoreState(layout)
        self.deleteLater()

    def _lay_out(self) -> None:
        window = self._window
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        for dock in window.docks.values():
            dock.hide()
        self._panels = {
            "Score": (self.summary, left),
            "Worst Pages": (self.pages, left),
            "Pairs": (self.pairs, right),
            "Confusion": (self.matrix, right),
        }
        for title, (panel, side) in self._panels.items():
            window.add_dock(title, panel, side)
        for title in ("Types", "Attributes"):  # below ours, for while the truth is edited
            window.addDockWidget(right, window.docks[title])
        window.column.insertWidget(0, self.controls)
        window.column.insertWidget(1, self.legend)
        window.scrolled.put_beside(self.twin)
        QTimer.singleShot(0, self, self._share_width)

    def _share_width(self) -> None:
        window = self._window
        docks = [window.docks[title] for title in ("Worst Pages", "Pairs")]
        window.resizeDocks(
            docks, [235, min(420, window.width() * 27 // 100)], Qt.Orientation.Horizontal
        )
        self._share_height()

    def _share_height(self) -> None:
        shares = (
            {"Pairs": 45, "Confusion": 33}
            if self._session.read_only
            else {"Pairs": 40, "Types": 25, "Attributes": 18}
        )
        heights = [self._window.height() * share // 100 for share in shares.values()]
        self._window.resizeDocks(
            [self._window.docks[title] for title in shares], heights, Qt.Orientation.Vertical
        )

    def _connect(self) -> None:
        comparison, ranking, walker, canvas = (
            self.comparison,
            self.ranking,
            self.walker,
            self._canvas,
        )
        comparison.judged.connect(self._redraw)
        comparison.focus_changed.connect(self._redraw)
        comparison.scored.connect(self._report_page)
        comparison.controls_changed.connect(self._report_page)
        ranking.changed.connect(self.controls.refresh)
        ranking.completed.connect(self._go_to_worst)
        self.pages.chosen.connect(lambda row: walker.open(ranking.entry(row)))
        self.pairs.table.chosen.connect(walker.show)
        self.matrix.chosen.connect(self._show_gallery)
        self.twin.clicked.connect(lambda x, y: walker.pick(x, y, only_results=True))
        for signal in (comparison.failed, ranking.failed):
            signal.connect(self._window.troubles.warn)
        self._connections = [
            canvas.clicked.connect(walker.pick),
            canvas.escaped.connect(lambda: comparison.set_focus(None)),
            self._session.mode_changed.connect(self._follow_lock),
        ]

    def _pickable(self, page: Page) -> Mask | None:
        """The truth that is shown, and what the user has just drawn."""
        scored, findings = self.comparison.page, self.comparison.findings
        if not (scored and findings is not None):
            return None
        shown = np.zeros(page.unused_key, bool)
        outcomes = findings.shown[TRUTH][: len(shown)]
        shown[: len(outcomes)] = outcomes != UNSCORED
        for first, words in scored.truth.words.items():
            shown[words] = shown[first]
        shown[[*scored.truth.uncared, *self._session.selection]] = True
        shown[self.comparison.first_new_key :] = True
        return shown

    def _follow_lock(self) -> None:
        session, docks = self._session, self._window.docks
        docks["Confusion"].setVisible(session.read_only)
        for title in ("Types", "Attributes"):
            docks[title].setVisible(not session.read_only)
        self._share_height()
        if not session.read_only and (page := self.comparison.page):
            used = [page.truth.zones[key].type for key in page.truth.parts]
            if used and session.types.current.name not in used:  # or what is drawn might not count
                session.types.choose(max(set(used), key=used.count))
            self.walker.show(self.comparison.focus, move=False)
        self._canvas.redraw()

    def _redraw(self) -> None:
        """Only where an outcome has changed, if the same spot is in focus."""
        (before, spot), self._drawn = self._drawn, (self.comparison.findings, self.comparison.spot)
        after, new_spot = self._drawn
        if before is not None and after is not None and spot == new_spot:
            changed = list(_changes(before, after))
            if len(changed) <= _FEW_CHANGES:
                self._canvas.redraw_boxes(changed)
                return
        self._canvas.redraw()

    def _report_page(self) -> None:
        comparison, entry = self.comparison, self.comparison.entry
        remarks = entry.remarks[comparison.result] if entry else []
        told = (r for r in remarks if r.kind not in (Kind.STATED_SIZE, Kind.BEYOND, Kind.NO_IMAGE))
        text = " ".join(
            f"{r.kind.about(1)[2:].capitalize()}{': ' + r.detail.rstrip('.') if r.detail else ''}."
            for r in told
        )
        if not (entry or comparison.busy or self._session.fault):
            text = "This page has no truth, so it is not scored."
        self._window.banners.put("score", text)

    def _go_to_worst(self) -> None:
        session, start, self._untouched = self._session, self._untouched, None
        idle = self.comparison.focus is None and self._canvas.view.fitted and session.read_only
        if start == (session.index, session.page.index) and idle and self.ranking.order:
            self.walker.open(self.ranking.entry(0))

    def _show_gallery(self, truth: str | None, result: str | None) -> None:
        self.ranking.settle()
        numbers, standings = self.comparison.numbers, self.ranking.standings
        types = (None if name is None else numbers[name] for name in (truth, result))
        if examples := standings.examples(*types) if standings else []:
            self._close_gallery()
            self.gallery = Gallery(self._window, cell_title(truth, result), examples)
            self.gallery.chosen.connect(lambda row: self.walker.show_example(examples[row]))
            self.gallery.finished.connect(self._forget_gallery)
            self.gallery.show()

    def _close_gallery(self) -> None:
        if self.gallery:
            self.gallery.reject()

    def _forget_gallery(self) -> None:
        self.gallery = None


def _changes(before: Findings, after: Findings) -> Iterator[Box]:
    """The places of the zones that look different."""
    for side in (TRUTH, RESULT):
        old, new = before.verdict.contest.rosters[side], after.verdict.contest.rosters[side]
        common = min(len(old.marks), len(new.marks))
        differs = np.ones(max(len(old.marks), len(new.marks)), bool)
        differs[:common] = old.marks[:common] != new.marks[:common]
        differs[:common] |= before.shown[side][:common] != after.shown[side][:common]
        keys = np.flatnonzero(differs)[: _FEW_CHANGES + 1]
        for roster in (old, new):
            yield from (
                Box.between(*edges)
                for edges in roster.edges[keys[keys < len(roster.marks)]].tolist()
            )
