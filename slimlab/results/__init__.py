"""The stored formats of results, bench files and gate baselines."""
