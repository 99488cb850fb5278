"""The card that says how a model was made."""

import re
from collections.abc import Iterable
from pathlib import Path

from nsqa.formats.text import read_text
from nsqa.models.folder import CARD_FILE, ModelFolder

TITLE = "# An nsqa model"


def card_up_to(origin: ModelFolder, part: str) -> str:
    """Its card without the section on that part, and then that section's heading."""
    heading, file = f"## {part.capitalize()}", origin.path / CARD_FILE
    others = re.sub(rf"(?ms)^{heading}$.*?(?=^## |\Z)", "", read_text(file) if file.exists() else TITLE)
    return f"{others.rstrip()}\n\n{heading}\n"


def write_card(
    folder: Path, config: Path, text: Iterable[str], heads: str, dev: Iterable[tuple[str, int, float]]
) -> None:
    """After the lines of `text`, each dev file's name, size and accuracy; `heads` names the last two."""
    lines = [
        *text,
        f"\n| dev file | {heads} |\n|---|---|---|",
        *(f"| {name} | {count:,} | {accuracy:.1%} |" for name, count, accuracy in dev),
        f"\nMade by `nsqa train {config.name}`, with this config:\n",
        f"```toml\n{read_text(config).strip()}\n```\n",
    ]
    (folder / CARD_FILE).write_text("\n".join(lines), "utf-8")
