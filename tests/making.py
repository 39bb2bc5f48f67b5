"""Small pages and label files, and an independent reader for what GEDI saves."""

from lxml import etree
from PIL import Image, ImageDraw

NAMESPACE = "http://lamp.cfar.umd.edu/media/projects/GEDI/"
SIZE = (600, 800)
# Two lines of "words". The second words of the lines touch through a bar.
UPPER = [(100, 600, 160, 620), (180, 600, 260, 620), (280, 600, 340, 620)]
LOWER = [(100, 660, 160, 680), (180, 660, 260, 680), (280, 660, 340, 680)]
BAR = (215, 620, 221, 660)


def scan(path, **options):
    image = Image.new("L", SIZE, 255)
    for left, top, right, bottom in (*UPPER, *LOWER, BAR):
        ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), 0)
    image.save(path, **options)
    return path


def tiff(path, sizes):
    first, *rest = (Image.new("1", size, 1) for size in sizes)
    first.save(path, save_all=True, append_images=rest, compression="group4")
    return path


def box(x, y, width, height, type="MACHINEPRINT", inside="", **attributes):
    more = "".join(f' {name}="{value}"' for name, value in attributes.items())
    place = f'col="{x}" row="{y}" width="{width}" height="{height}"'
    return f'<DL_ZONE gedi_type="{type}" {place}{more}' + (
        f">{inside}</DL_ZONE>" if inside else "/>"
    )


def labels(path, *zones, page='pageID="1" width="600" height="800"', src=None):
    src = src or path.stem + ".png"
    listed = "".join(f"\n      {zone}" for zone in zones)
    path.write_bytes(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="{NAMESPACE}" GEDI_version="2.4">
  <DL_DOCUMENT src="{src}" NrOfPages="1">
    <DL_PAGE gedi_type="DL_PAGE" src="{src}" {page}>{listed}
    </DL_PAGE>
  </DL_DOCUMENT>
</GEDI>
""".encode()
    )
    return path


def stored(path, tag="DL_ZONE"):
    """The attributes of each element of a kind, as lxml reads them."""
    tree = etree.fromstring(path.read_bytes(), etree.XMLParser(huge_tree=True))
    elements = tree.iter(etree.Element)
    return [dict(e.attrib) for e in elements if etree.QName(e).localname.upper() == tag]


def rectangle(zone):
    return tuple(float(zone[name]) for name in ("col", "row", "width", "height"))


def chains(zones, by="contents"):
    """The reading order that stored zones give, as lists of one attribute."""
    by_id = {zone.get("id"): zone for zone in zones}
    targets = {zone["nextZoneID"] for zone in zones if "nextZoneID" in zone}
    found = []
    for zone in (z for z in zones if "nextZoneID" in z and z.get("id") not in targets):
        found.append([])
        while zone:
            found[-1].append(zone[by])
            zone = by_id.get(zone.get("nextZoneID", "no such id"))
    assert sum(len(chain) - 1 for chain in found) == len(targets), "a cycle or a dangling link"
    return sorted("".join(chain) for chain in found)
