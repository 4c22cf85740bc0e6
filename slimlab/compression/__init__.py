"""Sparsity, channel selection, surgery and fusion."""
