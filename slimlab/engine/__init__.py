"""Runs a plan: the cache, the runner, its workers and the measurements."""
