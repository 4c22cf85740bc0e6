"""Saving and loading detectors."""
