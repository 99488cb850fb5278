import os
import subprocess
import sys


def run(script, home):
    """In a process that inherits no switch, and no sign of CI, at which ONNX Runtime keeps quiet anyway."""
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    return subprocess.check_output(
        [sys.executable, "-c", script], env=environment | {"HOME": str(home)}, text=True
    )


def test_onnx_runtime_makes_no_device_id_once_nsqa_is_imported(tmp_path):
    script = "import os, nsqa; print(os.environ['ORT_DISABLE_TELEMETRY']); import onnxruntime"
    assert (run(script, tmp_path), list(tmp_path.iterdir())) == ("1\n", [])


def test_an_onnx_runtime_that_was_imported_first_is_silenced_before_any_session(tmp_path):
    script = """
import sys, types
sys.modules["onnxruntime"] = types.SimpleNamespace(disable_telemetry_events=lambda: print("off"))
import nsqa.runtime.onnx.session
"""
    assert run(script, tmp_path) == "off\n"
