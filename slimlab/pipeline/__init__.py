"""From a recipe to a results file: plan, store, runner and measurement."""
