"""Detectors: graphs of layers, the blocks that they are built from, box coding and losses."""
