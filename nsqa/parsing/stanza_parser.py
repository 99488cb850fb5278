"""The stanza back end, which speaks Universal Dependencies itself."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nsqa.assets.cache import cached
from nsqa.assets.downloads import download
from nsqa.errors import DownloadError, InputError, first_line, missing_extra
from nsqa.parsing.conllu_parser import ConlluRow, Token, build_tree, penn_tag
from nsqa.parsing.sentences import Sentence, parse_by_sentence
from nsqa.parsing.tree import Tree
from nsqa.runtime.libraries import overridden

_PROCESSORS = "tokenize,pos,lemma,depparse"
_LOCK = threading.Lock()


class StanzaParser:
    """`folder` holds stanza's resources.json and `en/`. Without one, the English models are downloaded."""

    def __init__(self, folder: str | None = None) -> None:
        if find_spec("stanza") is None:
            raise missing_extra("The stanza parser", "stanza")
        self.folder = Path(folder).expanduser() if folder else None
        if self.folder and not (self.folder / "resources.json").is_file():
            raise InputError(
                "is not a folder of stanza models: it has no resources.json. "
                "Give the folder that stanza.download wrote.",
                self.folder,
            )

    def parse(self, texts: Iterable[str]) -> Iterator[list[Tree]]:
        return parse_by_sentence(texts, self._parse_sentences)

    def _parse_sentences(self, sentences: Sequence[Sentence]) -> list[list[Tree]]:
        with _LOCK:
            documents = _load(self.folder).bulk_process([sentence.text for sentence in sentences])
        return [
            [build_tree(_token(token, sentence.start) for token in one.tokens) for one in document.sentences]
            for document, sentence in zip(documents, sentences, strict=True)
        ]


@cache
def _load(folder: Path | None) -> Any:
    import stanza

    folder = folder or cached(f"stanza/{stanza.__resources_version__}", _download)
    try:
        return stanza.Pipeline(
            "en",
            dir=str(folder),
            processors=_PROCESSORS,
            download_method=None,
            use_gpu=False,
            logging_level="ERROR",
        )
    except Exception as error:  # stanza passes on whatever json, torch or the file system raised
        cause = first_line(error)
        raise InputError(f"stanza cannot load its English {_PROCESSORS} models: {cause}", folder) from error


def _download(folder: Path) -> None:
    from stanza.resources import common

    other_way = "Or name a folder of stanza's models with --parser stanza:FOLDER."

    def download_file(url: str, path: str, *_: object, **__: object) -> None:
        """In place of stanza's own, which has no time limit, and leaves copies in the home folder."""
        download(url, Path(path), None, other_way)

    try:
        with overridden(vars(common), download_file=download_file):
            common.download("en", model_dir=str(folder), processors=_PROCESSORS, logging_level="ERROR")
    except ValueError as error:  # a wrong checksum, or a list of models that is no JSON
        raise DownloadError(f"stanza's download is damaged: {first_line(error)}. {other_way}") from error


def _token(token: Any, offset: int) -> Token:
    return (offset + token.start_char, offset + token.end_char), [_row(word) for word in token.words]


def _row(word: Any) -> ConlluRow:
    return ConlluRow(word.text, penn_tag(word.xpos, word.upos, word.feats or ""), word.head, word.deprel)
