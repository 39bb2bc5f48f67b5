"""Edits that need geometry, ink or text: reshaping, nesting and aligning. None needs a window."""

import lazy_loader

# On first use, since most need shapely. The names are in the stub beside this file.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
