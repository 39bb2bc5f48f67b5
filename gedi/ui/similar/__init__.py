"""Pages Like This in the window."""
