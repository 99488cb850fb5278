import random

import pytest

from nsqa.evaluation.encoders.treebank_tasks import BUILDERS, read_trees

WORDS = """Owls NNS 2 nsubj|hunted VBD 0 root|a DT 4 det|mouse NN 2 obj|, , 8 punct|\
but CC 8 cc|it PRP 8 nsubj|fled VBD 2 conj|. . 2 punct"""
INTACT = "owls hunted a mouse , but it fled ."


@pytest.fixture
def items(tmp_path):
    rows = (word.split() for word in WORDS.split("|"))
    lines = [
        f"{at}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_"
        for at, (form, tag, head, relation) in enumerate(rows, 1)
    ]
    (tmp_path / "one.conllu").write_text("\n".join(lines) + "\n\n")
    trees = read_trees(tmp_path) * 60
    return lambda name: {(" ".join(one.words), one.label) for one in BUILDERS[name](trees, random.Random(0))}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Length", "12"),
        ("Depth", "3"),
        ("TopConstituents", "nsubj root obj conj"),
        ("Tense", "past"),
        ("SubjNum", "plural"),
        ("ObjNum", "singular"),
    ],
)
def test_labels_come_from_the_tree(items, name, label):
    assert items(name) == {(INTACT, label)}


@pytest.mark.parametrize(
    ("name", "edited"),
    [
        ("CoordinationInversion", {"it fled , but owls hunted a mouse ."}),
        ("SOMO", {"owls fled a mouse , but it fled .", "owls hunted a mouse , but it hunted ."}),
        (
            "BigramShift",
            {
                "owls a hunted mouse , but it fled .",
                "owls hunted mouse a , but it fled .",
                "owls hunted a mouse , it but fled .",
                "owls hunted a mouse , but fled it .",
            },
        ),
    ],
)
def test_edited_sentences_are_labelled_so(items, name, edited):
    assert {text for text, label in items(name) if label == "intact"} == {INTACT}
    assert {text for text, label in items(name) if label != "intact"} == edited
