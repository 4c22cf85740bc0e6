"""Detectors: blocks, backbones, necks, box coding and losses."""
