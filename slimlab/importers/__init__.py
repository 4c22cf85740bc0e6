"""Reading models that were trained elsewhere."""
