"""Finds twins: copies of a photo that were flipped, turned, cropped or recoloured, and frames of one shot."""
