"""Changes a whole collection: a pass that plans the change, and a transaction that makes it."""
