"""How labels are matched to predictions, and what a wrong prediction costs."""
