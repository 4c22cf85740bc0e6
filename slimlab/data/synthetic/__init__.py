"""Drawn scenes, which need no download."""
