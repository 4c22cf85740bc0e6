"""Detectors: blocks, backbones, necks, heads, box coding and losses, and the families built from them."""
