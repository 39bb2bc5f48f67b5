"""How fast GEDI is, and in `accuracy` how right. See docs/figures.md."""
