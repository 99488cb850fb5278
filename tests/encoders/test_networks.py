from functools import reduce

import numpy as np
import pytest
import torch
from pydantic import TypeAdapter

from nsqa.encoders import make_encoder
from nsqa.encoders.cmow import initial_matrices, tree_product
from nsqa.encoders.folder import save_encoder
from nsqa.encoders.networks import NetworkSettings, make_network
from nsqa.encoders.power_means import power_mean
from nsqa.encoders.vocabulary import MAX_WORDS, Vocabulary, split_words

SMALL = {
    "cbow": {"matrix_size": 4},
    "cmow": {"matrix_size": 4},
    "hybrid": {"matrix_size": 4},
    "sent2vec": {"size": 16, "bigram_buckets": 101},
    "skip-thought": {"size": 16},
    "infersent": {"size": 16},
    "use-dan": {"bigram_buckets": 101, "hidden_size": 8},
    "use-transformer": {"hidden_size": 8},
}
CORPUS = ["owls eat mice at night", "owls eat mice in winter", "mice eat seeds at night"] * 2
TEXTS = [
    "Owls eat mice.",
    "mice eat owls",
    "owls",
    "",
    "zorbles flimp",
    "\udcff ?",
    "owls eat mice at night " * 5000,
]


def make(kind, ngrams=10):
    settings = TypeAdapter(NetworkSettings).validate_python({"kind": kind, **SMALL[kind]})
    torch.manual_seed(0)
    return make_network(
        settings, Vocabulary.count(list(map(split_words, CORPUS)), 100, ngrams)
    ).eval(), settings


@pytest.mark.parametrize("kind", SMALL)
def test_any_text_gives_finite_vectors_that_ignore_the_batch_and_survive_saving(kind, tmp_path):
    network, settings = make(kind)
    vectors = network.encode(TEXTS)
    assert vectors.shape == (len(TEXTS), network.size)
    assert np.linalg.norm(vectors[[0, 1, 2, 4, 5, 6]], axis=1) == pytest.approx(1, abs=1e-5)
    assert np.isfinite(vectors).all()
    assert vectors == pytest.approx(np.vstack([network.encode([text]) for text in TEXTS]), abs=1e-4)
    save_encoder(network, settings, tmp_path)
    assert make_encoder(tmp_path).encode(TEXTS[:-1]) == pytest.approx(vectors[:-1], abs=5e-3)
    assert make_encoder(tmp_path).encode([]).shape == (0, network.size)


@pytest.mark.parametrize("kind", [kind for kind in SMALL if kind != "use-dan"])  # its bigrams start at zero
def test_only_cbow_is_blind_to_word_order(kind):
    first, second = make(kind)[0].encode(["owls eat mice", "mice eat owls"])
    assert np.allclose(first, second, atol=1e-6) == (kind == "cbow")


@pytest.mark.parametrize("length", [1, 2, 3, 5, 8, 13, 33])
def test_the_tree_gives_the_left_to_right_product(length):
    torch.manual_seed(length)
    matrices = initial_matrices(3 * length, 5, "identity").double().unflatten(0, (3, length))
    assert torch.allclose(tree_product(matrices), reduce(torch.matmul, matrices.unbind(1)))


@pytest.mark.parametrize("scale", [2, 0.5])
def test_a_product_beyond_a_floats_range_keeps_its_direction(scale):
    torch.manual_seed(0)
    matrices = scale * initial_matrices(300, 5, "identity")
    truth, found = reduce(torch.matmul, matrices.double()), tree_product(matrices[None])[0].double()
    assert truth.abs().max().log10().abs() > 70
    assert torch.allclose(found / found.norm(), truth / truth.norm(), atol=1e-4)


def test_cached_ngrams_spare_factors_and_give_the_plain_product():
    network, _ = make("cmow", ngrams=50)
    rows = network.read(["owls eat mice at night", "seeds eat owls", "zorbles eat mice at", "night"])
    assert [len(network.factors(words)) for words in rows] == [2, 3, 2, 1]
    plain = [reduce(torch.matmul, network.table[words].view(-1, 4, 4)).flatten() for words in rows]
    assert torch.allclose(network(rows), torch.stack(plain), atol=1e-5)


@pytest.mark.parametrize(
    ("name", "diagonal", "spread"), [("identity", 1, 0.1), ("normal", 0, 0.1), ("glorot", 0, 0.2)]
)
def test_initialisations(name, diagonal, spread):
    noise = initial_matrices(400, 25, name) - diagonal * torch.eye(25)
    assert noise.diagonal(dim1=1, dim2=2).mean().item() == pytest.approx(0, abs=0.02)
    assert noise.std().item() == pytest.approx(spread, rel=0.02)


@pytest.mark.parametrize(
    ("power", "expected"),
    [(1, [2, -1]), (np.inf, [3, 0]), (-np.inf, [1, -2]), (3, [14 ** (1 / 3), -(4 ** (1 / 3))])],
)
def test_power_means(power, expected):
    assert power_mean(np.array([[1, -2], [3, 0]], np.float32), power) == pytest.approx(expected)


def test_words_are_the_same_in_tokenised_and_running_text():
    expected = ["it", "is", "not", "hot", ",", "so", "café", "can", "not", "melt", "."]
    assert split_words("It isn’t hot, so cafe\u0301 can't melt.") == expected
    assert split_words("it is n't hot , so café ca n't melt .") == expected
    assert len(split_words("a " * 5000)) == MAX_WORDS


def test_unknown_words_have_rows_of_their_own():
    vocabulary = Vocabulary.count([["a", "b", "b"], ["b", "a", "c"]], 10)
    rows = vocabulary.rows(["b", "a", "zorbles", "flimpers", "zorbles"])
    assert rows[:2] == [1, 2]
    assert 2 < rows[2] == rows[4] != rows[3]
    assert max(rows) < len(vocabulary)
