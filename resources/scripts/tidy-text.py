"""Give each text one Unicode form (NFC) and single spaces, with none at the ends of its lines."""

import re
import unicodedata

import gedi


def edit(doc: gedi.Document) -> None:
    for zone in doc.find("text"):
        lines = unicodedata.normalize("NFC", zone.text).split("\n")
        zone.text = "\n".join(re.sub(r"[ \t]+", " ", line).strip(" \r") for line in lines)
