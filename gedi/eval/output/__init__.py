"""Shows a score: as text, JSON, CSV or HTML."""
