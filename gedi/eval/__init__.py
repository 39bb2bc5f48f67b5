"""The scorer: results against truth."""
