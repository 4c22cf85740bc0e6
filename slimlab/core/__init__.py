"""Boxes, errors and other small things that every layer uses."""
