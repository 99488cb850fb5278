"""Recipes: where a public knowledge source lies, under which licence, and how to import it."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pydantic import Field, field_validator

from nsqa.assets.downloads import fetch
from nsqa.assets.shipped import RECIPES, recipe_names
from nsqa.errors import InputError, choose, unknown_name
from nsqa.formats.settings import Settings, read_settings
from nsqa.kb.sources import IMPORTERS, KnowledgeSource


class RecipePart(Settings):
    """One download. `name` is what its facts cite before the file's name."""

    name: str = Field(pattern=r"^\w[\w.-]*$")
    url: str = Field(pattern=r"^https?://[^/\s]+")
    sha256: str | None = Field(None, pattern=r"^[0-9a-fA-F]{64}$")
    licence: str = Field(min_length=1)
    citation: str = ""
    members: tuple[str, ...] = ()
    format: str | None = None

    @field_validator("format")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        if name is not None:
            choose("source format", name, IMPORTERS)
        return name


class _RecipeFile(Settings):
    description: str
    include: tuple[str, ...] = ()
    parts: tuple[RecipePart, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """`parts` holds those of included recipes too."""

    name: str
    description: str
    parts: tuple[RecipePart, ...]


def load_recipe(name: str | PathLike[str]) -> Recipe:
    """A shipped recipe by its name, or a user's own by the path of its .toml file."""
    return _load(_locate(str(name), Path()), ())


def fetch_sources(recipe: Recipe) -> list[KnowledgeSource]:
    """Download, verify and unpack each part that the cache lacks."""
    return [
        KnowledgeSource(fetch(part.url, part.sha256, part.members), part.format, part.name)
        for part in recipe.parts
    ]


def _locate(name: str, base: Path) -> Path:
    if name in recipe_names():
        return RECIPES / f"{name}.toml"
    if name.lower().endswith(".toml"):
        return base / name
    raise unknown_name("recipe", name, recipe_names(), also="the path of a .toml file")


def _load(path: Path, including: tuple[Path, ...]) -> Recipe:
    if path.resolve() in including:
        raise InputError("includes itself. Remove it from `include`.", path)
    content = read_settings(_RecipeFile, path)
    included = [_load(_locate(name, path.parent), (*including, path.resolve())) for name in content.include]
    parts = tuple(dict.fromkeys([*(part for recipe in included for part in recipe.parts), *content.parts]))
    if not parts:
        raise InputError("names no source. Add a [[parts]] table, or `include`.", path)
    names = [part.name for part in parts]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two parts are called {repeated[0]!r}. Rename one.", path)
    return Recipe(path.stem, content.description, parts)
