"""The error for a package of an extra that is not installed, wherever nsqa imports it."""

import sys
import traceback

from nsqa.errors import missing_extra

TORCH_EXTRA = frozenset({"torch", "transformers", "peft", "sentence_transformers", "sklearn", "scipy"})
SERVE_EXTRA = frozenset({"fastapi", "starlette", "uvicorn"})
_EXTRAS = dict.fromkeys(TORCH_EXTRA, "torch") | dict.fromkeys(SERVE_EXTRA, "serve")


class _ExtraFinder:
    """It stands last, so it is asked only for what no other finder has. Others' imports fail as usual."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> None:
        if name in _EXTRAS:
            frames = traceback.walk_stack(sys._getframe(1))
            callers = (frame.f_globals.get("__name__", "") for frame, _ in frames)
            if next((one for one in callers if "importlib" not in one), "").startswith("nsqa."):
                raise missing_extra(f"{name} is not installed. This", _EXTRAS[name])


def explain_missing_extras() -> None:
    if _ExtraFinder not in sys.meta_path:
        sys.meta_path.append(_ExtraFinder)
