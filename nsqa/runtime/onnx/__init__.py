"""Export to ONNX, int8, and the sessions that run the result."""
