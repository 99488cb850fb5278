import random
from collections import Counter

import numpy as np
import pytest

from nsqa.encoders import make_encoder
from nsqa.errors import InputError
from nsqa.evaluation.encoders.bench import Bench, task_names
from nsqa.evaluation.encoders.heads import SENTENCE_DESIGNS, WORD_DESIGNS, head_score
from nsqa.evaluation.encoders.regression import angular_similarity, regression_score, similarity_score
from nsqa.evaluation.encoders.resources import LENGTHS, measure_costs
from nsqa.evaluation.encoders.senteval import PROBING_FILES, read_transfer_task
from nsqa.evaluation.encoders.tasks import BenchTask, FrozenVectors, LabelledTexts


class Angles:
    """A text's first word is an angle in degrees."""

    name = fingerprint = "angles"

    def encode(self, texts):
        angles = np.radians([float(text.split()[0]) for text in texts])
        return 3 * np.stack([np.cos(angles), np.sin(angles)], 1)


def test_angular_similarity_is_one_half_at_a_right_angle():
    vectors = FrozenVectors(Angles())
    found = angular_similarity(vectors(["0"] * 4), vectors(["0", "45", "90", "180"]))
    assert found == pytest.approx([1, 0.75, 0.5, 0], abs=1e-3)


def test_regression_finds_what_the_vectors_hold_and_nothing_else():
    rng, vectors = random.Random(0), FrozenVectors(Angles())
    held = [LabelledTexts((f"{side + rng.uniform(-40, 40)}",), str(side)) for side in (0, 180) * 250]
    noise = [one._replace(label=rng.choice("ab")) for one in held]
    assert regression_score(BenchTask.of("held", held), vectors) == (1, 450)
    assert regression_score(BenchTask.of("noise", noise), vectors).value == pytest.approx(0.5, abs=0.08)


def test_graded_pairs_are_scored_by_correlation():
    pairs = [LabelledTexts(("0", str(angle)), 5 - angle / 18) for angle in range(91)]
    vectors = FrozenVectors(Angles())
    assert similarity_score(pairs, vectors).value == pytest.approx(1)
    assert regression_score(BenchTask.of("graded", pairs[::2], test=pairs[1::2]), vectors).value > 0.95


def test_no_example_is_scored_by_a_model_that_saw_it():
    task = BenchTask.of("task", [LabelledTexts((str(number),), "a") for number in range(100)])
    assert all(not set(test) & {*train, *task.dev} for train, test in task.folds())
    assert sorted(one for _, test in task.folds() for one in test) == sorted(task.train)


@pytest.mark.parametrize("design", [*WORD_DESIGNS, *SENTENCE_DESIGNS], ids=lambda design: design.name)
def test_a_head_uses_its_own_inputs_alone(design):
    def score(text):
        examples = [LabelledTexts((text(rng, side),), str(side)) for side in (0, 1) * 100]
        return head_score(
            BenchTask.of("task", examples[:140], test=examples[140:]), design, FrozenVectors(Angles())
        ).value

    rng = random.Random(0)
    in_words = score(lambda rng, side: f"{rng.randrange(9)} a {['good', 'bad'][side]} film")
    in_vector = score(lambda _, side: f"{'+-'[side]}90".replace("+", "") if design.sentence else "0")
    assert (in_words > 0.9, in_vector > 0.9) == (bool(design.words), design.sentence)


def test_sentevals_probing_file_is_used_when_there_is_one(tmp_path):
    (tmp_path / "probing").mkdir()
    (tmp_path / "downstream").mkdir()
    rows = [
        f"{split}\t{label}\t{angle + n} x\r\n"
        for split in ("tr", "va", "te")
        for label, angle in (("O", 0), ("I", 90))
        for n in range(7)
    ]
    (tmp_path / "probing/bigram_shift.txt").write_text("".join(rows), "utf-8-sig")
    for data in (tmp_path, tmp_path / "downstream"):
        (result,) = Bench(data).run(Angles(), ["BigramShift"])
        assert (result.method, result.value, result.count) == ("logistic regression", 1, 14)
    with pytest.raises(InputError, match="neither SentEval's probing files"):
        list(Bench(tmp_path).run(Angles(), ["Tense"]))


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "TREC").mkdir()
    (tmp_path / "TREC/train_5500.label").write_text("NUM:date When ?\n\nWho is it ?\n")
    with pytest.raises(InputError, match=r"train_5500\.label, line 3: 'Who is it"):
        read_transfer_task(tmp_path, "TREC")


def test_tasks_are_named_by_group_or_singly():
    assert task_names(["sts-b", "probing", "tense"]) == ["STS-B", *PROBING_FILES]
    with pytest.raises(InputError, match="Did you mean 'SICK-E'"):
        task_names(["SICKE"])


def test_costs_are_measured_at_every_length():
    costs = measure_costs("glove-average")
    assert tuple(costs) == LENGTHS
    assert all(cost.milliseconds > 0 and cost.megabytes >= 0 for cost in costs.values())


SIZES = {
    "MR": (10_662, 0),
    "CR": (3771, 0),
    "SUBJ": (10_000, 0),
    "MPQA": (10_603, 0),
    "TREC": (5452, 500),
    "SST-2": (67_349 + 872, 1821),
    "SST-5": (8544 + 1101, 2210),
    "MRPC": (4076, 1725),
    "SICK-E": (5000, 4927),
    "SICK-R": (5000, 4927),
    "STS-B": (5749 + 1500, 1379),
}


@pytest.mark.parametrize("name", SIZES)
def test_every_line_of_the_public_files_is_read(data, name):
    task = read_transfer_task(data, name)
    assert (len(task.train) + len(task.dev), len(task.test)) == SIZES[name]


@pytest.mark.parametrize(("name", "published"), [("use-dan", 0.719), ("use-transformer", 0.782)])
def test_the_shipped_encoders_reach_the_published_similarity(data, name, published):
    encoder = make_encoder(name)
    assert encoder.encode(["Ice melts."]).shape == (1, 512)
    assert similarity_score(read_transfer_task(data, "STS-B").test, FrozenVectors(encoder)).value >= published


def test_treebank_tasks_are_balanced_and_share_no_sentence_between_splits(data):
    bench = Bench(data)
    for name in PROBING_FILES:
        task = bench.task(name)
        assert not {one.texts for one in task.train} & {one.texts for one in task.test}
        sizes = Counter(one.label for one in task.test)
        assert len(set(sizes.values())) == 1 or name == "WordContent"
