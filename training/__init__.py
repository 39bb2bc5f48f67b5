"""Makes the bundled models. See docs/network.md."""
