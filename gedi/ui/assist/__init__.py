"""The Assist panel: running detectors, and reviewing what they propose."""
