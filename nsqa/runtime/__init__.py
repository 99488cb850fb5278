"""Export to ONNX, batching and devices."""
