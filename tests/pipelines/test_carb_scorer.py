import pytest

from nsqa.errors import InputError
from nsqa.language.clauses import Decomposer
from pipelines.benchmarks.decomposition import carb_scorer as carb
from pipelines.benchmarks.decomposition.carb_scorer import Extraction


def test_words_are_matched_slot_by_slot():
    gold = Extraction("the red fox", "lives in", "a den")
    # 2 + 1 + 2 words shared, of 7 given and 7 wanted; "in" is in the wrong slot.
    assert carb.match(gold, Extraction("the fox", "lives", "in a deep den")) == (5 / 7, 5 / 7)
    assert carb.match(gold, Extraction("the red fox", "has", "a den")) == (0, 0)


def test_the_arguments_of_said_may_swap_and_be_matches_its_forms():
    assert carb.match(Extraction("Tom", "said", "ice melts"), Extraction("ice melts", "said", "Tom")) == (
        1,
        1,
    )
    assert carb.match(Extraction("Tom", "was", "tall"), Extraction("Tom", "be", "tall")) == (1, 1)


def test_precision_is_one_to_one_and_recall_is_not():
    gold = {"Cows eat hay , oats .": [Extraction("Cows", "eat", "hay"), Extraction("Cows", "eat", "oats")]}
    both, wrong = Extraction("Cows", "eat", "hay oats", 0.9), Extraction("hay", "is", "oats", 0.2)
    found = {"Cows eat hay, oats.": [both, wrong], "Not in the gold.": [wrong]}
    assert carb.curve(gold, found) == [carb.CarbScore(0.9, 3 / 4, 1), carb.CarbScore(0.2, 3 / 8, 1)]
    assert carb.best_score(gold, found).f1 == pytest.approx(6 / 7)
    assert carb.best_score(gold, {}).f1 == 0


def test_gold_rows_lose_their_context_and_merge_later_arguments(tmp_path):
    path = tmp_path / "gold.tsv"
    path.write_text("S .\tput\tTom\tit\tdown\tC: Ann said\n\n")
    assert carb.read_gold(path) == {"S .": [Extraction("Tom", "put", "it down")]}
    path.write_text("S .\tput\n")
    with pytest.raises(InputError, match="line 1"):
        carb.read_gold(path)


def test_the_scorer_reproduces_clausie_on_dev(data):
    gold = carb.read_gold(data / "carb/dev_gold.tsv")
    score = carb.curve(gold, carb.read_clausie(data / "carb/dev_clausie_output.txt"))[-1]
    assert (round(score.precision, 3), round(score.recall, 3)) == (0.405, 0.524)


def test_the_decomposer_reaches_f1_050_on_dev(data):
    sentences = (data / "carb/dev.txt").read_text(encoding="utf-8").splitlines()
    sub_facts = Decomposer(style="surface", max_sub_facts=0).decompose(sentences)
    found = {text: list(map(Extraction.of, some)) for text, some in zip(sentences, sub_facts, strict=True)}
    assert carb.best_score(carb.read_gold(data / "carb/dev_gold.tsv"), found).f1 >= 0.50
