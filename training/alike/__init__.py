"""Trains the network that tells which pieces of ink look alike."""
