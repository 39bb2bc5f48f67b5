"""The grid of pages and the gallery of zones, which take the place of the canvas."""
