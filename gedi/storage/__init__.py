"""Documents on disk: pairing, saving, journals and locks."""
