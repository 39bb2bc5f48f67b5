"""XML that remembers where each element lies, so that a save can leave every other byte alone."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from operator import itemgetter
from xml.parsers import expat

from gedi.errors import ForeignFileError, ReadError

MAX_DEPTH = 200

Splice = tuple[int, int, str]  # replace the bytes from .. to with this text

_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)("[^"]*"|'[^']*')""", re.ASCII)
_TAG_NAME = re.compile(r"<[^\s/>]+", re.ASCII)
_LONE_TAG = re.compile(rf"{_TAG_NAME.pattern}(?:{_ATTRIBUTE.pattern})*+\s*/>", re.ASCII)
_DECLARED_ENCODING = re.compile(rb"""(?:\xef\xbb\xbf)?<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_UTF_16 = {
    b"\xff\xfe": "utf-16-le",
    b"<\0": "utf-16-le",
    b"\xfe\xff": "utf-16-be",
    b"\0<": "utf-16-be",
}
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_TO_ESCAPE = re.compile(f'["{"".join(_ESCAPES)}]')


class Element:
    __slots__ = ("attributes", "children", "close", "start", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], start: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.start = start
        self.close = start  # where the end tag begins, or where a lone tag ends
        self.children: list[Element] = []

    @property
    def name(self) -> str:
        return _name_of(self.tag)

    def find(self, name: str) -> Iterator[Element]:
        """The outermost elements of a name, at any depth below this one."""
        for child in self.children:
            if child.tag == name or child.name == name:
                yield child
            elif child.children:
                yield from child.find(name)

    def tag_like(self, name: str) -> str:
        """A tag for a relative of this element, with its prefix."""
        prefix, colon, _ = self.tag.rpartition(":")
        return prefix + colon + name


class Markup:
    """A parsed file. Its methods return splices, and `spliced` applies them to a copy."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name
        self.codec = _codec(data, name)
        self.root = self._parse()

    def require_root(self, name: str) -> None:
        if self.root.name != name:
            raise ForeignFileError(
                f"{self.name}, line {self.line(self.root)}: this is no XML that GEDI reads. "
                f"Its root element is <{self.root.tag}>."
            )

    def line(self, element: Element) -> int:
        return self.data.count(self._encode("\n"), 0, element.start) + 1

    def lead(self, element: Element) -> str:
        """The line break and indent before an element."""
        return self._space_before(element.start)

    def inner_lead(self, lead: str) -> str:
        """The lead one level deeper."""
        return (lead or self._newline) + self._step

    def source(self, element: Element, splices: Iterable[Splice] = ()) -> str:
        """An element as the file has it, with any splices inside it made."""
        return self._spliced(splices, element.start, self._end(element)).decode(self.codec)

    def set_attributes(self, element: Element, values: Mapping[str, str | None]) -> Splice:
        """Change, add or (with None) remove attributes, keeping the others' spelling and order."""
        tag, pending, pieces = self._tag_onward(element), dict(values), list[str]()
        first = at = _TAG_NAME.match(tag).end()  # type: ignore[union-attr]
        while pending and (found := _ATTRIBUTE.match(tag, at)):
            at = found.end()
            if (name := found[2]) not in pending:
                pieces.append(found[0])
            elif (value := pending.pop(name)) is not None:
                pieces += tag[found.start() : found.start(4)], _quoted(value, found[4][0])
        if pending:
            pieces.append(
                listed({name: value for name, value in pending.items() if value is not None})
            )
        start = element.start + len(self._encode(tag[:first]))
        return start, start + len(self._encode(tag[first:at])), "".join(pieces)

    def remove(self, element: Element) -> Splice:
        return element.start - len(self._encode(self.lead(element))), self._end(element), ""

    def replace(self, element: Element, text: str) -> Splice:
        return element.start, self._end(element), text

    def insert_before(self, element: Element, text: str) -> Splice:
        lead = self.lead(element)
        at = element.start - len(self._encode(lead))
        return at, at, lead + text

    def child_lead(self, parent: Element) -> str:
        if parent.children:
            return self.lead(parent.children[-1])
        return self.inner_lead(self._newline if parent is self.root else self.lead(parent))

    def append(self, parent: Element, children: Iterable[str]) -> Splice:
        lead = self.child_lead(parent)
        text = "".join(lead + child for child in children)
        closing = self.lead(parent) or self._newline
        if self._is_lone(parent):
            start = parent.close - len(self._encode("/>"))
            return start, parent.close, f">{text}{closing}</{parent.tag}>"
        space = self._space_before(parent.close)
        at = parent.close - len(self._encode(space))
        return at, at, text if space or parent.children else text + closing

    def new_element(
        self, tag: str, attributes: Mapping[str, str], children: Iterable[str], lead: str
    ) -> str:
        inner = "".join(self.inner_lead(lead) + child for child in children)
        ending = f">{inner}{lead or self._newline}</{tag}>" if inner else "/>"
        return f"<{tag}{listed(attributes)}{ending}"

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        return self._spliced(splices, 0, len(self.data))

    @cached_property
    def _newline(self) -> str:
        return "\r\n" if self._encode("\r\n") in self.data[:4096] else "\n"

    @cached_property
    def _step(self) -> str:
        first = self.root.children[:1]
        return (self.lead(first[0]).lstrip("\r\n") if first else "") or "\t"

    def _spliced(self, splices: Iterable[Splice], at: int, stop: int) -> bytes:
        pieces: list[bytes | memoryview] = []
        data = memoryview(self.data)
        for start, end, text in sorted(splices, key=itemgetter(0, 1)):
            if start >= at:  # otherwise it lies inside something that was removed
                pieces += data[at:start], self._encode(text)
                at = end
        return b"".join([*pieces, data[at:stop]])

    def _encode(self, text: str) -> bytes:
        return text.encode(self.codec, "xmlcharrefreplace")

    def _space_before(self, at: int) -> str:
        """The last line break before a place and what follows it, if that is all blank."""
        text = self.data[max(0, at - 1024) : at].decode(self.codec, "replace")
        space = text[len(text.rstrip(" \t\r\n")) :]
        return space[max(0, space.rfind(self._newline)) :]

    def _tag_onward(self, element: Element) -> str:
        """The start tag, and any text after it."""
        stop = element.children[0].start if element.children else element.close
        return self.data[element.start : stop].decode(self.codec)

    def _is_lone(self, element: Element) -> bool:
        ends_so = self.data.endswith(self._encode("/>"), 0, element.close)
        return ends_so and not element.children and bool(_LONE_TAG.match(self._tag_onward(element)))

    def _end(self, element: Element) -> int:
        if self._is_lone(element):
            return element.close
        bracket = self._encode(">")
        return self.data.index(bracket, element.close) + len(bracket)

    def _parse(self) -> Element:
        parser = expat.ParserCreate("utf-8" if self.codec == "utf-8" else None)
        parser.specified_attributes = True
        stack = [Element("", {}, 0)]

        def refuse(reason: str) -> ReadError:
            return ReadError(f"{self.name}, line {parser.CurrentLineNumber}: {reason}.")

        def open_element(tag: str, attributes: dict[str, str]) -> None:
            element = Element(tag, attributes, parser.CurrentByteIndex)
            stack[-1].children.append(element)
            stack.append(element)
            if len(stack) > MAX_DEPTH + 1:
                raise refuse(f"elements are nested more than {MAX_DEPTH} deep")

        def close_element(_tag: str) -> None:
            stack.pop().close = parser.CurrentByteIndex

        def declare_entity(name: str, *_: object) -> None:
            raise refuse(f"it declares the entity “{name}”, and GEDI does not expand entities")

        parser.StartElementHandler = open_element
        parser.EndElementHandler = close_element
        parser.EntityDeclHandler = declare_entity
        try:
            parser.Parse(self.data, True)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code) if self.data.strip() else "the file is empty"
            raise refuse(f"the XML is damaged: {reason}") from None
        except (ValueError, LookupError):
            raise refuse(f"the encoding {self.codec} cannot be read; save it as UTF-8") from None
        finally:
            # The handlers and the parser hold each other, and with that the whole file.
            parser.StartElementHandler = parser.EndElementHandler = None
            parser.EntityDeclHandler = None
        return stack[0].children[0]


@lru_cache(maxsize=256)
def _name_of(tag: str) -> str:
    """The tag without its prefix, in capitals: GEDI's names match in any case."""
    return tag.rpartition(":")[2].upper()


def _codec(data: bytes, name: str) -> str:
    """New text must be spliced in with the encoding that the parser reads."""
    if wide := _UTF_16.get(data[:2]):
        return wide
    declared = _DECLARED_ENCODING.match(data)
    encoding = declared[1].decode() if declared else "utf-8"
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except LookupError:
        raise ReadError(f"{name}, line 1: the encoding {encoding} is unknown.") from None


def escaped(text: str) -> str:
    for character, escape in _ESCAPES.items() if _TO_ESCAPE.search(text) else ():
        text = text.replace(character, escape)
    return text


def _quoted(value: str, quote: str = '"') -> str:
    return quote + escaped(value).replace(quote, "&quot;" if quote == '"' else "&apos;") + quote


def listed(attributes: Mapping[str, str]) -> str:
    if _TO_ESCAPE.search("".join(attributes.values())):
        return "".join([f" {name}={_quoted(value)}" for name, value in attributes.items()])
    return "".join([f' {name}="{value}"' for name, value in attributes.items()])
