"""Makes the bundled models. See docs/models.md."""
