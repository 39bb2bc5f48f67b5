"""Detectors that propose zones. The layer is reserved and holds none yet."""
