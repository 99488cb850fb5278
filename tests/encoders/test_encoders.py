import gzip
import struct

import numpy as np
import pytest

from nsqa.assets.spacy_models import spacy_pipeline
from nsqa.encoders import ENCODERS, make_encoder, minilm
from nsqa.encoders.word_vectors import UNKNOWN, file_vectors, spacy_vectors
from nsqa.errors import InputError

TEXTS = ["A dog barks.", "The puppy is barking.", "Glaciers carve valleys over thousands of years."]
GLOVE = "the 1 0\nParis 0 2\n. . . 5 5\nparis 3 3\ncafé -1 0.5\n"
BINARY = b"4 2\n" + b"".join(
    word.encode() + b" " + struct.pack("<2f", *vector) + b"\n"
    for word, vector in {"the": (1, 0), "Paris": (0, 2), "paris": (3, 3), "café": (-1, 0.5)}.items()
)


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", ENCODERS)
def test_a_paraphrase_is_nearer_and_a_batch_equals_single_calls(name):
    encoder = make_encoder(name)
    texts = [*TEXTS, "A cat purrs.", "zorbles flimp", "word " * 2000, "\udcff x"]
    vectors = encoder.encode(texts)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.1
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors == pytest.approx(np.vstack([encoder.encode([text]) for text in texts]), abs=1e-5)
    assert encoder.encode([]).shape == (0, vectors.shape[1])
    assert np.isfinite(encoder.encode(["", "?"])).all()
    assert encoder.name == name


def test_minilm_on_int8_agrees_with_transformers():
    import torch
    from tokenizers import Tokenizer
    from transformers import AutoModel

    folder = minilm.MODEL.fetch()
    model, tokenizer = AutoModel.from_pretrained(folder), Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    for text, vector in zip(TEXTS, make_encoder("minilm").encode(TEXTS), strict=True):
        with torch.no_grad():
            truth = model(torch.tensor([tokenizer.encode(text).ids])).last_hidden_state[0].mean(dim=0).numpy()
        assert vector @ truth / np.linalg.norm(truth) > 0.99


def test_word_vectors_are_spacys_own_and_ranked_by_frequency():
    from spacy.vocab import Vocab

    vocab, vectors = Vocab().from_disk(spacy_pipeline() / "vocab"), spacy_vectors()
    found = [vectors.find(word) for word in ("the", "water", "photosynthesis")]
    assert np.array_equal(vectors.table[found[1][0]], vocab.get_vector("water"))
    assert found[0][1] < 10 < found[1][1] < 2000 < found[2][1]
    assert vectors.find("zorbles")[0] == UNKNOWN


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE),
        ("windows.txt", "\ufeff" + GLOVE.replace("\n", "\r\n") + "\r\n"),
        ("tabs.tsv", GLOVE.replace(" ", "\t")),
        ("word2vec.vec", "5 2\n" + GLOVE.replace("\n", " \n")),
        ("glove.txt.gz", gzip.compress(GLOVE.encode())),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY)),
    ],
)
def test_every_layout_gives_the_same_vectors(save, name, content):
    vectors, _ = file_vectors(save(name, content))
    found = [vectors.table[vectors.find(word)[0]].tolist() for word in ("the", "paris", "café")]
    assert found == [[1, 0], [0, 2], [-1, 0.5]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("short.txt", "a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"),
        ("long.txt", "a 0.1 0.2\nb 0.1 0.2 0.3\n", "line 2: expected a word and 2 numbers"),
        ("prose.txt", "Ice melts.\n", "line 1"),
        ("nan.txt", "a 1 nan\n", "not a finite number"),
        ("empty.txt", "", "holds no word vectors"),
        ("cut.bin", BINARY[:-5], "ends after 3 of its 4 words"),
        ("model.bin", b"\xba\x16O/", "not a binary word2vec file"),
    ],
)
def test_a_bad_vector_file_is_refused_with_its_cause(save, name, content, message):
    with pytest.raises(InputError, match=message):
        make_encoder(save(name, content)).encode(["a"])


def test_a_files_fingerprint_follows_its_content_not_its_place(save):
    first, copy = (make_encoder(save(name, GLOVE)).fingerprint for name in ("a.txt", "b.txt"))
    assert first == copy != make_encoder(save("a.txt", GLOVE.replace("2", "4"))).fingerprint


def test_an_invented_name_is_near_itself_only():
    vectors = make_encoder("word-average").encode(["zorbles", "The zorbles", "flimpers"])
    assert vectors[0] @ vectors[1] > 0.95
    assert abs(vectors[0] @ vectors[2]) < 0.2
