"""Pixels: decoding, the pyramid and ink."""
