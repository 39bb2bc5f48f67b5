"""Bytes to text, XML or JSON and back, with errors that name the file and the line."""

import json
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from lxml import etree

from gedi.errors import ReadError

Element = etree._Element
Check = Callable[[str], object]  # whether a schema allows a value

TYPED_KEYS = "jsonKeys"  # a page attribute: the keys of its JSON whose values were no strings
_NESTED = "attributes"
XSI = "http://www.w3.org/2001/XMLSchema-instance"


def text_of(data: bytes, name: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReadError(f"{name}, line {line}: it is not in UTF-8 or UTF-16. Save it so.") from None


def rows_of(data: bytes, name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = enumerate(re.split("\r\n?|\n", text_of(data, name)), 1)
    return ((number, line) for number, line in lines if line.strip())


def json_of(data: bytes, name: str, shape: Any = Any) -> Any:
    with suppress(ValueError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(data, type=shape)
    try:  # Python's own parser is slower, but takes the NaN that Python writes, and counts lines
        return msgspec.json.decode(msgspec.json.encode(json.loads(text_of(data, name))), type=shape)
    except json.JSONDecodeError as error:
        raise ReadError(f"{name}, line {error.lineno}: the JSON is damaged: {error.msg}.") from None
    except RecursionError:
        raise ReadError(f"{name}: the JSON nests too deep.") from None
    except (ValueError, msgspec.MsgspecError) as error:
        raise ReadError(f"{name}: the JSON cannot be used: {error}.") from None


def as_text(value: object) -> str:
    """A JSON value as an attribute."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def attributes_in(
    record: Mapping[str, Any], known: Container[str], typed: set[str]
) -> dict[str, str]:
    """The further keys of a JSON object, and those of its object `attributes`. `typed` gains the
    keys whose values are not strings."""
    further = {name: value for name, value in record.items() if name not in known}
    nested = further.pop(_NESTED) if isinstance(further.get(_NESTED), dict) else {}
    attributes = {}
    for prefix, values in (("", further), (f"{_NESTED}.", nested)):
        for name, value in values.items():
            if value not in (None, []):
                attributes[name] = as_text(value)
                if not isinstance(value, str):
                    typed.add(prefix + name)
    return attributes


def keys_for(attributes: Mapping[str, str], typed: Container[str]) -> dict[str, Any]:
    """The other way: `attributes`, and beside it the keys that had numbers, lists and the like."""
    keys: dict[str, Any] = {}
    nested: dict[str, Any] = dict(attributes)
    for name, text in attributes.items() if typed else ():
        with suppress(msgspec.MsgspecError, RecursionError):
            if name in typed:
                keys[name] = msgspec.json.decode(text)
                del nested[name]
            elif f"{_NESTED}.{name}" in typed:
                nested[name] = msgspec.json.decode(text)
    return keys | {_NESTED: nested} if nested else keys


def xml_of(data: bytes, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        reason = re.sub(r",? (use XML_PARSE_HUGE|line \d+, column).*", "", error.msg, flags=re.S)
        raise ReadError(
            f"{name}, line {error.lineno}: the XML is damaged: {reason.strip()}."
        ) from None
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise ReadError(f"{name}: it declares entities, and GEDI does not expand them.")
    return root


def tag_of(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def own_attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def child_text(element: Element, path: str) -> str:
    return (element.findtext("/".join(f"{{*}}{tag}" for tag in path.split("/"))) or "").strip()


def skip(element: Element, lost: Counter[str]) -> None:
    if len(element) or element.keys() or (element.text or "").strip():
        lost[f"<{tag_of(element)}> elements"] += 1


def add(
    parent: Element, tag: str, attributes: Mapping[str, str] = {}, text: str | None = None
) -> Element:
    """A child with no namespace of its own, which the file then gives the root's."""
    element: Element = etree.SubElement(parent, tag, attributes)
    if text is not None:
        element.text = text
    return element


def schema_root(tag: str, namespace: str, schema: str) -> Element:
    attributes = {"xmlns": namespace, f"{{{XSI}}}schemaLocation": f"{namespace} {schema}"}
    return etree.Element(tag, attributes, {"xsi": XSI})


def xml_bytes(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def take(attributes: dict[str, str], allowed: Mapping[str, Check]) -> dict[str, str]:
    """Remove and return the attributes that a schema allows, with the values that they have."""
    names = [name for name, value in attributes.items() if name in allowed and allowed[name](value)]
    return {name: attributes.pop(name) for name in names}


def one_of(values: str, separator: str | None = None) -> Check:
    return frozenset(value.strip() for value in values.split(separator)).__contains__


def is_text(_: str) -> bool:
    return True


def is_fraction(value: str) -> bool:
    return bool(is_float(value)) and 0 <= float(value) <= 1


is_float: Check = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", re.ASCII).fullmatch
is_int: Check = re.compile(r"-?\d{1,9}", re.ASCII).fullmatch
is_boolean = one_of("true false 1 0")
