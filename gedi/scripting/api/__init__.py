"""Documents, pages and zones as live objects. Nothing reaches the disk before `save`."""
