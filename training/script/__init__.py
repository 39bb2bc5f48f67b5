"""Trains the network that tells scripts apart. docs/script.md has the recipe."""
