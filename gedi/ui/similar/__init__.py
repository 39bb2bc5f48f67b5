"""Ranking pages by likeness, classifying them, and carrying zones to them."""
