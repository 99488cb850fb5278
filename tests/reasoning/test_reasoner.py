import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np
import pytest

import nsqa
from nsqa.errors import InputError
from nsqa.models.neural import NeuralScores


class Literal:
    """A neural module of a user's own: a text is entailed if the premise has its words in order."""

    def score(self, pairs):
        def probabilities(premise, text):
            found = text.lower().strip(".") in premise.lower()
            return np.array([1, 0, 0] if found else [0, 1, 0], np.float32)

        return [
            NeuralScores(
                probabilities(pair.premise, pair.hypothesis),
                np.array([probabilities(pair.premise, part.text) for part in pair.sub_facts]),
                np.zeros((len(pair.sub_facts), 1), np.float32),
            )
            for pair in pairs
        ]


@pytest.fixture
def reasoner(tiny_model):
    return nsqa.load(tiny_model, "none")


def test_support_and_evidence_name_the_premise_and_the_stored_fact(tiny_model, tmp_path):
    (tmp_path / "facts.tsv").write_text("owls\teat\tmice\nowls\teat\tfish\nowls\tdo not eat\tgrass\n")
    kb = nsqa.KnowledgeBase.build([tmp_path / "facts.tsv"], tmp_path / "kb")
    reasoner = nsqa.load(tiny_model, kb, neural=Literal(), aggregator="ensemble-and", matcher="word-overlap")
    verdict = reasoner.entail("Owls eat mice. Owls eat frogs.", "Owls eat mice, frogs, fish and grass.")
    assert [row.support for row in verdict.sub_facts] == ["both", "premise", "knowledge", "none"]
    cited = [
        [(item.text, item.source and item.source.line) for item in row.evidence] for row in verdict.sub_facts
    ]
    assert cited == [
        [("Owls eat mice.", None), ("owls eat mice", 1)],
        [("Owls eat frogs.", None)],
        [("owls eat fish", 2)],
        [],  # the closest fact says the opposite
    ]
    assert verdict.sub_facts[3].scores.lookup == pytest.approx(3 / 4)
    # Mice score 1 * 1 * 1, and frogs 1 * 1 * 2/4; the neural score of the other two is 0.
    assert verdict.probabilities["entailment"] == pytest.approx(1.5 / 4)


def test_under_the_neural_modules_own_verdict_a_weak_row_stays_weak(tiny_model):
    reasoner = nsqa.load(tiny_model, None, neural=Literal(), aggregator="neural")
    text = "Owls eat mice and drink water."
    verdict = reasoner.entail(f"At night {text}", text)  # "Owls drink water" is not there word for word
    assert verdict.label == "entailment"
    rows = [(row.scores.neural, row.support, row.note) for row in verdict.sub_facts]
    assert rows == [(1, "premise", None), (0, "none", None), (1, "premise", "read as a whole")]


def test_a_verdict_has_the_documented_keys(reasoner):
    verdict = json.loads(json.dumps(reasoner.entail("owls often eat mice.", "owls eat mice.").to_dict()))
    assert (verdict["id"], verdict["label"]) == ("1", "entailment")
    assert list(verdict["probabilities"]) == ["entailment", "neutral", "contradiction"]
    assert sum(verdict["probabilities"].values()) == pytest.approx(1, abs=1e-5)
    [row] = verdict["sub_facts"]
    assert {"text", "subject", "predicate", "object", "negated", "confidence", "spans", "support"} < set(row)
    assert (row["scores"]["matcher"], row["scores"]["lookup"]) == (1, 0)
    assert row["evidence"] == [
        {
            "text": "owls often eat mice.",
            "score": row["scores"]["neural"],
            "source": None,
            "step": None,
            "quote": "owls often eat mice.",
            "span": [0, 20],
            "passage": None,
            "within": "premise",
        }
    ]


def test_predict_is_lazy_and_keeps_order_and_ids(reasoner):
    endless = ({"id": f"x{n}", "sentence1": "owls " * (9 - n % 9), "sentence2": "owls eat"} for n in count())
    assert [verdict.id for verdict in islice(reasoner.predict(endless), 100)] == [f"x{n}" for n in range(100)]


def test_predict_takes_tuples_and_files(reasoner, tiny_project):
    rows = [tuple(line.split("\t")[:2]) for line in (tiny_project / "dev.tsv").read_text().splitlines()]
    assert list(reasoner.predict(rows)) == list(reasoner.predict(tiny_project / "dev.tsv"))
    assert list(reasoner.predict([])) == []


def test_a_bad_record_is_named_by_its_number(reasoner):
    with pytest.raises(InputError, match="record 2: the hypothesis is empty"):
        list(reasoner.predict([("a", "b"), ("a", " ")]))


@pytest.mark.parametrize("text", ["?", "…", "\u200b", "🙂", "\0", "[SEP]", "the", "a " * 999], ids=ascii)
def test_any_text_gets_a_verdict(reasoner, text):
    for pair in [(text, "owls eat."), ("owls eat.", text)]:
        verdict = reasoner.entail(*pair)
        assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=1e-5)
        assert verdict.sub_facts


def test_threads_may_share_a_reasoner(reasoner):
    pairs = [
        (f"owls {adverb} eat mice.", "owls eat mice and drink water.") for adverb in ("often", "never") * 8
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda pair: reasoner.entail(*pair), pairs))
    assert together == [reasoner.entail(*pair) for pair in pairs]


def test_a_hypothesis_seen_before_is_looked_up_again_once_the_base_has_changed(tiny_model, tmp_path):
    for name, food in (("old", "fish"), ("new", "mice")):
        (tmp_path / f"{name}.tsv").write_text(f"owls\teat\t{food}\n")
    kb = nsqa.KnowledgeBase.build(tmp_path / "old.tsv", tmp_path / "kb")
    reasoner = nsqa.load(tiny_model, kb, neural=Literal(), aggregator="neural")
    assert reasoner.entail("Bees hum.", "Owls eat mice.").sub_facts[0].support == "none"
    kb.add(tmp_path / "new.tsv")
    assert reasoner.entail("Bees hum.", "Owls eat mice.").sub_facts[0].support == "knowledge"


def test_predict_reads_a_file_by_the_command_lines_options(reasoner, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text("Text,Statement\nowls eat.,Žáby eat.\n,bees eat.\ncats eat.,cows eat.\n", "cp1250")
    options = {"columns": {"premise": "Text", "hypothesis": 2}, "encoding": "cp1250", "skip_bad": True}
    verdicts = reasoner.predict(file, **options)
    assert [(one.id, one.statement) for one in verdicts] == [("1", "Žáby eat."), ("3", "cows eat.")]
    with pytest.raises(InputError, match="for a file"):
        list(reasoner.predict([("owls eat.", "owls eat.")], encoding="utf-8"))
