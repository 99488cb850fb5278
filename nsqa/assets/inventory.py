"""What a folder of the cache held when it was made, in a form that is cheap enough to check at each start."""

import json
import os
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.runtime.files import staged

_END_BYTES = 4096  # an interrupted copy may have its full size, but not its end


def take_inventory(draft: Path, folder: Path) -> None:
    """Note the files of the `draft` that is about to become `folder`. Hidden ones are tools' own."""
    names = (file.relative_to(draft) for file in sorted(draft.rglob("*")) if file.is_file())
    shown = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    with staged(_inventory(folder)) as file:
        file.write_text(json.dumps({name.as_posix(): _marks(draft / name) for name in shown}), "ascii")


def damage(folder: Path) -> str | None:
    """What is wrong with the folder, if anything. One of an earlier release has no inventory, and passes."""
    try:
        noted = dict(json.loads(_inventory(folder).read_bytes()))
    except FileNotFoundError:
        return None if any(folder.iterdir()) else "it is empty"
    except (ValueError, TypeError):
        return "the list of its files cannot be read"
    for name, marks in noted.items():
        try:
            if _marks(folder / name) != marks:
                return f"{name} is cut short or altered"
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return f"{name} is missing"
    return None


def _inventory(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.files")


def _marks(file: Path) -> str:
    with file.open("rb", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - _END_BYTES))
        return f"{size} {xxh3_64_hexdigest(stream.read(_END_BYTES))}"
