"""Draws the open proposals: dashed, in the colours of the types that they would get."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi.assist.found import READING
from gedi.assist.offer import Offer
from gedi.assist.proposals import PAGE, RETYPES
from gedi.model.notation import baseline_of
from gedi.model.page import Keys, touching
from gedi.model.shapes import Box, Pixels
from gedi.model.zone import TEXT
from gedi.ui import theme
from gedi.ui.assist.review import Review
from gedi.ui.assist.stepper import Stepper
from gedi.ui.canvas.drawing import (
    TAG_HEIGHT,
    draw_outline,
    draw_segments,
    draw_tag,
    segments_along,
    segments_of,
    tint,
    use_tag_font,
)
from gedi.ui.canvas.label_layer import is_blank, tag_width
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session

_DASH, _GAP = 5, 4  # screen pixels
_LARGE = 22  # from which an outermost proposal is bold. Round less, that would hide the letters.
_FEW = 120  # proposals in view, up to which they have tags
_MOST_TINTED = 400

_Tag = tuple[int, str, QRectF]  # of a proposal


class ProposalLayer:
    def __init__(self, session: Session, review: Review, stepper: Stepper, offer: Offer) -> None:
        self.offer = offer
        self._session, self._review, self._stepper = session, review, stepper
        outlines = [proposal.shape.outline for proposal in offer.proposals]
        self._segments = segments = segments_of(outlines)
        self._owners = np.repeat(np.arange(len(outlines)), list(map(len, outlines)))
        self._lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
        self._middles = self._lengths.cumsum() - self._lengths / 2  # along the outlines
        names = [offer.type_of(number) for number in range(len(offer))]
        self._kinds = np.unique(names, return_inverse=True)[1]
        self._inked = np.array([isinstance(p.shape, Pixels) for p in offer.proposals])
        self._tagged: object = None
        self._tags: list[_Tag] = []

    def draw(self, painter: QPainter, view: Viewport, part: Box) -> None:
        offer, review = self.offer, self._review
        seen, bold = np.zeros((2, len(offer)), bool)
        seen[touching(offer.edges, part.grown(3 / view.scale))] = True
        seen &= review.open
        bold[review.steps] = True
        bold &= (offer.edges[:, 2:] - offer.edges[:, :2]).min(axis=1) * view.scale >= _LARGE
        if np.count_nonzero(review.open & self._inked) <= _MOST_TINTED:
            for number in np.flatnonzero(seen & self._inked).tolist():
                shape = offer.proposals[number].shape
                assert isinstance(shape, Pixels)
                tint(painter, view, shape.runs, theme.faded(self._colour(number), 170), part, 20)
        for kind in np.unique(self._kinds[seen]).tolist():
            for width, chosen in ((0, ~bold), (2, bold)):
                if (numbers := seen & chosen & (self._kinds == kind)).any():
                    lines = np.flatnonzero(numbers[self._owners])
                    self._dash(painter, view, lines, self._colour(int(numbers.argmax())), width)

    def draw_over(self, painter: QPainter, view: Viewport) -> None:
        use_tag_font(painter)
        taken = []
        if (current := self._stepper.current) is not None:
            taken.append(self._draw_current(painter, view, current))
        session, steps = self._session, self._review.steps
        state = view.state, view.size, session.options["labels"], session.pictures.loading, steps
        if state != self._tagged:  # their places take a while to find, and a hover changes none
            self._tagged, self._tags = state, list(self._placed_tags(painter, view))
        for number, text, place in self._tags:
            if number != current and not any(map(place.intersects, taken)):
                draw_tag(painter, place, text, theme.faded(self._colour(number), 215))
                taken.append(place)

    def _dash(
        self, painter: QPainter, view: Viewport, lines: Keys, colour: QColor, width: int
    ) -> None:
        """Qt begins its dashes anew on each side, so of short sides we leave some out instead."""
        long = self._lengths[lines] * view.scale > _DASH
        short = lines[~long]
        short = short[self._middles[short] * view.scale % (_DASH + _GAP) < _DASH]
        for some, dashes in ((short, ()), (lines[long], (_DASH, _GAP))):
            draw_segments(
                painter, view, self._segments[some], colour, width, smooth=False, dashes=dashes
            )

    def _draw_current(self, painter: QPainter, view: Viewport, number: int) -> QRectF:
        proposal, colour = self.offer.proposals[number], self._colour(number)
        draw_outline(painter, view, proposal.shape.outline, colour, 2, fill=30)
        if (baseline := baseline_of(proposal.attributes)) is not None:
            draw_segments(painter, view, segments_along(baseline), theme.DANGER)
        painter.save()
        font = painter.font()
        font.setPixelSize(13)
        painter.setFont(font)
        room, rect = view.size.width(), view.rect_of(proposal.shape.bounds)
        text = " ".join(described(self.offer, number).split())
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room - 12)
        place = QRectF(0, 0, tag_width(painter.fontMetrics(), text), TAG_HEIGHT + 6)
        place.moveTo(
            max(0, min(rect.left(), room - place.width())),
            min(rect.bottom() + 2, view.size.height() - place.height()),
        )
        if rect.intersects(QRectF(0, 0, room, view.size.height())):
            draw_tag(painter, place, text, colour)
        painter.restore()
        return place

    def _placed_tags(self, painter: QPainter, view: Viewport) -> Iterator[_Tag]:
        """Confidences beside the outermost proposals, where they cover no ink."""
        steps = np.array(self._review.steps, np.intp)
        seen = steps[touching(self.offer.edges[steps], view.visible)]
        for number in (
            seen.tolist() if len(seen) <= _FEW and self._session.options["labels"] else ()
        ):
            text = f"{self.offer.confidences[number]:.0%}"
            rect = view.rect_of(Box.between(*self.offer.edges[number].tolist()))
            width = tag_width(painter.fontMetrics(), text)
            places = (
                QRectF(rect.left() - width - 2, rect.top(), width, TAG_HEIGHT),
                QRectF(rect.right() + 2, rect.top(), width, TAG_HEIGHT),
                QRectF(rect.left(), rect.top() - TAG_HEIGHT, width, TAG_HEIGHT),
            )
            for place in places if rect.height() >= 0.6 * TAG_HEIGHT or len(seen) < 20 else ():
                if is_blank(self._session.pictures.pyramid, view, place.toRect()):
                    yield number, text, place
                    break

    def _colour(self, number: int) -> QColor:
        name = self.offer.type_of(number)
        return theme.ACCENT if name in (PAGE, READING) else QColor(self._session.types[name].colour)


def described(offer: Offer, number: int) -> str:
    proposal, name = offer.proposals[number], offer.type_of(number)
    if name == PAGE or (name == READING and TEXT not in proposal.attributes):
        values = offer.page_values(number) if name == PAGE else offer.lacking(number, {})
        words = [f"{attribute} = {value}" for attribute, value in values.items()]
    else:
        if old := proposal.attributes.get(RETYPES):
            name = f"{old} → {name}"
        words = [name] * (name != READING) + [proposal.attributes.get(TEXT, "")]
    return " · ".join(filter(None, [f"{proposal.confidence:.0%}", *words]))
