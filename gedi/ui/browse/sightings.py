"""The gallery's tiles: zones as a search saw them, and what has become of them since."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from gedi.model.page import Page
from gedi.model.shapes import Box
from gedi.model.zone import Key
from gedi.storage.names import base
from gedi.storage.survey import summarise
from gedi.ui import theme
from gedi.ui.browse.tiles import Tile, Tiles
from gedi.ui.canvas.drawing import TAG_HEIGHT, draw_tag, use_tag_font
from gedi.ui.canvas.label_layer import tag_width
from gedi.ui.session import Session


class Sighting(NamedTuple):
    """A zone as the search saw it. Keys would not do: those of an edited document are its own."""

    document: int
    page: int
    type: str
    text: str
    box: Box


class ZoneTiles(Tiles):
    def __init__(self, session: Session) -> None:
        super().__init__("gallery", session.pictures, QSize(1, 1))
        self.sightings: list[tuple[Any, ...]] = []  # plain, or collecting garbage would visit each
        # A changed zone keeps its place, so that the others do not move from under the pointer.
        self.fates: dict[int, str | None] = {}
        self._session, self._summarise = session, lru_cache(maxsize=1)(summarise)

    def seen(self, at: int) -> Sighting:
        document, page, kind, text, *box = self.sightings[at]
        return Sighting(document, page, kind, text, Box(*box))

    def now(self, at: int) -> Sighting:
        return self.seen(at)._replace(type=self.fates.get(at) or self.seen(at).type)

    def tile(self, at: int) -> Tile:
        collection, seen, size = self._session.collection, self.seen(at), self.picture_size
        assert collection
        name = collection.names[seen.document]

        def crop() -> QImage:
            images = self._summarise(collection[seen.document]).images
            return self.thumbnails.crop(images[min(seen.page, len(images) - 1)], seen.box, size)

        picture = self.thumbnails.get(
            (collection.folder, name, seen.page, seen.box, size.width()), crop
        )
        return Tile(picture, " ".join(seen.text.split()) or base(name))

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        if (fate := self.fates.get(at, "")) not in ("", self.seen(at).type):
            painter.save()
            painter.fillRect(frame, theme.faded(theme.colour(theme.Role.Base), 150))
            use_tag_font(painter)
            text = fate or "Deleted"
            tag = QRectF(0, 0, tag_width(painter.fontMetrics(), text), TAG_HEIGHT + 2)
            tag.moveCenter(frame.center())
            draw_tag(
                painter,
                tag,
                text,
                QColor(self._session.types[fate].colour) if fate else theme.DANGER,
            )
            painter.restore()


def key_of(page: Page, seen: Sighting, taken: Sequence[Key]) -> Key | None:
    near = (key for key in page.touching(seen.box).tolist() if key not in taken)
    return next(
        (k for k in near if (page[k].type, page[k].shape.bounds) == (seen.type, seen.box)), None
    )
