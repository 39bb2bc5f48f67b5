"""How well and how fast the detectors work on real pages."""
