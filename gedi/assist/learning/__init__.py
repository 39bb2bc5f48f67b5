"""Learns which zones a user wants, how they cut them and what they call them."""
