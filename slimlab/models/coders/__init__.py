"""Between boxes and the maps that a network gives."""
