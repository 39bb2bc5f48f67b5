"""Detectors, which propose zones."""
