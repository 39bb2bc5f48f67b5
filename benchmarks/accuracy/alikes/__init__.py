"""Figures for look-alikes."""
