"""What an expression can name."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from gedi.formats.gedi_xml import Source
from gedi.imaging.decode import PageImage, Size
from gedi.model.levels import LEVELS, levels_of
from gedi.model.page import Page
from gedi.model.shapes import SHAPE_NAMES
from gedi.model.zone import TEXT, Key, Zone
from gedi.scripting.query.values import Value
from gedi.storage.labelled import labels_of
from gedi.storage.names import OWN_SUFFIX, base
from gedi.storage.origins import SOURCE, source_of
from gedi.storage.pages import page_size


class Place:
    """The page that zones are on."""

    def __init__(self, page: Page, labels: str, source: Source, image: PageImage | None) -> None:
        self.page, self._labels, self._source, self.image = page, labels, source, image

    @cached_property
    def file(self) -> str:
        """Another program's file keeps its name here, whether or not it has been edited."""
        if not self._labels.endswith(OWN_SUFFIX):
            return self._labels
        origin = source_of(Path(self._labels), self._source.envelope.get(SOURCE, ""))
        return origin.as_posix() if origin else self._labels

    @cached_property
    def size(self) -> Size:
        return page_size(self.page, self.image)

    @cached_property
    def levels(self) -> dict[Key, int]:
        return dict(zip(self.page.nested(), levels_of(labels_of(self.page).zones), strict=True))


Field = Callable[[Zone, Key, Place], Value]

ZONE_FIELDS: dict[str, Field] = {
    "type": lambda zone, key, place: zone.type,
    "text": lambda zone, key, place: zone.attributes.get(TEXT, ""),
    "id": lambda zone, key, place: zone.id,
    "shape": lambda zone, key, place: SHAPE_NAMES[type(zone.shape)],
    "x": lambda zone, key, place: zone.shape.bounds.x,
    "y": lambda zone, key, place: zone.shape.bounds.y,
    "width": lambda zone, key, place: zone.shape.bounds.width,
    "height": lambda zone, key, place: zone.shape.bounds.height,
    "right": lambda zone, key, place: zone.shape.bounds.right,
    "bottom": lambda zone, key, place: zone.shape.bounds.bottom,
    "area": lambda zone, key, place: zone.shape.area,
    "level": lambda zone, key, place: LEVELS[place.levels[key]],
    "children": lambda zone, key, place: len(place.page.children(key)),
    "parent": lambda zone, key, place: zone.parent is not None,
    "file": lambda zone, key, place: base(place.file),
    "path": lambda zone, key, place: place.file,
}
# These depend on the image, and all other names on a page are its attributes.
PAGE_FIELDS: dict[str, Field] = {
    "width": lambda zone, key, place: place.size[0],
    "height": lambda zone, key, place: place.size[1],
    "number": lambda zone, key, place: place.page.index + 1,
}
AS_IN_FILES = {"gedi_type": "type", "col": "x", "row": "y"}
NUMBERS = {"x", "y", "width", "height", "right", "bottom", "area", "children", "number"}
CHOICES = {"shape": tuple(SHAPE_NAMES.values()), "level": LEVELS}
