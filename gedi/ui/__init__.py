"""The editor: the only place with widgets."""
