"""How accurate a model is, and what it costs."""
