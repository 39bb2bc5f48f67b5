"""Drawing from arrays, without making a Python object for each thing drawn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import shiboken6
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gedi.imaging.decode import Picture
from gedi.model.page import Keys, Page
from gedi.model.runs import Runs, Window, painted
from gedi.model.shapes import Box, Points
from gedi.ui.canvas.viewport import MAX_ZOOM, Viewport
from gedi.ui.theme import faded

Segments = NDArray[np.float64]  # rows of (x0, y0, x1, y1)

TAG_HEIGHT = 15
_INTRICATE = 500  # vertices
_BOX_SIDES = [0, 1, 2, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 3, 0, 1]  # from (left, top, right, bottom)


def segments_of(outlines: Sequence[Points]) -> Segments:
    if not outlines:
        return np.empty((0, 4))
    points = np.concatenate(outlines)
    ends = np.cumsum([len(outline) for outline in outlines])
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = np.concatenate([[0], ends[:-1]])
    return np.hstack([points, points.take(following, axis=0)])


def segments_along(points: Points) -> Segments:
    """Of an open line."""
    return np.hstack([points[:-1], points[1:]])


def zone_segments(page: Page, keys: Keys, zoom: float = MAX_ZOOM) -> tuple[Segments, Segments]:
    """The sides of the upright boxes among some zones, and those of the other shapes."""
    boxed = page.rows["upright"][keys]
    upright = page.rows["edges"][keys[boxed]].take(_BOX_SIDES, axis=1).reshape(-1, 4)
    outlines = [page[key].shape.outline for key in keys[~boxed].tolist()]
    return upright, segments_of([_thinned(o, zoom) if len(o) > _INTRICATE else o for o in outlines])


def _thinned(outline: Points, zoom: float) -> Points:
    """Without the vertices that fall on the same pixel of the screen as the one before."""
    pixels = (outline * zoom).astype(np.int32, order="C").view(np.int64).ravel()
    return outline.compress(np.append(True, pixels[1:] != pixels[:-1]), axis=0)


def draw_segments(
    painter: QPainter,
    view: Viewport,
    segments: Segments,
    colour: QColor,
    width: float = 1,
    *,
    smooth: bool = True,
    dashes: Sequence[float] = (),
) -> None:
    """Lines given in page coordinates. A width of 0 is one device pixel, by far the fastest."""
    if not len(segments):
        return
    pen = QPen(colour, width * view.density if smooth else round(width * view.density))
    pen.setCosmetic(True)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if smooth else Qt.PenCapStyle.SquareCap)
    if dashes:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([length * view.density / max(1, pen.widthF()) for length in dashes])
    painter.save()
    painter.setTransform(view.transform, combine=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.setPen(pen)
    # A QLineF is four doubles, so the array is already what Qt wants.
    lines = np.ascontiguousarray(segments, np.float64)
    first: Any = shiboken6.wrapInstance(lines.ctypes.data, QLineF)
    painter.drawLines(first, len(lines))
    painter.restore()


def fill_boxes(
    painter: QPainter, view: Viewport, edges: NDArray[np.float64], colour: QColor
) -> None:
    """Boxes given as rows of (left, top, right, bottom), on the page."""
    if len(edges):
        rects = np.hstack([edges[:, :2], edges[:, 2:] - edges[:, :2]])  # as QRectF has them
        first: Any = shiboken6.wrapInstance(rects.ctypes.data, QRectF)
        with _filling(painter, view, colour):
            painter.drawRects(first, len(rects))


def fill_outlines(
    painter: QPainter, view: Viewport, outlines: Sequence[Points], colour: QColor
) -> None:
    polygon = QPolygonF()
    memory: Any = shiboken6.VoidPtr
    with _filling(painter, view, colour):
        for outline in outlines:
            polygon.resize(len(outline))
            points = memory(polygon.data(), 16 * len(outline), True)  # two doubles each
            np.frombuffer(points, np.float64)[:] = outline.ravel()
            painter.drawPolygon(polygon)


@contextmanager
def _filling(painter: QPainter, view: Viewport, colour: QColor) -> Iterator[None]:
    painter.save()
    painter.setTransform(view.transform, combine=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    yield
    painter.restore()


def draw_outline(
    painter: QPainter, view: Viewport, outline: Points, colour: QColor, width: float, fill: int = 0
) -> None:
    if len(outline) > _INTRICATE:  # wide pens and fills take more than a frame for these
        outline, width, fill = _thinned(outline, view.zoom), 0, 0
    if fill:
        fill_outlines(painter, view, [outline], faded(colour, fill))
    segments = segments_of([outline])
    upright = ((segments[:, :2] == segments[:, 2:]).any(axis=1)).all()
    draw_segments(painter, view, segments, colour, width, smooth=not upright)


def image_of(pixels: Picture) -> QImage:
    """The pixels as an image that Qt draws fast."""
    kind = QImage.Format.Format_Grayscale8 if pixels.ndim == 2 else QImage.Format.Format_RGB888
    pixels = np.ascontiguousarray(pixels)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def tint(
    painter: QPainter, view: Viewport, runs: Runs, colour: QColor, within: Box, glow: int = 45
) -> None:
    tint_all(painter, view, [runs], [colour], within, glow)


def tint_all(
    painter: QPainter,
    view: Viewport,
    regions: Sequence[Runs],
    colours: Sequence[QColor],
    within: Box,
    glow: int,
) -> None:
    """Colour the ink of regions. Paper inside them gets only a glow, so the strokes stay crisp."""
    if not regions:
        return
    step = max(1, int(1 / view.zoom))
    lefts, tops, rights, bottoms = zip(*(runs.window for runs in regions), strict=True)
    # With a margin, so that an edge is smoothed alike whichever other regions are drawn.
    around = Box.between(min(lefts), min(tops), max(rights), max(bottoms)).grown(2 * step)
    left, top, right, bottom = _overlap(around.window, within.grown(2 * step).window)
    if right <= left or bottom <= top:
        return
    left, top = left - left % step, top - top % step
    shades = np.array([colour.rgba() for colour in colours], np.uint32)
    cells = painted(regions, shades, (left, top, right, bottom), step)
    height, width = cells.shape
    image = QImage(cells.data, width, height, QImage.Format.Format_ARGB32)
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    target = QRectF(left, top, width * step, height * step)
    painter.save()
    painter.setTransform(view.transform, combine=True)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, view.zoom < 2)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Lighten)
    painter.drawImage(target, image)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    painter.setOpacity(glow / 255)
    painter.drawImage(target, image)
    painter.restore()


def use_tag_font(painter: QPainter) -> None:
    font = painter.font()
    font.setPixelSize(10)
    font.setBold(True)
    painter.setFont(font)


def draw_tag(painter: QPainter, rect: QRectF, text: str, colour: QColor, radius: float = 2) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)
    light = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.62
    painter.setPen(Qt.GlobalColor.black if light else Qt.GlobalColor.white)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


def _overlap(a: Window, b: Window) -> Window:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
