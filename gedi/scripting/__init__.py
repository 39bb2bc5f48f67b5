"""What a script sees. It goes through the same edits as the mouse."""

from gedi.export.conversion import convert
from gedi.scripting.api import Document, Page, Zone, open

__all__ = ["Document", "Page", "Zone", "convert", "open"]
