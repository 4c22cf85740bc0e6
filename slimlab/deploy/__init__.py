"""Export, quantization and runtimes."""
