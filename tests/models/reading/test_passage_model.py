"""The exported reranker and reader, against the same models as transformers runs them."""

import pytest

from nsqa.models.entailment.in_torch import TorchSession
from nsqa.models.entailment.pair_inputs import PairTokenizer, collate
from nsqa.models.folder import ModelFolder
from nsqa.models.reading.networks import PassageNetwork, merged_reader
from nsqa.models.reading.passage_model import windows
from nsqa.models.reading.reranker import RERANKER

PAIRS = [
    ("Who runs the mill?", "The mill at Varn was built in 1840. Ada Quill has run it since the spring."),
    ("When is rent due?", "Rent is due on Monday."),
    ("Who runs the mill?", "Ferns like shade."),
]


@pytest.fixture(scope="module")
def models():
    return ModelFolder.open("default").passage_models()


def original(network, origin):
    """Each pair's tokens and logits, read alone."""
    session = TorchSession(network, "cpu")
    return [
        (one, session.run(collate([one]))[0][0]) for [one] in windows(PairTokenizer(origin.fetch()), PAIRS)
    ]


def test_the_reranker_in_int8_is_near_to_the_original(models):
    expected = [logits[0] for _, logits in original(PassageNetwork(RERANKER, reads_spans=False), RERANKER)]
    assert models.relevance(PAIRS) == pytest.approx(expected, abs=0.6)


def test_the_reader_in_int8_finds_the_originals_span(models):
    adapter, weights = ModelFolder.open("default").reading_part("reader")
    expected = original(merged_reader(adapter, weights), adapter.backbone)
    for [best, *_], (tokens, logits) in zip(models.spans(PAIRS[:2]), expected, strict=False):
        first, last = logits.argmax(0)
        assert best.span == (tokens.offsets[first, 0], tokens.offsets[last, 1])
        assert best.margin == pytest.approx(logits.max(0).sum() - logits[0].sum(), abs=2)


def test_the_reader_finds_a_span_past_its_own_length_and_says_when_there_is_none(models):
    text = "Ferns like shade. " * 130 + "Ada Quill runs the mill." + " Ferns like shade." * 30
    found, none = models.spans([("Who runs the mill?", text), PAIRS[2]])
    assert {text[slice(*one.span)].strip(): one.margin for one in found}["Ada Quill"] > 0 > none[0].margin
