"""The compare view. It is imported only when it is opened."""
