"""Making and reading ONNX files. Every other format is made from the FP32 one."""
