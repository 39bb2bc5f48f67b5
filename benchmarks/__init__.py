"""Times GEDI's real window beside labelme's. See docs/speed.md."""
