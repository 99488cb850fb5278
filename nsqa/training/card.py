"""The card that says how a model was made."""

from collections.abc import Mapping
from pathlib import Path

from nsqa.evaluation.accuracy import Evaluation
from nsqa.training.config import TrainingConfig


def model_card(
    config_name: str,
    config_text: str,
    settings: TrainingConfig,
    kept: int,
    held: int,
    dev: Mapping[Path, Evaluation],
) -> str:
    rows = [
        f"| {number}. {file.name} | {score.count:,} | {score.accuracy:.1%} |"
        for number, (file, score) in enumerate(dev.items(), 1)
    ]
    lines = [
        "# An nsqa model",
        "",
        f"NSnet over `{settings.neural.backbone.name}` with a LoRA adapter and a sub-fact head.",
        f"The adapter was trained on {kept:,} labelled pairs and NSnet on {held:,} others, each with pairs",
        "generated from them by rule. Sub-fact targets are model-labelled. Dev chose the checkpoints:",
        "",
        "| dev file | pairs | accuracy (int8) |",
        "|---|---|---|",
        *rows,
        "",
        f"Made by `nsqa train {config_name}`, with this config:",
        "",
        "```toml",
        config_text.strip(),
        "```",
    ]
    return "\n".join(lines) + "\n"
