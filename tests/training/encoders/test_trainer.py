import gzip
from pathlib import Path

import numpy as np
import pytest
import torch

import nsqa
from nsqa.encoders import make_encoder
from nsqa.encoders.hybrid import Hybrid, HybridSettings
from nsqa.encoders.sent2vec import Sent2Vec, Sent2VecSettings
from nsqa.encoders.vocabulary import Vocabulary
from nsqa.errors import InputError
from nsqa.formats.settings import read_settings
from nsqa.training.encoders import trainer
from nsqa.training.encoders.config import EncoderConfig
from nsqa.training.encoders.corpus import read_corpus
from nsqa.training.encoders.removed_word import RemovedFromSentence, RemovedFromWindow, windows

TOPICS = [
    (["owls", "hawks", "foxes", "cats"], "hunt", ["mice", "voles", "rats", "shrews"]),
    (["rain", "wind", "ice", "frost"], "erodes", ["rock", "soil", "sand", "clay"]),
]
TEXT = "\n\n".join(
    "\n".join(f"{subject} {verb} {thing}" for thing in things)
    for subjects, verb, things in TOPICS * 3
    for subject in subjects
)
PAIRS = "".join(
    f"{subject} {verb} {things[0]}\t{other} {verb} {things[0]}\t{'ne'[other in subjects]}\n"
    for subjects, verb, things in TOPICS
    for subject in subjects
    for other in TOPICS[0][0] + TOPICS[1][0]
)
KINDS = {
    "cbow": ('text = ["text.txt"]', "matrix_size = 4"),
    "cmow": ('text = ["text.txt"]\nmatrix_pace = 1', "matrix_size = 4"),
    "hybrid": ('text = ["text.txt"]', "matrix_size = 3"),
    "sent2vec": ('text = ["text.txt"]', "size = 16\nbigram_buckets = 99"),
    "skip-thought": ('text = ["text.txt"]', "size = 16"),
    "infersent": ('pairs = ["pairs.tsv"]', "size = 16"),
    "use-dan": ('text = ["text.txt"]\nteacher = "word-average"', "hidden_size = 8\nbigram_buckets = 99"),
    "use-transformer": ('text = ["text.txt"]\nteacher = "word-average"', "hidden_size = 8"),
}


@pytest.fixture
def config(tmp_path, tiny_cache):
    (tmp_path / "text.txt").write_text(TEXT)
    (tmp_path / "pairs.tsv").write_text(PAIRS)

    def write(kind, data=None):
        own, sizes = KINDS[kind]
        rate = 1e-3 if kind.startswith("use") else 0.03
        stage = f"epochs = 8\nbatch_size = 16\nlearning_rate = {rate}"
        file = tmp_path / "encoder.toml"
        file.write_text(
            f'{own if data is None else data}\n[encoder]\nkind = "{kind}"\n{sizes}\n[training]\n{stage}\n'
        )
        return file

    with tiny_cache():
        yield write


@pytest.mark.parametrize("kind", KINDS)
def test_training_lowers_the_held_out_loss_and_gives_an_encoder(kind, config, tmp_path, monkeypatch):
    losses, optimise = [], trainer.optimise

    def watched(*arguments, dev_score, **options):
        losses.append(-dev_score())
        optimise(*arguments, dev_score=dev_score, **options)
        losses.append(-dev_score())

    monkeypatch.setattr(trainer, "optimise", watched)
    encoder = make_encoder(nsqa.train(config(kind), tmp_path / "out"))
    assert losses[1] < 0.85 * losses[0]
    one, alike, other = encoder.encode(["owls hunt mice", "hawks hunt voles", "rain erodes rock"])
    assert one @ alike > one @ other


def test_a_stopped_run_goes_on_to_the_same_weights(config, tmp_path, monkeypatch):
    whole = nsqa.train(config("hybrid"), tmp_path / "whole")
    forward, calls = RemovedFromWindow.forward, []

    def stopping(*arguments):
        calls.append(1)
        if len(calls) == 35:
            raise KeyboardInterrupt
        return forward(*arguments)

    monkeypatch.setattr(RemovedFromWindow, "forward", stopping)
    with pytest.raises(KeyboardInterrupt):
        nsqa.train(config("hybrid"), tmp_path / "resumed")
    assert not (tmp_path / "resumed").exists()
    resumed = nsqa.train(config("hybrid"), tmp_path / "resumed")
    assert len(calls) == 35 + 24 + 1  # the second half's steps, and its check
    assert make_encoder(resumed).fingerprint == make_encoder(whole).fingerprint


