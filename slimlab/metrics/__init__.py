"""Accuracy, cost and latency."""
