"""Typing a zone's text on the page, under its line."""
