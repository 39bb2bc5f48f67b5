"""Documents and the one way to change them. Knows nothing of files or windows."""
