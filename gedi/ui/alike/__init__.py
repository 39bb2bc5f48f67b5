"""The galleries of look-alikes, and their index."""
