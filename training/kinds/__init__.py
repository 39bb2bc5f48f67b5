"""Trains the classifiers of zones' types and of images' kinds."""
