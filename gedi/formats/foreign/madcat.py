"""Reads MADCAT XML: zones are lines, token images are words, and segments hold their text."""

from gedi.formats.geometry import number, outline_in
from gedi.formats.reading import Reading
from gedi.formats.syntax import Element, child_text, own_attributes, skip, xml_of
from gedi.model.levels import LINE, WORD
from gedi.model.shapes import Outline
from gedi.model.zone import TEXT


def read(data: bytes, reading: Reading) -> None:
    root = xml_of(data, reading.name)
    tokens = {token.get("ref_id"): token for token in root.iter("{*}token")}
    places = {name: place for place, name in enumerate(tokens)}  # tokens are in reading order
    for element in root.iter("{*}transcription", "{*}translation"):
        skip(element, reading.notes.lost)
    about = {f"writer.{n}": v for w in root.iter("{*}writer") for n, v in own_attributes(w).items()}
    image = next((document.get("src", "") for document in root.iter("{*}doc")), "")
    for element in root.iter("{*}page"):
        further = own_attributes(element)
        size = [number(further.pop(side, None)) for side in ("width", "height")]
        page = reading.page(further.pop("src", image), size, about | further)
        for zone in element.iter("{*}zone"):
            attributes = own_attributes(zone)
            name = attributes.pop("type", "line")
            line = page.add(
                "TextLine" if name == "line" else name,
                _outline(zone, reading),
                attributes,
                None,
                LINE,
            )
            texts = []
            for word in sorted(
                zone.iter("{*}token-image"), key=lambda w: places.get(w.get("id"), len(places))
            ):
                attributes = own_attributes(word)
                if (token := tokens.pop(word.get("id", ""), None)) is not None:
                    attributes = (
                        own_attributes(token) | attributes | {TEXT: child_text(token, "source")}
                    )
                    del attributes["ref_id"]
                    texts.append(attributes[TEXT])
                page.add("Word", _outline(word, reading), attributes, line, WORD)
            if texts:
                page.attributes_of(line)[TEXT] = " ".join(texts)
        page.order_as_added()
    reading.notes.odd["tokens that name no token image, left out"] += len(tokens)


def _outline(element: Element, reading: Reading) -> Outline | None:
    points = element.findall("{*}polygon/{*}point") or element.findall("{*}point")
    return outline_in(" ".join(f"{p.get('x')} {p.get('y')}" for p in points), reading.notes.odd)
