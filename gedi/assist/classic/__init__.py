"""Detectors that need no weights of ours."""
