"""Where files are timed."""
