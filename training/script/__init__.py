"""Trains the network that tells scripts apart. docs/models.md has the recipe."""
