"""The one table of label formats. A format's code is imported when it is first used."""

import json
import re
import sys
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from gedi import plugins
from gedi.errors import GediError


class Format(NamedTuple):
    """`reader`, `writer` and the like name functions: "module.function" under gedi.formats, or a
    plug-in's "module:function"."""

    name: str
    title: str
    suffix: str
    signature: str = ""  # a pattern for how its files begin
    reader: str = ""  # (bytes, Reading) -> None
    writer: str = ""  # (pages, Writing) -> a file, files by suffix, or a part for the gatherer
    gatherer: str = ""  # (parts, Writing) -> the one file, named `suffix`, of a whole collection
    sidecars: str = ""  # (Names, the split's folders) -> files by name
    merger: str = ""  # (old bytes, pages, Writing) -> the file, keeping what GEDI does not read
    many_pages: bool = False  # a file holds a whole document
    numbered: bool = False  # it numbers its classes
    names_image: bool = True  # if not, it pairs with its image by stem alone


def call(function: str, *arguments: Any) -> Any:
    if ":" in function:
        module, _, name = function.partition(":")
    else:
        module, _, name = f"gedi.formats.{function}".rpartition(".")
    return getattr(import_module(module), name)(*arguments)


class _Formats(dict[str, Format]):
    def __missing__(self, name: str) -> Format:
        """A worker process learns of a plug-in when it is first asked for it."""
        add_plugins()
        if name not in self:
            raise KeyError(name)
        return self[name]


def _root(name: str) -> str:
    return (
        rf"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*+<(\w+:)?(?i:{name})[\s/>]"
    )


def _key(*names: str) -> str:
    return rf"""\s*[\[{{].*?"({"|".join(names)})"\s*:"""


_N = r"[ \t]+[-+]?(\d+(?:[.,]\d*)?|\.\d+)([eE][-+]?\d+)?"
_END = r"[ \t]*(\r|\n|$)"
_CLASS = r"\s*\d+(\.0*)?"

# A file has the first format whose signature fits.
# fmt: off
FORMATS = _Formats((row.name, row) for row in (
    Format("gedi", "GEDI XML", ".xml", _root("GEDI"), "", "gedi_writer.export", many_pages=True),
    Format("page", "PAGE XML", ".xml", _root("PcGts"), "foreign.page_reader.read", "foreign.page_writer.write"),
    Format("alto", "ALTO", ".xml", _root("alto"), "foreign.alto_reader.read", "foreign.alto_writer.write"),
    Format("hocr", "hOCR", ".hocr", r"""\s*<.*?(class\s*=\s*["']?ocrx?_|["']ocr-(system|capabilities))""", "foreign.hocr_reader.read", "foreign.hocr_writer.write", many_pages=True),
    Format("labelme", "LabelMe JSON", ".json", _key("imagePath", "imageData", "shapes"), "foreign.labelme.read", "foreign.labelme.write", merger="foreign.labelme.merge"),
    Format("coco", "COCO", "annotations.json", _key("annotations", "images", "categories", "licenses", "image_id", "category_id"), "foreign.coco_reader.read", "foreign.coco_writer.parts", "foreign.coco_writer.gather", merger="foreign.coco_merge.merge", numbered=True),
    Format("coco-pages", "COCO, one file a page", ".json", writer="foreign.coco_writer.write", numbered=True),
    Format("coco-results", "COCO result list", "results.json", "", "", "foreign.coco_writer.results", "foreign.coco_writer.gather_results", numbered=True),
    Format("voc", "Pascal VOC", ".xml", _root("annotation"), "foreign.voc.read", "foreign.voc.write"),
    Format("pixels", "Pixel list", ".txt", rf"\s*\d+[ \t]*[\r\n]+\s*\d+[ \t]+\d+{_END}\s*(\d+[ \t]+\S+([ \t]+\d|{_END})|$)", "foreign.pixel_list.read", "foreign.pixel_list.write", names_image=False),
    Format("docbank", "DocBank tokens", ".txt", rf"(?:[^\S\n]*+\n)*+[^\t\n]*+(\t-?\d+){{7}}\t[^\t\n]*\t\w+{_END}", "foreign.docbank.read"),
    Format("yolo", "YOLO boxes", ".txt", rf"{_CLASS}({_N}){{4,5}}{_END}", "foreign.yolo.read", "foreign.yolo.write_boxes", sidecars="foreign.yolo.sidecars", numbered=True, names_image=False),
    Format("yolo-obb", "YOLO oriented boxes", ".txt", rf"({_CLASS}({_N}){{8,9}}{_END})++\s*+[^\n]*+$", "foreign.yolo.read", "foreign.yolo.write_oriented", sidecars="foreign.yolo.sidecars", numbered=True, names_image=False),
    Format("yolo-seg", "YOLO segmentation", ".txt", rf"{_CLASS}({_N}){{6}}", "foreign.yolo.read", "foreign.yolo.write_outlines", sidecars="foreign.yolo.sidecars", numbered=True, names_image=False),
    Format("tsv", "Tesseract TSV", ".tsv", r'(?i)\s*"?level"?\t"?page_num"?\t', "foreign.tesseract.read"),
    Format("madcat", "MADCAT XML", ".xml", _root("madcat"), "foreign.madcat.read"),
    Format("csv", "CSV, a row for each zone", "zones.csv", "", "", "foreign.csv_rows.rows", "foreign.csv_rows.gather", many_pages=True),
    Format("text", "Plain text", ".txt", writer="foreign.plain_text.write", names_image=False),
    Format("masks", "Label masks", ".png", writer="foreign.masks.write", sidecars="foreign.masks.sidecars", numbered=True, names_image=False),
    Format("crops", "Crops with their text", ".png", writer="foreign.crops.write", names_image=False),
))
# fmt: on
GEDI = FORMATS["gedi"]
READABLE = [name for name, row in FORMATS.items() if row.signature]
WRITABLE = [name for name, row in FORMATS.items() if row.writer]
# Where a page has several label files of other programs, the earlier suffix wins.
SUFFIXES = ["xml", "page", "alto", "hocr", "html", "xhtml", "htm", "json", "tsv", "txt"]


