"""Expressions that select zones. They read like Python, and are never run as Python."""
