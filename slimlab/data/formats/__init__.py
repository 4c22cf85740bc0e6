"""Readers and writers of the labelling tools' formats."""
