"""Which photos train a model, and which score it."""
