"""Which way up a page is."""

from gedi.assist.layout.maps import page_maps
from gedi.imaging.scan import Scan


def quarter_turns(scan: Scan) -> int:
    """How often to turn the page counter-clockwise, as `np.rot90` does, to set it upright."""
    return scan.once(page_maps).quarter_turns
