"""Finds what looks like a zone, and groups zones by their looks."""
