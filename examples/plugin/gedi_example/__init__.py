"""A plug-in for GEDI. pyproject.toml lists what it adds."""
