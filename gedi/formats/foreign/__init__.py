"""The formats of other programs. `gedi.formats.table` lists them."""
