"""What the editor shows, as it is sent to the host."""

from typing import NamedTuple

from gedi.model.change import Change
from gedi.model.types import TypeSet
from gedi.model.zone import Key
from gedi.storage.document_file import Opened
from gedi.storage.pages import Pair

SELECTION, PAGE, DOCUMENT, COLLECTION = SCOPES = "selection", "page", "document", "collection"


class View(NamedTuple):
    pair: Pair
    opened: Opened
    edits: Change  # since then
    page: int
    selection: frozenset[Key]
    types: TypeSet
