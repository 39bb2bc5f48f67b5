"""Writes a collection's labels in another format."""