def test_any_word_of_a_window_may_be_removed_and_the_rest_keep_their_order():
    rests, targets = windows([[1, 2, 3]] * 50, 5, np.random.default_rng(0))
    found = {
        (tuple(word for word in rest if word), target)
        for rest, target in zip(rests.tolist(), targets.tolist(), strict=True)
    }
    assert found == {((2, 3), 1), ((1, 3), 2), ((1, 2), 3)}


@pytest.mark.parametrize(("parts", "independent"), [(2, True), (1, False)])
def test_only_in_joint_training_does_one_half_change_what_the_other_learns(parts, independent):
    torch.manual_seed(0)
    network = Hybrid(HybridSettings(matrix_size=2), Vocabulary(["a", "b", "c"]))
    objective = RemovedFromWindow(network, ["a b c"], 2, 2, parts)
    torch.nn.init.normal_(objective.output)
    gradients = []
    for _ in range(2):
        loss = objective([0], np.random.default_rng(0))
        gradients.append(torch.autograd.grad(loss, network.cbow.table)[0].to_dense())
        network.cmow.table.data[1:] += 0.3
    assert torch.allclose(*gradients) == independent


def test_sent2vec_sees_neither_the_removed_word_nor_its_bigram(monkeypatch):
    network = Sent2Vec(Sent2VecSettings(size=4, bigram_buckets=9), Vocabulary(["a", "b"]))
    objective = RemovedFromSentence(network, ["a b"], 2)
    monkeypatch.setattr(objective, "loss", lambda contexts, targets, _: (contexts, targets))
    contexts, targets = objective([0], np.random.default_rng(0))
    assert targets.tolist() == [1, 2]
    assert torch.allclose(contexts, network.table[[2, 1]], atol=1e-6)


def test_a_corpus_is_the_same_however_it_was_saved(config, tmp_path):
    def read(data):
        return read_corpus(read_settings(EncoderConfig, config("cbow", data), context=tmp_path)).paragraphs

    (tmp_path / "clean.txt").write_text("Cafés close.\nOwls hunt at night.\n\nIce melts.\n")
    (tmp_path / "notes").mkdir()
    saved = "# Title\r\nCafe\u0301s close. Owls hunt at\r\nnight.\r\n \r\n## Next\r\n  Ice melts.".encode(
        "utf-16"
    )
    (tmp_path / "notes/A.MD.gz").write_bytes(gzip.compress(saved))
    (tmp_path / "notes/._A.md").write_bytes(b"\0\5")
    assert read('text = ["notes"]') == read('text = ["clean.txt"]')
    assert sorted(read('text = ["notes"]')) == [["Cafés close.", "Owls hunt at night."], ["Ice melts."]]


def test_excluded_sentences_are_kept_out_whatever_their_case_and_punctuation(config, tmp_path):
    (tmp_path / "test.tsv").write_text("4.2\tOwls hunt mice.\tRAIN erodes rock !\n")
    file = config("cbow", 'text = "text.txt"\npairs = "pairs.tsv"\nexclude = "test.tsv"')
    kept = set(read_corpus(read_settings(EncoderConfig, file, context=tmp_path)).sentences)
    assert set(TEXT.splitlines()) - kept == {"", "owls hunt mice", "rain erodes rock"}


def test_a_small_corpus_is_read_often_enough_to_learn_from(config, tmp_path):
    file = config("cbow")
    file.write_text(file.read_text().partition("[training]")[0])
    owls, hawks, rain = make_encoder(nsqa.train(file, tmp_path / "out")).encode(["owls", "hawks", "rain"])
    assert owls @ hawks > owls @ rain + 0.3


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        ("cbow", "", "name the files or folders"),
        ("cbow", 'text = ["gone.txt"]', "no such file"),
        ("cbow", 'text = ["text.txt"]\nmax_sentences = 3', "hold 3 sentences"),
        ("cbow", 'text = ["text.txt"]\nteacher = "minilm"', "no effect on cbow"),
        ("infersent", 'text = ["text.txt"]', "labelled pairs"),
        ("skip-thought", 'text = ["apart.txt"]', "0 sentences with another in their paragraph"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(config, tmp_path, kind, data, message):
    (tmp_path / "apart.txt").write_text("Ice melts.\n\n" * 20)
    with pytest.raises(InputError, match=message):
        nsqa.train(config(kind, data), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "file",
    sorted((Path(__file__).parents[3] / "pipelines/configs/encoders").rglob("*.toml")),
    ids=lambda file: f"{file.parent.name}/{file.stem}",
)
def test_the_projects_configs_are_valid(file, monkeypatch):
    for name in ("NSQA_DATA", "CORPUS", "SNLI"):
        monkeypatch.setenv(name, "data")
    assert file.stem.startswith(read_settings(EncoderConfig, file, context=file.parent).encoder.kind)
