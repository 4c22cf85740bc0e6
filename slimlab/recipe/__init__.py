"""From a YAML recipe to a checked plan of stages."""
