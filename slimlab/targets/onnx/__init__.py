"""Writing and rewriting ONNX graphs."""
