"""A model's structure as data. Nothing here needs torch."""
