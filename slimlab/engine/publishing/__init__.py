"""Puts the models, results and report of a run under its name."""
