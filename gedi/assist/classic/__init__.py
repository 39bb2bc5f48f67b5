"""Detectors that use no weights of ours, but to tell the reading direction if it is not given."""
