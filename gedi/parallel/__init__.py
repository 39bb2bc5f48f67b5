"""Runs batches of work: in this process, on all cores, or on a cluster."""
