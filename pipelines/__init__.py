"""Training configs, and the scripts behind every figure. Run one with `python -m pipelines.NAME`."""

from pathlib import Path

PIPELINES = Path(__file__).resolve().parent
CONFIGS = PIPELINES / "configs"
RESULTS = PIPELINES / "results"
