"""Page status, and the panels of problems and of statistics."""
