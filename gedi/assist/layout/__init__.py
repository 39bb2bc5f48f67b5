"""Lines, zones and words, from the page network."""
