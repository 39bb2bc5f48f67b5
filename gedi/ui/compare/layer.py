"""Draws outcomes on the page: the truth solid, results dashed, and their ink tinted."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gedi.eval.coverage import coverage
from gedi.eval.findings import Findings, Spot
from gedi.eval.outcomes import (
    COLOURS,
    DETECTED,
    FALSE,
    IGNORED,
    INK_COLOURS,
    MATCHED,
    MISSED,
    UNSCORED,
)
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import Side
from gedi.model.page import Keys, Page, touching
from gedi.model.shapes import Box
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.canvas.drawing import draw_outline, draw_segments, fill_boxes, zone_segments
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.canvas.zone_layer import Look, ZoneLayer, draw_zones
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.tags import draw_tags
from gedi.ui.session import Session
from gedi.ui.theme import faded

TRUTH, RESULT = range(2)
_MOST_TINTED = 1200  # zones in view
_MOST_BOLD = 100  # slanted sides; a wider pen is ten times as slow
_MOST_DASHED = 300  # zones on the page
_MOST_IN_FOCUS = 30
_FEW_CHANGES = 40  # places, up to which only they are drawn again
_SELECTED = QColor("#1f2328")  # any hue would pass for an outcome
_PAPER = 2  # of 63: a glow, so that the zones' extent shows too
# By a pixel's place in `coverage`, times 64, plus how much of it is ink.
_TINTS = [0] * 64 + [
    faded(c, 4 * max(_PAPER, n) + 3).rgba() for c in INK_COLOURS for n in range(64)
]


class CompareLayer(ZoneLayer):
    def __init__(self, session: Session, comparison: Comparison, sides: tuple[int, ...]) -> None:
        super().__init__(session)
        self.sides = sides
        self.tinted = True
        self._comparison = comparison

    def draw(self, painter: QPainter, view: Viewport, part: Box, look: Look) -> None:
        session, comparison = self._session, self._comparison
        scored, findings = comparison.page, comparison.findings
        if not (scored and findings is not None):
            if TRUTH in self.sides and not comparison.busy:
                super().draw(painter, view, part, look)
            return
        pages = session.page, comparison.result_zones
        near = [
            touching(roster.edges, part.grown(4 / view.scale)) for roster in scored.contest.rosters
        ]
        shown = [
            keys[outcomes[keys] != UNSCORED]
            for keys, outcomes in zip(near, findings.shown, strict=True)
        ]
        if self.tinted:
            self._tint(painter, view, scored, part, shown)
        if TRUTH in self.sides:
            own = np.zeros(session.page.unused_key, bool)  # as the editor draws them
            own[comparison.first_new_key :] = True
            own[_with_words(scored.truth, np.flatnonzero(scored.contest.truth.types >= 0))] = False
            draw_zones(painter, view, session, part, look, own)
            if session.editable and (len(session.selection) > 1 or not comparison.spot):
                selected = np.array(list(session.selection), np.intp)
                fill_boxes(
                    painter, view, session.page.rows["edges"][selected], faded(_SELECTED, 45)
                )
                _outlines(painter, view, session.page, selected, _SELECTED, 3, False)
            uncared = np.array(list(scored.truth.uncared), np.intp)
            _outlines(
                painter, view, session.page, uncared, QColor(COLOURS[IGNORED]), look.width, False
            )
        edges = scored.contest.truth.edges[scored.contest.truth.types >= 0][:500]
        small = len(edges) and np.median(edges[:, 3] - edges[:, 1]) * view.zoom < 20
        for outcome in (IGNORED, MATCHED, DETECTED, FALSE, MISSED):
            calm = outcome in (IGNORED, MATCHED)
            width = min(look.width, 1) if calm or small else look.width and 1.6
            colour = faded(COLOURS[outcome], look.alpha if calm else 255)
            for at in self.sides:
                keys = shown[at][findings.shown[at][shown[at]] == outcome]
                keys = _with_words((scored.truth, scored.result)[at], keys)
                dashed = at == RESULT and len(scored.result.parts) <= _MOST_DASHED
                _outlines(painter, view, pages[at], keys, colour, width, dashed)

    def draw_over(self, painter: QPainter, view: Viewport, labels: bool) -> None:
        comparison = self._comparison
        scored, findings = comparison.page, comparison.findings
        if not (scored and findings):
            return
        sides = (scored.truth, findings.verdict.truth), (scored.result, findings.verdict.result)
        for at in self.sides if (spot := comparison.spot) else ():
            side, outcomes = sides[at]
            for key in spot[at][:_MOST_IN_FOCUS] if spot else ():
                for shape in side.parts[key]:
                    draw_outline(painter, view, shape.outline, faded(COLOURS[outcomes[key]], 70), 7)
        if labels:
            draw_tags(painter, view, self._session.pictures.pyramid, comparison, self.sides)

    def _tint(
        self, painter: QPainter, view: Viewport, scored: ScoredPage, part: Box, shown: list[Keys]
    ) -> None:
        """With a spot in focus only that is tinted, so that its score can be seen."""
        keys = self._comparison.spot or [side.tolist() for side in shown]
        # By the zoom alone, or patches drawn at different times would not agree.
        in_view = min(1, view.visible.area / max(1, view.page_size[0] * view.page_size[1]))
        if not self._comparison.spot and in_view * len(scored.truth.parts) > _MOST_TINTED:
            return
        ink = self._comparison.ink
        level = ink.level_for(view.zoom) if ink else max(0, int(-math.log2(view.zoom)))
        step, (width, height) = 2**level, view.page_size
        left, top, right, bottom = (max(0, edge >> level) for edge in part.grown(2 * step).window)
        right, bottom = min(right, width >> level), min(bottom, height >> level)
        if right <= left or bottom <= top or not any(keys):
            return
        ours, theirs = (
            [shape for key in side_keys for shape in side.parts[key]]
            for side, side_keys in zip((scored.truth, scored.result), keys, strict=True)
        )
        codes = coverage(ours, theirs, (left * step, top * step, right * step, bottom * step), step)
        codes *= 64
        codes += ink.levels[level][top:bottom, left:right] >> 2 if ink else 14
        rows, columns = codes.shape
        image = QImage(codes.data, columns, rows, columns, QImage.Format.Format_Indexed8)
        image.setColorTable(_TINTS)
        painter.save()
        painter.setTransform(view.transform, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, view.zoom < 2)
        target = QRectF(left * step, top * step, columns * step, rows * step)
        painter.drawImage(target, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        painter.restore()


class Redrawer(QObject):
    """Draws again only where an outcome has changed, while the same spot is in focus."""

    def __init__(self, comparison: Comparison, canvas: Canvas) -> None:
        super().__init__(comparison)
        self._comparison, self._canvas = comparison, canvas
        self._drawn: tuple[Findings | None, Spot | None] = None, None
        comparison.judged.connect(self._redraw)
        comparison.focus_changed.connect(self._redraw)

    def _redraw(self) -> None:
        before, old_spot = self._drawn
        after, spot = self._drawn = self._comparison.findings, self._comparison.spot
        if before is not None and after is not None and spot == old_spot:
            changed = list(_changes(before, after))
            if len(changed) <= _FEW_CHANGES:
                self._canvas.redraw_boxes(changed)
                return
        self._canvas.redraw()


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
            for edges in roster.edges[keys[keys < len(roster.marks)]].tolist():
                yield Box.between(*edges)


def _with_words(side: Side, keys: Keys) -> Keys:
    if not side.words:
        return keys
    return np.array([word for key in keys.tolist() for word in side.words.get(key, [key])], np.intp)


def _outlines(
    painter: QPainter,
    view: Viewport,
    page: Page,
    keys: Keys,
    colour: QColor,
    width: float,
    dashed: bool,
) -> None:
    outlines = [page[key].shape.outline for key in keys.tolist()] if dashed else []
    if dashed and (corners := sum(map(len, outlines))) < 8000:
        width = width if corners < _MOST_BOLD else min(width, 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, width, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for outline in outlines:
            painter.drawPolygon(
                QPolygonF([QPointF(*p) for p in view.points_on_widget(outline).tolist()])
            )
    else:
        upright, others = zone_segments(page, keys, view.zoom)
        draw_segments(painter, view, upright, colour, width, smooth=False)
        draw_segments(
            painter, view, others, colour, width if len(others) < _MOST_BOLD else min(width, 1)
        )
