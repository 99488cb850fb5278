"""Public files and archives: downloaded once, verified, and unpacked into the cache."""

import hashlib
import json
import logging
import lzma
import os
import shutil
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from xopen import xopen

from nsqa.assets.cache import cached
from nsqa.errors import DownloadError, first_line
from nsqa.runtime.files import checksum
from nsqa.runtime.progress import download_progress

log = logging.getLogger(__name__)

_HUB = "https://huggingface.co"
_ARCHIVES = (".zip", ".conda", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_MAGIC = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ"}
_UNPACKING_ERRORS = zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, RuntimeError
_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 30  # of silence
_PAUSES = (1, 4)  # seconds before the second and the third try

_Member = tuple[str, Callable[[], IO[bytes] | None]]


def fetch(url: str, sha256: str | None = None, members: Sequence[str] = ()) -> Path:
    """A folder of the cache with the file at `url`, or with the wanted files of that zip or tar archive.

    A pattern in `members` is matched against the end of a member's path, so `tables/*.tsv` works whatever
    the archive's top folder is called. The file keeps the part of its path that the pattern covers.
    With no pattern, all of an archive is unpacked.
    """
    key = hashlib.sha256(json.dumps([url, sha256, list(members)]).encode()).hexdigest()[:16]
    other_way = "A copy that you get another way can be given to `nsqa kb build` or `nsqa evaluate`."
    return cached(f"downloads/{key}", lambda folder: fetch_into(folder, url, sha256, members, other_way))


def fetch_into(
    folder: Path, url: str, sha256: str | None, members: Sequence[str] = (), other_way: str = ""
) -> None:
    """Fill an empty folder as `fetch` does."""
    name = _safe_path(unquote(urlsplit(url).path)).name or "download"
    if not name.lower().endswith(_ARCHIVES):
        _check_content(download(url, folder / name, sha256, other_way), url)
        return
    archive = download(url, folder / f".{name}", sha256, other_way)
    try:
        _unpack(archive, members, folder, url)
    except _UNPACKING_ERRORS as error:
        raise _damaged(url, f"it cannot be unpacked ({first_line(error).rstrip(':')})") from error
    archive.unlink()


def download(url: str, target: Path, sha256: str | None, other_way: str) -> Path:
    """One file, with a time limit, retries and a progress bar. `other_way` ends the message of a failure."""
    from requests import RequestException

    url = url.replace(f"{_HUB}/", (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/") + "/")
    log.info("Downloading %s (once)", url)
    for pause in (*_PAUSES, None):
        try:
            # Only a checksum can show that the parts from two tries belong together.
            _receive(url, target, target.stat().st_size if sha256 and target.exists() else 0)
            break
        except RequestException as error:
            status = 0 if error.response is None else error.response.status_code
            cause = f"HTTP {status}" if status else type(error).__name__
            if "timed out" in str(error):  # within the body, it comes as a ConnectionError
                cause = f"the server sent nothing for {_TIMEOUT_SECONDS} seconds"
            if pause is None or (400 <= status < 500 and status not in (408, 429)):
                raise DownloadError(
                    f"could not download {url} ({cause}). Check the connection and the address, then run "
                    f"the command again. {other_way}"
                ) from error
            log.warning("The download failed (%s). Trying again.", cause)
            time.sleep(pause)
    if sha256 and (found := checksum(target, "sha256")) != sha256.lower():
        raise _damaged(url, f"its sha256 is {found}, not {sha256}")
    return target


def _receive(url: str, target: Path, start: int) -> None:
    import requests

    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"} if start else {}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        start = start if response.status_code == 206 else 0  # a server may ignore the range
        length = response.headers.get("Content-Length", "")
        total = start + int(length) if length.isdecimal() else None
        bar = download_progress(target.name.lstrip("."), total, start)
        with bar, target.open("ab" if start else "wb") as sink:
            for chunk in response.iter_content(_CHUNK_BYTES):
                bar.update(sink.write(chunk))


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
        fitting = [pattern for pattern in patterns if PurePosixPath(pattern).parts and path.match(pattern)]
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
    elif archive.name.lower().endswith(".conda"):  # a zip that holds the files as pkg-*.tar.zst
        with zipfile.ZipFile(archive) as zipped:
            for name in filter(lambda name: name.startswith("pkg-"), zipped.namelist()):
                with zipped.open(name) as packed, xopen(packed, "rb", format="zst", threads=0) as stream:
                    yield from _tar_files(fileobj=stream, mode="r|")
    else:
        yield from _tar_files(name=archive)


def _tar_files(**source: Any) -> Iterator[_Member]:
    with tarfile.open(**source) as tar:
        yield from ((info.name, partial(tar.extractfile, info)) for info in tar if info.isfile())


def _safe_path(name: str) -> PurePosixPath:
    """The name without the parts that could lead out of a folder: a root, a drive or `..`."""
    parts = name.replace("\\", "/").split("/")
    return PurePosixPath(*(part.replace(":", "_") for part in parts if part.strip(". ")))
