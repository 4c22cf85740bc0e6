"""The search of `compress`."""
