"""What changes the picture of a page, and the detectors of what it removes."""
