"""The gallery's tiles: zones as a search saw them, and what has become of them since."""

from collections import defaultdict
from collections.abc import Callable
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
    """A zone as the search saw it."""

    document: int
    page: int
    place: int  # in the file. An edited document has other keys.
    type: str
    text: str
    box: Box


class ZoneTiles(Tiles):
    def __init__(self, session: Session) -> None:
        super().__init__("gallery", session.pictures, QSize(1, 1))
        self.sightings: list[tuple[Any, ...]] = []  # plain, or collecting garbage would visit each
        # A changed zone keeps its place, so that the others do not move from under the pointer.
        self.fates: dict[int, str | None] = {}
        self.notes: dict[int, str] = {}  # shown in place of a fate
        self._by_document, self._sorted = defaultdict[int, list[int]](list), 0
        self._keys: dict[Page, list[Key]] = {}  # in the order of the file
        self._session, self._summarise = session, lru_cache(maxsize=1)(summarise)

    def seen(self, at: int) -> Sighting:
        document, page, place, kind, text, *box = self.sightings[at]
        return Sighting(document, page, place, kind, text, Box(*box))

    def clear(self) -> None:
        self.sightings, self.fates, self.notes, self._keys = [], {}, {}, {}
        self._by_document, self._sorted = defaultdict(list), 0
        self.set_count(0, afresh=True)

    def key_of(self, at: int, page: Page) -> Key | None:
        """None if the zone is no longer as it was seen, or as it was left here."""
        seen = self.seen(at)
        if page not in self._keys:  # before the first edit here moves any
            self._keys[page] = list(page.nested())
        for key in self._keys[page][seen.place : seen.place + 1]:
            zone, kind = page.get(key), self.fates.get(at) or seen.type
            if (
                zone
                and (zone.type, zone.shape.bounds) == (kind, seen.box)
                and zone.text.startswith(seen.text)
            ):
                return key
        return None

    def around(self, at: int) -> list[int]:
        """The tiles of the same document."""
        for new in range(self._sorted, len(self.sightings)):
            self._by_document[self.sightings[new][0]].append(new)
        self._sorted = len(self.sightings)
        return self._by_document[self.sightings[at][0]]

    def showing(self, fates: dict[int, str | None], note: str) -> Callable[[bool], None]:
        """What shows an edit once it is made, and hides it once it is taken back."""
        before = {at: (self.fates.get(at, ""), self.notes.get(at, "")) for at in fates}

        def show(made: bool) -> None:
            for at, fate in fates.items():
                self.fates[at], self.notes[at] = (fate, note) if made else before[at]

        return show

    def caption(self, at: int, name: str) -> str:
        return " ".join(self.seen(at).text.split()) or name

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
        return Tile(picture, self.caption(at, base(name)))

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        fate, note = self.fates.get(at, ""), self.notes.get(at)
        if note or fate not in ("", self.seen(at).type):
            colour = QColor(self._session.types[fate].colour) if fate else theme.DANGER
            veil(painter, frame, note or fate or "Deleted", colour)


def veil(painter: QPainter, frame: QRectF, text: str, colour: QColor) -> None:
    """Pales a tile's picture, and writes on it what has become of it."""
    painter.save()
    painter.fillRect(frame, theme.faded(theme.colour(theme.Role.Base), 150))
    use_tag_font(painter)
    tag = QRectF(0, 0, tag_width(painter.fontMetrics(), text), TAG_HEIGHT + 2)
    tag.moveCenter(frame.center())
    draw_tag(painter, tag, text, colour)
    painter.restore()
