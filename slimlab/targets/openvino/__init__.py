"""Making and reading OpenVINO files, for any target that has them."""
