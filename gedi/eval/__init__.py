"""Scoring results against the truth. The layer is reserved and holds no scorer yet."""
