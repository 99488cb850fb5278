"""Export to ONNX, int8, and the sessions that run the result."""

import onnxruntime

onnxruntime.disable_telemetry_events()  # for a program that imported it before nsqa could stop its telemetry
