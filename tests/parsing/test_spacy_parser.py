import pytest

from nsqa.errors import InputError
from nsqa.parsing import Word, make_parser
from nsqa.parsing.spacy_labels import to_universal


def arcs(tree):
    heads = [tree.words[word.head].text if word.head >= 0 else "" for word in tree.words]
    return {f"{word.relation}({head}, {word.text})" for word, head in zip(tree.words, heads, strict=True)}


# Each word is text/tag/label/head in spaCy's scheme. The arcs are those of the UD guidelines.
@pytest.mark.parametrize(
    ("clear", "universal"),
    [
        (
            "Mars/NNP/nsubj/1 is/VBZ/ROOT/-1 not/RB/neg/1 hot/JJ/acomp/1",
            {"root(, hot)", "nsubj(hot, Mars)", "cop(hot, is)", "advmod(hot, not)"},
        ),
        (
            "Fish/NNS/nsubj/1 are/VBP/ROOT/-1 in/IN/prep/1 water/NN/pobj/2",
            {"root(, water)", "nsubj(water, Fish)", "cop(water, are)", "case(water, in)"},
        ),
        (
            "Bits/NNS/nsubjpass/3 of/IN/prep/0 ice/NN/pobj/1 are/VBP/ROOT/-1",
            {"root(, are)", "nsubj:pass(are, Bits)", "nmod(Bits, ice)", "case(ice, of)"},
        ),
        (
            "It/PRP/nsubjpass/2 was/VBD/auxpass/2 hit/VBN/ROOT/-1 by/IN/agent/2 ice/NN/pobj/3",
            {
                "root(, hit)",
                "nsubj:pass(hit, It)",
                "aux:pass(hit, was)",
                "obl:agent(hit, ice)",
                "case(ice, by)",
            },
        ),
        (
            "There/EX/expl/1 is/VBZ/ROOT/-1 ice/NN/attr/1",
            {"root(, is)", "expl(is, There)", "nsubj(is, ice)"},
        ),
        (
            "Eat/VB/ROOT/-1 figs/NNS/dobj/0 nuts/NNS/conj/1 and/CC/cc/2 peas/NNS/conj/2",
            {"root(, Eat)", "obj(Eat, figs)", "conj(figs, nuts)", "conj(figs, peas)", "cc(peas, and)"},
        ),
        (
            "Heat/NN/nsubj/1 makes/VBZ/ROOT/-1 wax/NN/nsubj/3 soft/JJ/ccomp/1",
            {"root(, makes)", "nsubj(makes, Heat)", "obj(makes, wax)", "xcomp(makes, soft)"},
        ),
        (
            "Ann/NNP/nsubj/1 said/VBD/ROOT/-1 wax/NN/nsubj/3 was/VBD/ccomp/1 soft/JJ/acomp/3",
            {"root(, said)", "nsubj(said, Ann)", "ccomp(said, soft)", "nsubj(soft, wax)", "cop(soft, was)"},
        ),
        (
            "Win/VB/ROOT/-1 by/IN/prep/0 trying/VBG/pcomp/1",
            {"root(, Win)", "advcl(Win, trying)", "mark(trying, by)"},
        ),
    ],
)
def test_spacy_labels_become_universal_dependencies(clear, universal):
    rows = [word.split("/") for word in clear.split()]
    words = [
        Word(at, text, at, at + 1, tag, int(head), label) for at, (text, tag, label, head) in enumerate(rows)
    ]
    assert arcs(to_universal(words)) == universal


def test_words_point_into_the_text_whatever_its_case_and_spacing():
    text = " ICE \t MELTS.\n\nA(n) acid burns."
    (trees,) = make_parser("spacy").parse([text])
    assert [[text[word.start : word.end] for word in tree.words] for tree in trees] == [
        ["ICE", "MELTS", "."],
        ["A(n)", "acid", "burns", "."],
    ]


def test_an_unknown_parser_or_pipeline_lists_the_known_ones():
    with pytest.raises(InputError, match="Did you mean 'spacy'"):
        make_parser("spcy")
    with pytest.raises(InputError, match="en_core_web_sm"):
        list(make_parser("spacy:en_core_web_xl").parse(["Ice melts."]))


def test_a_folder_that_is_no_pipeline_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="is not a spaCy pipeline"):
        list(make_parser(f"spacy:{tmp_path}").parse(["Ice melts."]))
