"""The gate: limits and regressions, checked on the files themselves."""