@cache
def add_plugins() -> None:
    """Add the formats of other packages, after ours. Looking for them takes 50 ms, so this waits
    until a name, a suffix or a file is none of ours."""
    for name, entry in plugins.installed("formats").items():
        try:
            row = _row_of(name.lower(), plugins.load(entry))
        except GediError as error:
            print(f"gedi: {error}", file=sys.stderr)
            continue
        if FORMATS.setdefault(row.name, row) is row:
            READABLE.extend([row.name] if row.reader else [])
            WRITABLE.extend([row.name] if row.writer else [])
            if row.reader and (ending := row.suffix.rpartition(".")[2].lower()) not in SUFFIXES:
                SUFFIXES.append(ending)


def _row_of(name: str, module: Any) -> Format:
    reader, writer = (f"{module.__name__}:{f}" * hasattr(module, f) for f in ("read", "write"))
    try:
        signature = re.compile(module.SIGNATURE).pattern if reader else ""
        return Format(name, module.TITLE, module.SUFFIX, signature, reader, writer)
    except (AttributeError, re.error) as error:
        raise GediError(f"The plug-in format “{name}” cannot be used: {error}.") from None


def is_label_suffix(suffix: str) -> bool:
    if suffix not in SUFFIXES:
        add_plugins()
    return suffix in SUFFIXES


def named(name: str, among: list[str]) -> Format:
    if name.lower() not in among:
        add_plugins()
    if name.lower() not in among:
        verb = "write" if among is WRITABLE else "read"
        raise GediError(f"GEDI cannot {verb} “{name}”. It can {verb} {', '.join(among)}.")
    return FORMATS[name.lower()]


def recognise(data: bytes) -> Format | None:
    """By a file, or by how it begins."""
    head = data.decode(json.detect_encoding(data), "ignore")
    return _first_fitting(head, READABLE) or _first_fitting(head, _readable_plugins())


def _first_fitting(head: str, names: list[str]) -> Format | None:
    fitting = (name for name in names if re.match(FORMATS[name].signature, head, re.DOTALL))
    return FORMATS.get(next(fitting, ""))


def _readable_plugins() -> list[str]:
    add_plugins()
    return [name for name in READABLE if ":" in FORMATS[name].reader]
