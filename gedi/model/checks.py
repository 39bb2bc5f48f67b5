"""What a commit refuses, so that whatever is in a document can be saved and opened again."""

import re
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

from gedi.errors import EditError
from gedi.model.shapes import MAX_COORDINATE, in_range
from gedi.model.zone import TYPE_AND_SHAPE, Attributes, Zone

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_text(text: str, where: str) -> None:
    if found := _NOT_IN_XML.search(text):
        raise EditError(f"{where} has the character U+{ord(found[0]):04X}, which XML cannot hold.")


def storable(text: str) -> str:
    """The text with a stand-in for each character that XML cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def without_unstorable(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


@lru_cache(maxsize=1024)
def is_name(name: str) -> bool:
    """Whether the parser that will read the file takes this as one attribute name."""
    seen: list[str] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _, attributes: seen.extend(attributes)
    try:
        parser.Parse(f'<a {storable(name)}=""/>', True)
    except expat.ExpatError:
        return False
    return seen == [name] and name != "xmlns"


class NameRules(NamedTuple):
    """Which attribute names a file can hold."""

    prefixes: frozenset[str] = frozenset({"xml"})  # of its namespaces
    codec: str = "utf-8"

    def fault(self, name: str) -> str:
        prefix, colon, local = name.partition(":")
        qualified = not colon or (prefix in self.prefixes and is_name(local) and ":" not in local)
        if not (is_name(name) and qualified):
            return "begin with a letter, and go on with letters, digits, _ or -"
        if name.encode(self.codec, "replace").decode(self.codec) != name:
            return f"the file's encoding, {self.codec}, lacks its letters"
        return ""

    def check(self, name: str) -> None:
        if fault := self.fault(name):
            raise EditError(f"“{name}” cannot name an attribute: {fault}.")


def check_attributes(before: Attributes, after: Attributes, names: NameRules) -> None:
    for name, value in after.items():
        if name not in before:
            names.check(name)
        if value is not before.get(name):
            check_text(value, f"The value of {name}")


def check_zone(before: Zone | None, after: Zone, names: NameRules) -> None:
    check_text(after.type, "The type")
    if not (before and before.shape is after.shape) and not in_range(after.shape):
        raise EditError(f"A zone needs a size of 0 or more, and numbers within {MAX_COORDINATE:,}.")
    if not (before and before.attributes is after.attributes):
        if reserved := TYPE_AND_SHAPE & after.attributes.keys():
            raise EditError(
                f"“{min(reserved)}” is part of a zone's type or shape, not an attribute."
            )
        check_attributes(before.attributes if before else {}, after.attributes, names)
