import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from nsqa.models.paper import glove
from nsqa.models.paper.attention import DecomposableAttention, number_words
from nsqa.models.paper.config import AttentionConfig
from nsqa.models.paper.network import AttentionNetwork, pieces, vector_size, windows
from nsqa.models.paper.nsnet import NSnetLayers

PAIRS = [
    (glove.tokenize(premise), glove.tokenize(statement))
    for premise, statement in [
        ("Owls hunt mice at night, in woods and over fields.", "Owls hunt."),
        ("Ice melts.", "Warm air melts the ice of lakes."),
        ("", "___"),
    ]
]


def network(**settings):
    torch.manual_seed(0)
    return AttentionNetwork(AttentionConfig(hidden_size=8, **settings)).eval()


def test_attention_agrees_with_a_worked_example():
    attention = DecomposableAttention(nn.Identity(), nn.Identity(), nn.Identity(), nn.Identity())
    words, (premise, hypothesis) = number_words([["a", "b"], ["a"]])
    assert words == ["a", "b"]
    _, pooled = attention(torch.eye(2), [premise], [hypothesis])
    # Both premise words can only attend to "a". The hypothesis's "a" gives them e/(e+1) and 1/(e+1).
    assert pooled[0].tolist() == pytest.approx([1, 1, 2, 0, 1, 0, 0.731059, 0.268941], abs=1e-6)


@pytest.mark.parametrize("encoder", ["average", "lstm"])
def test_a_batch_equals_single_calls(encoder):
    model = network(encoder=encoder)

    def read(pairs):
        logits, pooled = model(pairs)
        return torch.cat([logits, model.describe([statement for _, statement in pairs], pooled)], 1)

    assert read(PAIRS).shape[1] == 2 + vector_size(model.config)
    torch.testing.assert_close(read(PAIRS), torch.cat([read([pair]) for pair in PAIRS]))


def test_nsnet_reaches_every_weight_with_its_gradient():
    model = network(encoder="lstm")
    layers = NSnetLayers(vector_size(model.config))
    logits, pooled = model(PAIRS)
    vectors = model.describe([statement for _, statement in PAIRS], pooled)
    layers(logits.softmax(1)[:, 0], torch.rand(3), torch.rand(3, 100), vectors, [2, 1])[:, 0].sum().backward()
    assert all(weight.grad.any() for weight in (*model.parameters(), *layers.parameters()))


@given(st.integers(0, 200), st.integers(2, 50))
def test_windows_and_pieces_keep_every_word_within_the_cap(length, cap):
    words = tuple(range(length))
    assert sum(pieces(words, cap), ()) == words
    assert set().union(*windows(words, cap)) == set(words)
    assert max(map(len, pieces(words, cap) + windows(words, cap))) <= cap


def test_a_statement_is_as_supported_as_its_weakest_piece_in_its_best_window():
    model = network(premise_words=4, sub_fact_words=2)

    def chance(premise, statement):
        return model([(tuple(premise.split()), tuple(statement.split()))])[0].softmax(1)[0, 0].item()

    seen = ["owls hunt mice and", "mice and ice melts"]
    expected = min(max(chance(window, piece) for window in seen) for piece in ["ice melts", "owls sing"])
    assert chance("owls hunt mice and ice melts", "ice melts owls sing") == pytest.approx(expected)


def test_words_that_share_a_glove_row_or_have_none_stay_apart():
    vectors = nn.functional.normalize(glove.embed(["mitosis", "meiosis", "zorblat", "zorblats", "quindle"]))
    cosines = vectors @ vectors.T
    assert 0.3 < cosines[0, 1] < 0.7  # half of each is the shared row
    assert cosines[2, 3] == pytest.approx(1)
    assert abs(cosines[2, 4]) < 0.2


def test_a_disguise_changes_content_words_but_not_their_likeness():
    words = ["the", ",", "zorblat", "quindle"]
    plain, disguised = glove.embed(words), glove.embed(words, disguised=True)
    assert (plain != disguised).any(1).tolist() == [False, False, True, True]
    assert disguised[2] @ disguised[3] == plain[2] @ plain[3]


def test_typographic_forms_give_the_same_words():
    assert glove.tokenize("The ﬁsh’s  “FIN”") == ("the", "fish", "'", "s", '"', "fin", '"')
