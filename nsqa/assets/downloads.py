"""Public files and archives: downloaded once, verified, and unpacked into the cache."""

import hashlib
import json
import logging
import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

from nsqa.assets.cache import cached
from nsqa.errors import DownloadError
from nsqa.runtime.progress import progress

log = logging.getLogger(__name__)

_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_MAGIC = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ"}
_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 60

_Member = tuple[str, Callable[[], IO[bytes] | None]]


def fetch(url: str, sha256: str | None = None, members: Sequence[str] = ()) -> Path:
    """A folder of the cache with the file at `url`, or with the wanted files of that zip or tar archive.

    A pattern in `members` is matched against the end of a member's path, so `tables/*.tsv` works whatever
    the archive's top folder is called. The file keeps the part of its path that the pattern covers.
    With no pattern, all of an archive is unpacked.
    """
    key = hashlib.sha256(json.dumps([url, sha256, list(members)]).encode()).hexdigest()[:16]
    return cached(f"downloads/{key}", partial(_fill, url, sha256, members))


def _fill(url: str, sha256: str | None, members: Sequence[str], folder: Path) -> None:
    name = _safe_path(unquote(urlsplit(url).path)).name or "download"
    if not name.lower().endswith((".zip", *_TARS)):
        _check_content(_download(url, sha256, folder / name), url)
        return
    archive = _download(url, sha256, folder / f".{name}")
    try:
        _unpack(archive, members, folder, url)
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        RuntimeError,
    ) as error:
        raise _damaged(url, f"it cannot be unpacked ({str(error).splitlines()[0].rstrip(':')})") from error
    archive.unlink()


def _download(url: str, sha256: str | None, target: Path) -> Path:
    import pooch
    from requests import RequestException

    log.info("Downloading %s (once)", url)
    try:
        # pooch tests the bar's truth, which needs a total, before it sets the real one.
        with progress(target.name.lstrip("."), total=1, unit="B") as bar:
            bar.unit_scale = True
            pooch.HTTPDownloader(bar, _CHUNK_BYTES, timeout=_TIMEOUT_SECONDS)(url, target, None)
    except RequestException as error:
        cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise DownloadError(
            f"could not download {url} ({cause}). Check the connection and the address, then run the "
            "command again. A copy that you get another way can be given to `nsqa kb build` or "
            "`nsqa evaluate`."
        ) from error
    if sha256 and (found := pooch.file_hash(str(target))) != sha256.lower():
        raise _damaged(url, f"its sha256 is {found}, not {sha256}")
    return target


def _check_content(file: Path, url: str) -> None:
    """With no checksum to fail, a login page or an error page would stay in the cache for good."""
    with file.open("rb") as stream:
        start = stream.read(64)
    is_page = start.lstrip().lower().startswith((b"<!doctype html", b"<html"))
    if not start or is_page or not start.startswith(_MAGIC.get(file.suffix.lower(), b"")):
        raise _damaged(url, "it is not the kind of file that its name says")


def _damaged(url: str, cause: str) -> DownloadError:
    return DownloadError(
        f"the download of {url} was discarded, because {cause}. Run the command again. If this repeats, a "
        "proxy may answer in the server's place, or the file has changed and its recipe needs correcting."
    )


def _unpack(archive: Path, patterns: Sequence[str], folder: Path, url: str) -> None:
    unmatched, names = set(patterns), []
    for name, open_member in _files(archive):
        names.append(name)
        path = _safe_path(name)
        if not path.parts or path.name.startswith("._"):  # macOS adds a "._" twin to each file
            continue
        fitting = [pattern for pattern in patterns if _matches(path, pattern)]
        if patterns and not fitting:
            continue
        unmatched.difference_update(fitting)
        target = folder.joinpath(*path.parts[-len(PurePosixPath(fitting[0]).parts) if fitting else 0 :])
        if target.exists():
            raise DownloadError(f"{url} has two members called {target.name}. Make `members` more exact.")
        target.parent.mkdir(parents=True, exist_ok=True)
        if source := open_member():
            with source, target.open("wb") as sink:
                shutil.copyfileobj(source, sink)
    if unmatched:
        listing = ", ".join(names[:10]) + (", ..." if names[10:] else "")
        raise DownloadError(
            f"{url} has no member that matches {', '.join(sorted(unmatched))}. "
            f"It holds {listing or 'nothing'}. Correct `members` in the recipe."
        )


def _files(archive: Path) -> Iterator[_Member]:
    """Regular files only, and only their bytes: no link or device is ever made."""
    if archive.name.lower().endswith(".zip"):
        with zipfile.ZipFile(archive) as zipped:
            yield from ((i.filename, partial(zipped.open, i)) for i in zipped.infolist() if not i.is_dir())
    else:
        with tarfile.open(archive) as tar:
            yield from ((info.name, partial(tar.extractfile, info)) for info in tar if info.isfile())


def _safe_path(name: str) -> PurePosixPath:
    """The name without the parts that could lead out of a folder: a root, a drive or `..`."""
    parts = name.replace("\\", "/").split("/")
    return PurePosixPath(*(part.replace(":", "_") for part in parts if part.strip(". ")))


def _matches(path: PurePosixPath, pattern: str) -> bool:
    wanted = PurePosixPath(pattern).parts
    return 0 < len(wanted) <= len(path.parts) and all(map(fnmatchcase, path.parts[-len(wanted) :], wanted))
