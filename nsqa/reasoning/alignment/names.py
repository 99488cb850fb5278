"""What a word's spelling alone says of whether it is a name."""

from functools import cache, partial
from pathlib import Path

from nsqa.assets.cache import cached
from nsqa.assets.spacy_models import spacy_pipeline
from nsqa.encoders.word_vectors import UNKNOWN, spacy_vectors
from nsqa.language import morphology
from nsqa.language.questions.lexicon import FUNCTION_WORDS
from nsqa.language.words import is_stop_word

_FILE = "names.txt"
_LEEWAY = 2.5  # in rank, so that "Mark" and "Bill" count


def is_common(word: str) -> bool:
    """Whether the dictionary has the lower-case word."""
    return morphology.is_known(word) or word in FUNCTION_WORDS or is_stop_word(word)


def is_coined(word: str) -> bool:
    """Whether English lacks the word, even as a name."""
    return (
        word.isalpha() and not is_common(word.lower()) and spacy_vectors().find(word.casefold())[0] == UNKNOWN
    )


def is_mostly_a_name(word: str) -> bool:
    """Whether it is about as common with a capital as without: "Mark" is, and "Water" is not."""
    return word.casefold() in _names()


@cache
def _names() -> frozenset[str]:
    pipeline = spacy_pipeline()
    folder = cached(f"spacy/{pipeline.name}-names", partial(_write_names, pipeline))
    return frozenset((folder / _FILE).read_text("utf-8").split())


def _write_names(pipeline: Path, folder: Path) -> None:
    """The pipeline lists the spellings that have a vector, the commonest first."""
    import srsly
    from spacy.strings import StringStore

    strings = StringStore().from_disk(pipeline / "vocab" / "strings.json")
    keys = srsly.read_msgpack(pipeline / "vocab" / "key2row")
    ranks = {strings[key]: rank for rank, key in enumerate(keys) if key in strings}
    names = (
        word.casefold()
        for word, rank in ranks.items()
        if word.isalpha() and word.istitle() and rank < _LEEWAY * ranks.get(word.lower(), len(keys))
    )
    (folder / _FILE).write_text("\n".join(names), "utf-8")
