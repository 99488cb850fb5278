"""spaCy's English pipelines. pip cannot find them by name, so they come from conda-forge, with no conda."""

import shutil
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from nsqa.assets.cache import cached, offline_advice
from nsqa.assets.downloads import fetch_into
from nsqa.errors import choose

DEFAULT_PIPELINE = "en_core_web_lg"
_VERSION, _BUILD = "3.8.0", "pyhd8ed1ab_0.conda"
_CHANNEL = "https://conda.anaconda.org/conda-forge"
_SHA256 = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    "en_core_web_lg": "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
}
# Later releases replaced GloVe Common Crawl with spaCy's own vectors.
_GLOVE = "en_core_web_md", "3.3.0", "pyhd8ed1ab_1.tar.bz2"
_GLOVE_SHA256 = "8b66edfbacb245945209f3ba8db5b5e87db8c6cd33aeebd47d96d76f915b998d"


def spacy_pipeline(name: str = DEFAULT_PIPELINE) -> Path:
    """The folder to give `spacy.load`: the installed package's if there is one, else the cache's."""
    return _pipeline(name, _VERSION, _BUILD, choose("spaCy pipeline", name, _SHA256))


def glove_pipeline() -> Path:
    """The folder of the pipeline whose vectors are GloVe's. It is too old for this spaCy to load."""
    return _pipeline(*_GLOVE, _GLOVE_SHA256)


def _pipeline(name: str, version: str, build: str, sha256: str) -> Path:
    release = f"{name}-{version}"
    spec = find_spec(name)
    if spec and spec.origin and (installed := Path(spec.origin).with_name(release)).is_dir():
        return installed
    return cached(f"spacy/{release}", partial(_download, name, release, build, sha256)) / release


def _download(name: str, release: str, build: str, sha256: str, folder: Path) -> None:
    url, package = f"{_CHANNEL}/noarch/spacy-model-{release}-{build}", folder / "package"
    other_way = f"Or run `python -m spacy download {name}`. " if release.endswith(_VERSION) else ""
    package.mkdir()
    fetch_into(package, url, sha256, other_way=other_way + offline_advice())
    (package / "site-packages" / name / release).rename(folder / release)
    shutil.rmtree(package)
