"""Writes GEDI XML: the file as it was opened, with the edits spliced in."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property

from gedi.formats.gedi_xml import OPENING, PageSource, Source
from gedi.formats.labels import PageLabels
from gedi.formats.markup import Element, Markup, Splice, listed
from gedi.formats.zone_attributes import shape_patch, zone_attributes
from gedi.model.change import Change, ZoneEntry
from gedi.model.checks import storable
from gedi.model.zone import TYPE, Attributes, Key, Zone, difference


def fresh(pages: Sequence[PageLabels], document: Mapping[str, str] = {}) -> bytes:
    """A new file. `document` has further attributes for its DL_DOCUMENT."""
    stated = {"src": pages[0].image_name, "docTag": "xml", "NrOfPages": str(len(pages))}
    lines = [OPENING, f"\t<DL_DOCUMENT{listed({**stated, **document})}>"]

    def add(tag: str, attributes: Attributes, children: list[Key] | None, indent: str) -> None:
        lines.append(f"{indent}<{tag}{listed(attributes)}{'>' if children else '/>'}")
        if children:
            for key in children:
                add("DL_ZONE", zone_attributes(page.zones[key]), inside.get(key), indent + "\t")
            lines.append(f"{indent}</{tag}>")

    for page in pages:
        inside: dict[Key | None, list[Key]] = defaultdict(list)
        for key, zone in enumerate(page.zones):
            inside[zone.parent].append(key)
        add("DL_PAGE", page.attributes, inside.get(None), "\t\t")
    return "\n".join([*lines, "\t</DL_DOCUMENT>\n</GEDI>\n"]).encode()


def export(pages: Sequence[PageLabels], _: object) -> bytes:
    return fresh(pages)


def write(source: Source, edits: Change, *users: str) -> bytes:
    """The file with these edits, which count from when it was opened."""
    markup = source.markup
    if not edits:
        return markup.data
    entries: dict[int, list[ZoneEntry]] = defaultdict(list)
    for entry in edits.zones:
        entries[entry.page].append(entry)
    attributes = {entry.page: entry.after for entry in edits.pages}
    splices = [_visit(markup, user) for user in users]
    new_pages: dict[int, tuple[Attributes, _PageWriter]] = {}
    for index in sorted({*entries, *attributes}):
        page = source.pages[index]
        writer = _PageWriter(markup, page, entries[index])
        if page.element:
            stored = page.element.attributes
            if patch := difference(stored, attributes.get(index, {**page.implied, **stored})):
                splices.append(markup.set_attributes(page.element, patch))
            splices += writer.splices(None)
        else:
            new_pages[index] = attributes.get(index, page.implied), writer
    if new_pages:
        splices += _add_pages(source, new_pages)
    return markup.spliced(splices)


class _PageWriter:
    """A zone that gets another parent takes its element along, with the edits inside that."""

    def __init__(self, markup: Markup, page: PageSource, entries: list[ZoneEntry]) -> None:
        self._markup, self._page = markup, page
        self._arrivals: dict[Key | None, list[tuple[Key, Zone]]] = defaultdict(list)  # by parent
        self._moved: set[Key] = set()
        self._leaving: set[Key] = set()  # those too that are deleted
        for _, key, before, after in entries:
            if after and not (before and before.parent == after.parent):
                self._arrivals[after.parent].append((key, after))
                if before:
                    self._moved.add(key)
        # Both go by the moved zone in whose element they lie, or by None.
        self._splices: dict[Key | None, list[Splice]] = defaultdict(list)
        self._gaining: dict[Key | None, list[Key | None]] = defaultdict(list)
        for _, key, before, after in entries:
            if before and after and (splice := self._patched(key, before, after)):
                self._splices[self._carrier(key)].append(splice)
            if before and (not after or key in self._moved):
                self._leaving.add(key)
                self._splices[self._carrier(before.parent)].append(markup.remove(page.zones[key]))
        for parent in self._arrivals:
            if parent is None or parent < len(page.zones):
                self._gaining[self._carrier(parent)].append(parent)

    def splices(self, carrier: Key | None) -> Iterator[Splice]:
        markup, page = self._markup, self._page
        assert page.element
        yield from self._splices.get(carrier, ())
        for parent in self._gaining.get(carrier, ()):
            holder = page.element if parent is None else page.zones[parent]
            arrivals = self._elements(parent, markup.child_lead(holder))
            last = []
            for key, text in arrivals:  # in the order of their keys, as the open page has them
                if (later := self._next_staying(parent, key)) is None:
                    last.append(text)
                else:
                    yield markup.insert_before(page.zones[later], text)
            if last:
                yield markup.append(holder, last)

    def arrivals(self, parent: Key | None, lead: str) -> Iterator[str]:
        """The elements of the zones that a parent gains."""
        return (text for _, text in self._elements(parent, lead))

    def _elements(self, parent: Key | None, lead: str) -> Iterator[tuple[Key, str]]:
        markup, page = self._markup, self._page
        tag = page.zones[0].tag if page.zones else (page.element or markup.root).tag_like("DL_ZONE")
        for key, zone in self._arrivals.get(parent, ()):
            if key in self._moved:
                yield key, markup.source(page.zones[key], self.splices(key))
            elif key in self._arrivals:
                children = self.arrivals(key, markup.inner_lead(lead))
                yield key, markup.new_element(tag, zone_attributes(zone), children, lead)
            else:
                if not (known := page.added.get(key)) or known[0] is not zone:
                    text = markup.new_element(tag, zone_attributes(zone), (), lead)
                    known = page.added[key] = zone, text
                yield key, known[1]

    def _patched(self, key: Key, before: Zone, after: Zone) -> Splice | None:
        page = self._page
        if not (known := page.patched.get(key)) or known[0] is not after:
            patch = _zone_patch(page.zones[key], before, after)
            splice = self._markup.set_attributes(page.zones[key], patch) if patch else None
            known = page.patched[key] = after, splice
        return known[1]

    def _next_staying(self, parent: Key | None, key: Key) -> Key | None:
        siblings = self._staying.get(parent, []) if key in self._moved else []
        return next(iter(siblings[(at := bisect(siblings, key)) : at + 1]), None)

    @cached_property
    def _staying(self) -> dict[Key | None, list[Key]]:
        """The children that each parent has kept."""
        staying = defaultdict(list)
        for key, parent in enumerate(self._page.parents):
            if key not in self._leaving:
                staying[parent].append(key)
        return staying

    def _carrier(self, key: Key | None) -> Key | None:
        while key is not None and key not in self._moved:
            key = self._page.parents[key]
        return key


def _zone_patch(element: Element, before: Zone, after: Zone) -> dict[str, str | None]:
    same = before.attributes is after.attributes
    patch = {} if same else difference(before.attributes, after.attributes)
    if after.type != before.type:
        patch[TYPE] = after.type
    if after.shape is not before.shape and after.shape != before.shape:
        patch |= shape_patch(element.attributes, before.shape, after.shape)
    return patch


def _add_pages(
    source: Source, pages: dict[int, tuple[Attributes, _PageWriter]]
) -> Iterator[Splice]:
    markup, root = source.markup, source.markup.root
    *_, document = root.find("DL_DOCUMENT")
    lead = markup.child_lead(document)
    trailing = []
    for index, (attributes, writer) in pages.items():
        zones = writer.arrivals(None, markup.inner_lead(lead))
        text = markup.new_element(root.tag_like("DL_PAGE"), attributes, zones, lead)
        if later := next((p.element for p in source.pages[index:] if p.element), None):
            yield markup.insert_before(later, text)
        else:
            trailing.append(text)
    yield markup.set_attributes(document, {"NrOfPages": str(len(source.pages))})
    if trailing:
        yield markup.append(document, trailing)


def _visit(markup: Markup, user: str) -> Splice:
    """Record the user's last visit, in the one USER element that bears their name."""
    now, user = datetime.now(), storable(user)
    date = {"date": f"{now.month}/{now.day}/{now.year} {now:%H:%M}"}
    date["dateFormat"] = "mm/dd/yyyy hh:mm"
    children = markup.root.children
    for element in children:
        if element.name == "USER" and element.attributes.get("name") == user:
            return markup.set_attributes(element, date)
    text = markup.new_element(markup.root.tag_like("USER"), {"name": user, **date}, (), "")
    return markup.insert_before(next((e for e in children if e.name != "USER"), children[0]), text)
