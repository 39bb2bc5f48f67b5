"""GEDIConfig.xml: the zone types of a collection."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from gedi.errors import EditError, ReadError
from gedi.formats.gedi_xml import EMPTY
from gedi.formats.markup import Element, Markup, Splice
from gedi.model.checks import NameRules, check_text
from gedi.model.types import HOTKEYS, AttributeSpec, TypeSet, Visibility, ZoneType, colour_for
from gedi.model.zone import TYPE, difference

FILE_NAME = "GEDIConfig.xml"

_JAVA_COLOURS = {
    "black": "#000000", "blue": "#0000ff", "cyan": "#00ffff", "darkgray": "#404040",
    "gray": "#808080", "green": "#00ff00", "lightgray": "#c0c0c0", "magenta": "#ff00ff",
    "orange": "#ffc800", "pink": "#ffafaf", "red": "#ff0000", "white": "#ffffff",
    "yellow": "#ffff00",
}  # fmt: skip
_VISIBILITY = {visibility.value.lower(): visibility for visibility in Visibility}


def read_config(data: bytes, name: str) -> TypeSet:
    markup = Markup(data, name)
    markup.require_root("GEDI")
    if not next(markup.root.find("CONFIGURATION"), None):
        raise ReadError(f"{name} has no <configuration> element, so it defines no types.")
    return types_in(markup)


def types_in(markup: Markup) -> TypeSet:
    """The types that a config defines, or that a label file carries inside it."""
    return TypeSet(map(_read_type, _entries(markup)))


def write_config(types: TypeSet, old: bytes | None = None, name: str = FILE_NAME) -> bytes:
    """These types as a config. All else in the old file stays."""
    markup = Markup(old or EMPTY, name)
    markup.require_root("GEDI")
    holder = markup.root
    for tag in ("configuration", "type_settings"):
        if not (inner := next(holder.find(tag.upper()), None)):
            element = markup.new_element(holder.tag_like(tag), {}, (), "")
            return write_config(types, markup.spliced([markup.append(holder, [element])]), name)
        holder = inner
    entries = _entries(markup)
    by_name = {entry.attributes[TYPE]: entry for entry in entries}
    texts = [_type_text(markup, holder, by_name.get(kind.name), kind) for kind in types]
    return markup.spliced(_fill(markup, holder, entries, texts))


def check_type(kind: ZoneType) -> None:
    """Refuse a type that could not be stored and read back."""
    if not kind.name.strip():
        raise EditError("A type needs a name.")
    check_text(kind.name, "A type's name")
    names = [spec.name for spec in kind.attributes]
    for spec in kind.attributes:
        NameRules().check(spec.name)
        if names.count(spec.name) > 1:
            raise EditError(f"{kind.name} has two attributes named “{spec.name}”.")
        for value in (spec.default, *spec.choices, *spec.value_keys.values()):
            check_text(value, f"A value of {spec.name}")
            if value and not spec.free_text and value not in spec.choices:
                raise EditError(f"“{value}” is not among the choices of {spec.name}.")


def _entries(markup: Markup) -> list[Element]:
    blocks = (child for child in markup.root.children if child.name == "CONFIGURATION")
    entries = (entry for block in blocks for entry in block.find("TYPE_SETTING_ENTRY"))
    return [entry for entry in entries if entry.attributes.get(TYPE)]


def _specs(entry: Element) -> list[Element]:
    return [spec for spec in entry.find("TYPE_ATTRIBUTE") if spec.attributes.get("name")]


def _read_type(entry: Element) -> ZoneType:
    given = entry.attributes
    key = given.get("key", "").strip().upper()
    return ZoneType(
        given[TYPE],
        _read_colour(given.get("color", "")) or colour_for(given[TYPE]),
        key if key in HOTKEYS else "",
        _VISIBILITY.get(given.get("visible", "").strip().lower(), Visibility.SHOWN),
        tuple(map(_read_spec, _specs(entry))),
    )


def _read_colour(text: str) -> str | None:
    text = text.strip().lower()
    if digits := re.fullmatch(r"(?:#|0x)([0-9a-f]{1,8})", text):
        return f"#{int(digits[1], 16) & 0xFFFFFF:06x}"
    return _JAVA_COLOURS.get(text.replace("_", ""))


def _read_spec(element: Element) -> AttributeSpec:
    given = element.attributes
    listed = given.get("possible_values", "").strip().removeprefix("{").removesuffix("}")
    choices = tuple(choice.strip() for choice in listed.split(";") if choice.strip())
    return AttributeSpec(
        given["name"].strip(),
        given.get("default", ""),
        choices,
        not choices or given.get("ArbitraryVal", "").strip().lower() == "true",
        {digit: value for digit in range(10) if (value := given.get(f"key{digit}"))},
    )


def _type_values(kind: ZoneType) -> dict[str, str]:
    visible, key = kind.visibility.value, kind.hotkey or "None"
    return {TYPE: kind.name, "color": kind.colour, "visible": visible, "key": key}


def _spec_values(spec: AttributeSpec) -> dict[str, str]:
    return {
        "name": spec.name,
        "default": spec.default,
        "possible_values": "{" + ";".join(["", *spec.choices]) + "}",
        "ArbitraryVal": str(spec.free_text).lower(),
        **{f"key{digit}": value for digit, value in sorted(spec.value_keys.items())},
    }


def _type_text(markup: Markup, holder: Element, entry: Element | None, kind: ZoneType) -> str:
    old_specs = _specs(entry) if entry else []
    by_name = {spec.attributes["name"]: spec for spec in old_specs}
    texts = []
    for spec in kind.attributes:
        if element := by_name.get(spec.name):
            patch = _patch(markup, element, _spec_values(_read_spec(element)), _spec_values(spec))
            texts.append(markup.source(element, [patch]))
        else:
            tag = holder.tag_like("type_attribute")
            texts.append(markup.new_element(tag, _spec_values(spec), (), ""))
    if entry is None:
        tag, lead = holder.tag_like("type_setting_entry"), markup.child_lead(holder)
        return markup.new_element(tag, _type_values(kind), texts, lead)
    patch = _patch(markup, entry, _type_values(_read_type(entry)), _type_values(kind))
    return markup.source(entry, [patch, *_fill(markup, entry, old_specs, texts)])


def _patch(markup: Markup, element: Element, old: dict[str, str], new: dict[str, str]) -> Splice:
    return markup.set_attributes(element, difference(old, new))


def _fill(markup: Markup, holder: Element, old: list[Element], new: list[str]) -> Iterator[Splice]:
    """Put new children in the places of the old, so that comments between them stay."""
    for element, text in zip_longest(old, new[: len(old)]):
        yield markup.replace(element, text) if text else markup.remove(element)
    if len(new) > len(old):
        yield markup.append(holder, new[len(old) :])
