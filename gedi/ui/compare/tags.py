"""Names each mistake in a tag beside it, where that covers no ink; the one in focus in any case."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from gedi.eval.findings import Findings, Spot
from gedi.eval.outcomes import COLOURS, DETECTED, MATCHED
from gedi.eval.scored_page import ScoredPage
from gedi.imaging.pyramid import Pyramid
from gedi.model.shapes import Box
from gedi.ui.canvas.drawing import draw_tag
from gedi.ui.canvas.label_layer import is_blank, tag_places
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.compare.comparison import Comparison

_MOST = 30


def draw_tags(
    painter: QPainter,
    view: Viewport,
    pyramid: Pyramid | None,
    comparison: Comparison,
    sides: tuple[int, ...],
) -> None:
    scored, findings, focus = comparison.page, comparison.findings, comparison.focus
    assert scored and findings
    rows = findings.stops if len(findings.stops) <= _MOST else []
    placed, done, seen = list[QRect](), list[Spot](), QRectF(0, 0, *view.size.toTuple())
    for row in rows if focus is None else [focus, *rows]:
        spot = findings.spot(row)
        edges = [e for at in sides for e in scored.contest.rosters[at].edges[spot[at]].tolist()]
        if spot in done or not edges:
            continue
        done.append(spot)
        left, top, right, bottom = zip(*edges, strict=True)
        box = Box.between(min(left), min(top), max(right), max(bottom)).grown(3 / view.scale)
        if (rect := view.rect_of(box)).intersects(seen):
            text = _text(scored, findings, row, spot)
            above, below = tag_places(painter.fontMetrics(), view, box, text)
            beside = (-above.width() - 3, round(rect.width()) + 3)
            places = [above.translated(across, above.height()) for across in beside]
            # Above or below a line of text, a tag could as well be its neighbour's.
            if rect.height() > 2.4 * above.height() or row == focus:
                places[:0] = above, below
            whole = (place for place in places if seen.contains(QRectF(place)))
            apart = (place for place in whole if not any(map(place.intersects, placed)))
            free = (place for place in apart if is_blank(pyramid, view, place))
            if place := next(free, above if row == focus else None):
                placed.append(place)
                draw_tag(painter, QRectF(place), text, QColor(COLOURS[findings.outcome(row)]))


def _text(scored: ScoredPage, findings: Findings, row: int, spot: Spot) -> str:
    (truth, result), outcome, title = spot, findings.outcome(row), findings.title(row)
    if outcome == DETECTED:
        return f"{scored.truth.types[truth[0]]} as {scored.result.types[result[0]]}"
    if len(truth) + len(result) > 2:
        return title.partition(", ")[2].capitalize()
    return f"{title} at {findings.score(row)}" if truth and result and outcome != MATCHED else title
