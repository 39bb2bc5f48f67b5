"""What a search for look-alikes may be given as its example."""

from gedi.assist.alike.search import Example
from gedi.errors import GediError, counted
from gedi.imaging.decode import SUFFIXES
from gedi.locations import PathLike
from gedi.model.shapes import Box, in_range
from gedi.scripting.api.collection import open_collection
from gedi.scripting.api.geometry import ShapeLike, as_shape
from gedi.scripting.api.page import Page
from gedi.scripting.api.zone import Zone
from gedi.scripting.batch.example_pages import example_file, numbered
from gedi.storage.names import suffix


def example_of(
    example: Zone | PathLike,
    where: str | None,
    box: ShapeLike | None,
    number: int | None,
    images: PathLike | None,
) -> Example:
    if isinstance(example, Zone):
        if (where, box is None, number) != (None, True, None):
            raise GediError("A zone is the example itself, and takes no where, box or page.")
        return _on(example.page, example.bounds, example.type)
    if where is not None and box is not None:
        raise GediError("Give the example with --where or with --box, but not both.")
    file = example_file(example)
    documents = open_collection(file, images=None if suffix(file.name) in SUFFIXES else images)
    page = numbered(documents[0].pages, 1 if number is None else number, file)
    if where is None:
        return _on(page, Box(0, 0, *page.size) if box is None else as_shape(box).bounds)
    zones = [zone for zone in documents.find(where) if number in (None, zone.page.number)]
    if len(zones) != 1:
        selected = f"{counted(len(zones), 'zone')} in {file.name}"
        raise GediError(f"The example must be one zone, but that selects {selected}.")
    return example_of(zones[0], None, None, None, None)


def _on(page: Page, box: Box, kind: str = "") -> Example:
    if not page._image:
        raise GediError("The image of the example's page was not found.")
    if not in_range(box):
        raise GediError("The example's box needs a width and a height above 0, on its page.")
    return Example(page._image, box, kind)
