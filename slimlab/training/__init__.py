"""The training loop and what is passed to it."""
