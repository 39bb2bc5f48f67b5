"""Finding, loading and storing a collection's zone types."""

from pathlib import Path

from gedi.errors import ConflictError
from gedi.formats.config import read_config, types_in, write_config
from gedi.formats.markup import Markup
from gedi.locations import bundled
from gedi.model.types import Origin, TypeSet
from gedi.storage import disk

PRESETS = {
    "Business documents": "business.xml",
    "UW zone classes": "uw-zones.xml",
    "Text lines and words": "lines-and-words.xml",
}


def load(path: Path) -> TypeSet:
    return read_config(disk.read_existing(path), path.name)


def preset(title: str = "Business documents") -> TypeSet:
    return load(bundled("configs") / PRESETS[title]).having(Origin.DEFAULT)


def with_own(types: TypeSet, markup: Markup) -> TypeSet:
    """With the types that a label file defines inside itself."""
    has_own = "CONFIGURATION" in [child.name for child in markup.root.children]
    return types.merged(types_in(markup)) if has_own else types


class ConfigFile:
    """A config that may not exist yet. Until it does, the business-document types apply."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._data: bytes | None = None

    def load(self) -> TypeSet:
        self._data = disk.read_file(self.path)
        return preset() if self._data is None else read_config(self._data, self.path.name)

    def store(self, types: TypeSet) -> None:
        if disk.read_file(self.path) != self._data:
            raise ConflictError(
                f"{self.path.name} was changed on disk by something else, so it was left alone. "
                "Reopen the collection to load it, or export these types to another file."
            )
        data = write_config(types, self._data, self.path.name)
        if data != self._data:
            disk.write_file(self.path, data)
        self._data = data


def export(types: TypeSet, path: Path) -> None:
    """Write types to a file, which must be new or a config."""
    if (old := disk.read_file(path)) is not None:
        read_config(old, path.name)
    disk.write_file(path, write_config(types, old, path.name))
