"""Making and reading ncnn files, for any target that has them."""
