"""spaCy's English pipelines. pip cannot find them by name, so they come from conda-forge, with no conda."""

import asyncio
import importlib.util
import logging
import shutil
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from nsqa.assets.cache import cached, offline_advice
from nsqa.errors import DownloadError, choose, first_line

log = logging.getLogger(__name__)

DEFAULT_PIPELINE = "en_core_web_lg"
_VERSION = "3.8.0"
_CHANNEL = "conda-forge"
_SHA256 = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    "en_core_web_lg": "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
}
# Later releases replaced GloVe Common Crawl with spaCy's own vectors.
_GLOVE = "en_core_web_md", "3.3.0", "8b66edfbacb245945209f3ba8db5b5e87db8c6cd33aeebd47d96d76f915b998d"


def spacy_pipeline(name: str = DEFAULT_PIPELINE) -> Path:
    """The folder to give `spacy.load`: the installed package's if there is one, else the cache's."""
    return _pipeline(name, _VERSION, choose("spaCy pipeline", name, _SHA256))


def glove_pipeline() -> Path:
    """The folder of the pipeline whose vectors are GloVe's. It is too old for this spaCy to load."""
    return _pipeline(*_GLOVE)


def _pipeline(name: str, version: str, sha256: str) -> Path:
    release = f"{name}-{version}"
    spec = importlib.util.find_spec(name)
    if spec and spec.origin and (installed := Path(spec.origin).with_name(release)).is_dir():
        return installed
    return cached(f"spacy/{release}", partial(_download, name, release, sha256)) / release


def _download(name: str, release: str, sha256: str, folder: Path) -> None:
    log.info("Downloading the spaCy pipeline %s (once)", release)
    package = folder / "package"
    try:
        _run(_unpack(name, sha256, package))
    except Exception as error:  # rattler's errors share no base class
        cause = first_line(error)
        other_way = f", or run `python -m spacy download {name}`" if release.endswith(_VERSION) else ""
        raise DownloadError(
            f"could not download the spaCy pipeline {release} from {_CHANNEL}: {cause}\n"
            f"Check the connection and run the command again{other_way}. {offline_advice()}"
        ) from error
    (package / "site-packages" / name / release).rename(folder / release)
    shutil.rmtree(package)


def _run(work: Coroutine[None, None, None]) -> None:
    """In a thread of its own, because a notebook already runs an event loop in this one."""
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as pool:
        task = loop.create_task(work)
        try:
            pool.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)  # or Ctrl-C would wait for the download to end


async def _unpack(name: str, sha256: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    digest = bytes.fromhex(sha256)
    gateway = Gateway(cache_dir=folder / "index")
    found = await gateway.query([_CHANNEL], ["noarch"], [f"spacy-model-{name}"], recursive=False)
    urls = [record.url for records in found for record in records if record.sha256 == digest]
    if not urls:
        raise LookupError(f"the channel lists no package with sha256 {digest.hex()}")
    await download_and_extract(Client(), urls[0], folder, digest)
