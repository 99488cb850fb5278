"""The templates. They escape every value, which is what keeps a user's text from becoming markup."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from nsqa.render.conditions import conditions_caption


def render(template: str, /, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def asset(name: str) -> Markup:
    """A style sheet or script of the package's own, to be set into a page as it is."""
    return Markup((files("nsqa.render.pages") / "templates" / name).read_text("utf-8"))


def digest(name: str) -> Markup:
    """How a Content-Security-Policy names that asset."""
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("nsqa.render.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["asset"] = asset
    environment.filters.update(percent=_percent, number=count_text, conditions_caption=conditions_caption)
    return environment


def _percent(share: float, decimals: int = 1) -> str:
    return f"{share:.{decimals}%}"


def count_text(count: float) -> str:
    """A tie earns a fraction."""
    return f"{count:,.2f}".rstrip("0").removesuffix(".")
