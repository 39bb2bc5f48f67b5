"""Every real label file goes to GEDI XML and onward. Skipped where there are none."""

import json
import re

import pytest
from lxml import etree
from pycocotools.coco import COCO

from tests.endurance import ROUNDS
from tests.foreign import REAL, convert, files_in, plain, tree
from tests.making import stored

SETS = "handwriting-arabic layout-japanese layout-publaynet"
if ROUNDS >= 100:
    SETS += " handwriting-latin layout-ocrd newspapers print-books print-dta tables"
    SETS += " formats typescripts words-modern"
pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="there is no real data here")


def essence(path):
    """What every format must keep of each zone, by its id."""
    found = {}
    for at, zone in enumerate(plain(etree.parse(path).getroot()).iter("DL_ZONE")):
        kept = (zone.get(name) for name in ("gedi_type", "baseline", "nextZoneID"))
        # A region's text only repeats that of its lines.
        text = "" if len(zone) and zone.get("level") == "region" else zone.get("contents", "")
        found[zone.get("id") or at] = (*kept, text, float(zone.get("confidence", -1)))
    return found


def page_facts(root):
    zones = root.xpath("//*[Coords/@points != ''][@id]")
    return {
        "order": [ref.get("regionRef") for ref in root.xpath("//ReadingOrder//*[@regionRef]")],
        **{
            zone.get("id"): (
                zone.tag,
                zone.getparent().get("id"),
                {n: re.sub(r"index:\d+", "", v) for n, v in zone.items() if n != "type"},
                "type:" in zone.get("custom", "") or zone.get("type"),
                set(zone.find("Coords").get("points").split()),
                zone.xpath("Baseline/@points | TextEquiv/Unicode/text() | TextEquiv/@conf"),
                [dict(style.attrib) for style in zone.iterfind("TextStyle")],
                zone.xpath("(Word | Glyph)/@id"),
            )
            for zone in zones
        },
    }


def alto_facts(root):
    labels = {tag.get("ID"): tag.get("LABEL") for tag in root.xpath("Tags/OtherTag")}
    return [
        (
            [
                labels[n]
                for e in (line.getparent(), line)
                for n in e.get("TAGREFS", "").split()
                if n in labels
            ],
            [float(n) for n in line.get("BASELINE").split()]
            if " " in line.get("BASELINE", "") and len(line) < 3
            else None,
            [(word.get("CONTENT"), word.get("WC")) for word in line.xpath("String | HYP")],
        )
        for line in root.iter("TextLine")
    ]


@pytest.mark.parametrize("name", SETS.split())
def test_real_labels_go_to_gedi_and_onward_and_back(tmp_path, name):
    first = convert(REAL / name, tmp_path / "gedi", "gedi")
    ours = files_in(tmp_path / "gedi")
    assert first["zones"] == sum(len(stored(tmp_path / "gedi" / file)) for file in ours) > 0
    assert not [what for what in first["oddities"] if "left out" in what]
    for to in ("page", "alto", "coco-pages"):
        convert(tmp_path / "gedi", tmp_path / to, to)
        back = convert(tmp_path / to, tmp_path / f"{to}-back", "gedi")
        assert (back["pages"], back["zones"]) == (first["pages"], first["zones"])
        for file in ours if to != "coco-pages" else ():
            tree(tmp_path / to / file)
            before, after = (
                essence(tmp_path / "gedi" / file),
                essence(tmp_path / f"{to}-back" / file),
            )
            assert sorted(z[0::3] for z in before.values()) == sorted(
                z[0::3] for z in after.values()
            )
            for key in (key for key in before if isinstance(key, str)):
                # ALTO reads blocks in the order of the file even where none was stated.
                assert before[key][:2] + before[key][3:] == after[key][:2] + after[key][3:], file
                assert before[key][2] in (None, after[key][2]), file
    convert(tmp_path / "gedi", tmp_path, "coco")
    coco = COCO(tmp_path / "annotations.json")
    assert (len(coco.imgs), len(coco.anns)) == (first["pages"], first["zones"])
    texts = [
        a.get("attributes", {}).get("contents")
        for a in json.loads((tmp_path / "annotations.json").read_bytes())["annotations"]
    ]
    assert sorted(filter(None, texts)) == sorted(
        filter(None, (z.get("contents") for f in ours for z in stored(tmp_path / "gedi" / f)))
    )

    for source in (REAL / name).rglob("*.xml"):
        root, file = plain(etree.parse(source).getroot()), source.relative_to(REAL / name)
        if root.tag == "PcGts":
            before, after = page_facts(root), page_facts(tree(tmp_path / "page" / file))
            if not before["order"]:
                after["order"] = []
            for key, facts in before.items():
                assert facts == after[key], file
        elif root.tag == "alto":
            for before, after in zip(
                alto_facts(root), alto_facts(tree(tmp_path / "alto" / file)), strict=True
            ):
                assert before[::2] == after[::2] and before[1] in (None, after[1]), file
