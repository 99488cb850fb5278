import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import nsqa
from nsqa.errors import InputError, StorageError, TooLongError

WINDOW = 64
PAIRS = [
    ("owls often eat mice.", "owls eat mice."),
    ("owls eat 12 mice.", "owls eat 13 mice."),  # nsqa's rules would call it a contradiction
    ("cats never eat flies. bees eat nectar.", "Cats eat flies and drink water. Bees eat nectar."),
    ("“owls” eat [SEP] fish.", "owls eat fish."),
    ("foxes eat berries.", "foxes eat berries."),
    ("cows often eat grass.", "ducks eat grass."),
]


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


@pytest.fixture
def folder(format_1, tmp_path):
    """A tiny model, with labels of its own order and case, and a token for a curly quote."""
    folder = shutil.copytree(format_1 / "backbone", tmp_path / "nli")
    edit(folder / "config.json", id2label={0: "Neutral", 1: "CONTRADICTION", 2: "entailment"})
    tokenizer = folder / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text("utf-8").replace('"perhaps"', '"“"'), "utf-8")
    settings = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_max_length": WINDOW,
        "sep_token": "[SEP]",
    }
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


def by_transformers(folder, pairs):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder)
    names = [model.config.id2label[at].lower() for at in range(3)]
    rows = (model(**tokenizer(*pair, return_tensors="pt")).logits[0].softmax(0).tolist() for pair in pairs)
    return [dict(zip(names, row, strict=True)) for row in rows]


def test_pairs_and_claims_get_the_labels_and_probabilities_of_transformers(folder):
    claims = [{"claim": claim, "context": context} for context, claim in PAIRS]
    verdicts = nsqa.load(folder).predict([*PAIRS, *claims])
    for verdict, expected in zip(verdicts, 2 * by_transformers(folder, PAIRS), strict=True):
        assert verdict.probabilities == pytest.approx(expected, abs=2e-6)
        assert verdict.label == max(expected, key=expected.get)


def test_it_serves_as_the_neural_module_of_another_model(folder):
    verdict = nsqa.load(kb=None, neural=str(folder)).entail(*PAIRS[0])
    assert verdict.probabilities == pytest.approx(by_transformers(folder, PAIRS[:1])[0], abs=2e-6)


def test_a_long_premise_is_read_in_windows_with_one_warning(folder, caplog):
    words, hypothesis = ["grass"] * 56 + ["owls", "never", "eat", "mice"] * 7, "owls eat mice."
    windows = [(" ".join(words[start : start + 57]), hypothesis) for start in (0, 27)]  # 7 tokens are taken
    least_neutral = min(by_transformers(folder, windows), key=lambda one: one["neutral"])
    reasoner = nsqa.load(folder, None)
    for _ in range(2):
        verdict = reasoner.entail(" ".join(words), hypothesis)
        assert verdict.probabilities == pytest.approx(least_neutral, abs=2e-6)
    assert caplog.text.count(f"longer than the {WINDOW} tokens") == 1
    with pytest.raises(TooLongError, match=f"this model reads {WINDOW}"):
        reasoner.entail(hypothesis, " ".join(words))


def test_questions_and_claims_without_a_context_are_refused(folder):
    reasoner = nsqa.load(folder, None)
    for record in ({"claim": "owls eat mice."}, {"question": "What do owls eat?", "context": "mice."}):
        with pytest.raises(InputError, match="judges pairs only"):
            list(reasoner.predict([record]))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id2label": {at: f"LABEL_{at}" for at in range(3)}}, "LABEL_0.*do not say which is which"),
        ({"id2label": {0: "entailment", 1: "neutral", 2: "not_entailment"}}, "do not say which is which"),
        ({"id2label": {0: "entailment", 1: "not_entailment"}}, "names 2 classes, not three"),
        ({"id2label": None}, "names 0 classes"),
        ({"id2label": ["a", "b", "c"]}, "cannot be loaded"),
        ({"architectures": ["DebertaV2ForMaskedLM"]}, "is a DebertaV2ForMaskedLM"),
        ({"auto_map": {"AutoModelForSequenceClassification": "own.Model"}}, "custom code"),
        ({"model_type": "unheard-of"}, "cannot be loaded.*unheard-of"),
    ],
)
def test_any_other_model_is_refused_with_the_reason(folder, changes, cause):
    edit(folder / "config.json", **changes)
    with pytest.raises(nsqa.NsqaError, match=cause):
        nsqa.load(folder, None)


def test_missing_parts_are_not_made_up(folder):
    weights = load_file(folder / "model.safetensors")
    save_file({k: v.clone() for k, v in weights.items() if "classifier" not in k}, folder / "less")
    del weights
    (folder / "less").replace(folder / "model.safetensors")
    with pytest.raises(StorageError, match=r"its weights lack classifier\.bias"):
        nsqa.load(folder, None)
    (folder / "tokenizer.json").unlink()
    with pytest.raises(InputError, match=r"no tokenizer\.json"):
        nsqa.load(folder, None)


def test_a_pickle_is_read_only_if_it_holds_nothing_but_tensors(folder, format_1, tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (folder / "model.safetensors").unlink()
    torch.save({"weight": Touch()}, folder / "pytorch_model.bin")
    with pytest.raises(StorageError, match="objects other than tensors"):
        nsqa.load(folder, None)
    assert not (tmp_path / "ran").exists()
    torch.save(load_file(format_1 / "backbone/model.safetensors"), folder / "pytorch_model.bin")
    verdict = nsqa.load(folder, None).entail(*PAIRS[0])
    assert verdict.probabilities == pytest.approx(by_transformers(folder, PAIRS[:1])[0], abs=2e-6)
