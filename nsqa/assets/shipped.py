"""Where the data that ships with the package lies."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent

MODELS = _HERE / "models"
ENCODERS = _HERE / "encoders"
# A wheel carries knowledge/ inside this package; a checkout keeps it at the top level.
KNOWLEDGE = _HERE / "knowledge" if (_HERE / "knowledge").is_dir() else _HERE.parents[1] / "knowledge"
RECIPES = KNOWLEDGE / "recipes"


def model_names() -> list[str]:
    return sorted(config.parent.name for config in MODELS.glob("*/config.json"))


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.toml"))
