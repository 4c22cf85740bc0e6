"""Labelled photo sets: readers, drawn scenes, splitting and augmentation."""
