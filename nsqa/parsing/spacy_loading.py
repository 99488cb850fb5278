"""Load a spaCy pipeline quickly, and with no more than the rules need."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from nsqa.assets.spacy_models import spacy_pipeline
from nsqa.errors import InputError
from nsqa.runtime.libraries import HIDE_TORCH

if TYPE_CHECKING:
    from spacy.language import Language

# The rules need Penn tags and heads only. The other components would cost a third of the time.
_UNUSED = ("ner", "senter", "attribute_ruler", "lemmatizer")


@cache
def load_pipeline(model: str) -> "Language":
    is_own = Path(model).is_dir()
    folder = Path(model) if is_own else spacy_pipeline(model)
    if not is_own:  # a user's own pipeline may run on torch
        _import_thinc()
    import spacy
    from thinc.api import NumpyOps

    try:
        nlp = spacy.load(folder, exclude=_UNUSED) if is_own else _mapped(folder)
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"is not a spaCy pipeline that can be loaded: {error}", folder) from error
    if not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise InputError("this spaCy pipeline has no tagger or no parser. Give one with both.", folder)
    # NumPy's BLAS is twice as fast as the BLIS that thinc bundles, and gives the same parses.
    operations = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            layer.ops = operations
    return nlp


def _import_thinc() -> None:
    if HIDE_TORCH.is_set() and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]  # makes its import fail
        try:
            import_module("thinc.compat")
        finally:
            del sys.modules["torch"]


def _mapped(folder: Path) -> "Language":
    """With its vectors memory-mapped, and without the spellings of their words, which nothing reads."""
    import spacy

    from nsqa.parsing.spacy_rows import vector_rows
    from nsqa.runtime.arrays import mapped_table

    nlp = spacy.load(folder, exclude=[*_UNUSED, "strings", "vectors"])
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(label)
    vectors = nlp.vocab.vectors
    vectors.data = mapped_table(folder / "vocab" / "vectors", "c")
    vectors.key2row = vector_rows(folder)
    return nlp
