"""Runs `gedi convert`, and reads what it writes without GEDI's own readers."""

import contextlib
import io
import json
import os
from functools import cache
from pathlib import Path

from lxml import etree

from gedi.cli import main

# Real pages and the formats' schemas are other people's, so they are not in the repository.
REAL = Path(os.environ.get("GEDI_REAL_DATA", Path(__file__).parents[2] / "shared" / "data"))
SCHEMAS = {"PcGts": "page-2019-07-15.xsd", "alto": "alto-4-4.xsd"}


def convert(source, out, to, *options, status=0):
    """The report."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        code = main(["convert", *map(str, [source, out, "--to", to, "--json", "-", *options])])
    assert code == status, printed.getvalue()
    return json.loads(printed.getvalue())


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def tree(path):
    """With no namespaces. It is validated first, where the schemas are at hand."""
    root = etree.fromstring(path.read_bytes())
    if (name := SCHEMAS.get(etree.QName(root).localname)) and REAL.is_dir():
        _schema(name).assertValid(root)
    return plain(root)


def plain(root):
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


@cache
def _schema(name):
    folder = REAL / "formats" / "xsd"
    root = etree.parse(folder / name).getroot()
    for link in root.iterfind("{*}import"):
        link.set("schemaLocation", (folder / "xlink.xsd").as_uri())
    return etree.XMLSchema(root)
