"""What holds for every text: the cap, spans, coverage, order and laziness."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nsqa
from nsqa.errors import InputError
from nsqa.language.clauses import STYLES, Decomposer
from nsqa.parsing import Tree, Word
from nsqa.parsing.conllu_parser import ConlluParser
from nsqa.parsing.sentences import printable

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)
CONTENT = [
    "plants",
    "iron",
    "Mars",
    "water",
    "eat",
    "melts",
    "forming",
    "heated",
    "red",
    "two",
    "not",
    "or",
    "may",
]
GLUE = [
    "and",
    "but",
    ",",
    ";",
    ".",
    "(",
    ")",
    '"',
    "which",
    "that",
    "if",
    "is",
    "the",
    "of",
    "in",
    "it",
    "'s",
    "-",
]
WORD_SALAD = st.lists(st.sampled_from(CONTENT + GLUE), min_size=1, max_size=16).map(" ".join)
ANY_TEXT = st.text(st.characters(), min_size=1, max_size=60).filter(str.strip)
TAGS = "NN NNS NNP VBZ VBP VBD VBG VBN VB JJ RB DT IN CC WDT WRB PRP POS MD CD ,"
RELATIONS = """nsubj nsubj obj conj conj cc cop aux advcl acl acl:relcl appos nmod nmod:poss obl case mark
    det advmod xcomp ccomp parataxis expl punct"""


def decompose(text, **options):
    return next(Decomposer(**options).decompose([text]))


def spanned(text, sub_facts):
    return " ".join(printable(text)[start:end] for one in sub_facts for start, end in one.spans)


def words_of(text):
    return set(re.findall(r"\w+", text.lower()))


def assert_well_formed(text, sub_facts):
    assert sub_facts
    for one in sub_facts:
        edges = [edge for span in one.spans for edge in span]
        assert edges == sorted(set(edges))
        assert 0 <= edges[0] < edges[-1] <= len(text)
        assert one.text.strip()
        assert one.subject
        assert 0 < one.confidence < 1
        json.dumps(one.to_dict(), ensure_ascii=False).encode()


@SEEDED
@given(ANY_TEXT | WORD_SALAD, st.sampled_from(sorted(STYLES)), st.integers(0, 5))
def test_any_text_decomposes_within_the_cap(text, style, cap):
    found = decompose(text, style=style, max_sub_facts=cap)
    assert_well_formed(text, found)
    assert len(found) <= (cap or len(found))


@SEEDED
@given(WORD_SALAD, st.integers(0, 3))
def test_no_content_word_is_lost(text, cap):
    found = decompose(text, max_sub_facts=cap)
    assert words_of(text) & words_of(" ".join(CONTENT)) <= words_of(spanned(text, found))


@SEEDED
@given(WORD_SALAD)
def test_in_surface_style_the_spans_hold_just_the_words_of_the_text(text):
    supplied = {"is", "are", "was", "were", "has", "have", "in", "s"}
    for one in decompose(text, style="surface", max_sub_facts=0):
        assert words_of(spanned(text, [one])) - supplied == words_of(one.text) - supplied


class FixedParser:
    def __init__(self, tree):
        self.tree = tree

    def parse(self, texts):
        return ([self.tree] for _ in texts)


@st.composite
def any_tree(draw):
    forms = draw(st.lists(st.sampled_from(CONTENT + GLUE), min_size=2, max_size=10))
    order = draw(st.permutations(range(len(forms))))
    heads = {index: draw(st.sampled_from(order[:rank])) for rank, index in enumerate(order) if rank}
    words, start = [], 0
    for index, form in enumerate(forms):
        tag, relation = draw(st.sampled_from(TAGS.split())), draw(st.sampled_from(RELATIONS.split()))
        if index in order[:2]:  # a main clause, or the rules would have nothing to do
            tag, relation = ("VBP", "root") if index == order[0] else (tag, "nsubj")
        words.append(Word(index, form, start, start + len(form), tag, heads.get(index, -1), relation))
        start += len(form) + 1
    return " ".join(forms), Tree(words)


@settings(SEEDED, max_examples=400)
@given(any_tree(), st.sampled_from(sorted(STYLES)))
def test_any_tree_from_a_parser_of_ones_own_decomposes(parsed, style):
    text, tree = parsed
    assert_well_formed(text, decompose(text, parser=FixedParser(tree), style=style))


@pytest.mark.parametrize("style", STYLES)
def test_gold_trees_keep_their_nouns_verbs_numbers_and_negations(data, style):
    parser = ConlluParser(data / "ud-ewt/dev.conllu.gz")
    found = Decomposer(parser, style=style).decompose(parser.texts)
    connectives = {"example", "instance", "addition", "fact", "contrast"}
    statements = split = 0
    for text, (tree,), sub_facts in zip(parser.texts, parser.parse(parser.texts), found, strict=True):
        assert_well_formed(text, sub_facts)
        spans = [span for one in sub_facts for span in one.spans]
        for word in tree.words:
            if (
                word.tag.startswith(("NN", "VB", "JJ", "CD")) or word.lower in ("not", "n't", "no")
            ) and not word.is_punctuation:
                assert word.lower in connectives or any(start <= word.start < end for start, end in spans), (
                    text
                )
        if tree.child(tree.root, "nsubj") and tree.root.is_finite and not text.endswith("?"):
            statements += 1
            split += sub_facts[0].clause_type != "whole"
    assert split / statements > 0.95


def test_the_cap_merges_objects_of_the_same_verb():
    found = decompose("Cows eat grass, hay, corn, oats, barley, wheat and clover.")
    assert len(found) == 5
    assert all(one.text == f"Cows eat {one.object}" for one in found)
    assert (
        " and ".join(one.object for one in found)
        == "grass and hay and corn and oats and barley and wheat and clover"
    )


def test_the_cap_does_not_put_two_objects_under_one_negation():
    (found,) = decompose("Cows do not eat meat. Cows do not eat fish.", max_sub_facts=1)
    assert (found.text, found.negated) == ("Cows do not eat meat, and Cows do not eat fish", True)


def test_the_cap_first_folds_in_a_sub_fact_that_another_implies():
    found = decompose("Earth's atmosphere contains nitrogen and oxygen.", max_sub_facts=2)
    assert [one.object for one in found] == ["nitrogen", "oxygen"]


@pytest.mark.parametrize(
    "text",
    [
        "Cows eat " + " and ".join(f"food{number}" for number in range(1000)) + ".",
        "Cows, " * 60 + "and goats eat " + "hay, " * 60 + "and oats.",
        "Ice melts. " * 2_000,
        "Ice melts and " * 60,
        "x" * 1_000_000,
        "(" * 1500,
        "\x00\x1b",
        "\u200b" * 20_000,
        "Ice \ud83d melts \x07 and 🧊 floats.",
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_extreme_texts_keep_all_their_words(text):
    found = decompose(text)
    assert_well_formed(text, found)
    assert len(found) <= 5
    assert words_of(text) - {"and"} <= words_of(spanned(text, found))


@pytest.mark.parametrize("text", ["", " \t\n", "\u00a0"])
def test_a_blank_text_is_refused(text):
    with pytest.raises(InputError, match="empty"):
        decompose(text)


def test_bad_options_are_refused_with_the_good_ones():
    with pytest.raises(InputError, match="english, surface"):
        Decomposer(style="plain")
    with pytest.raises(InputError, match="0 for no cap"):
        Decomposer(max_sub_facts=-1)
    with pytest.raises(TypeError, match="list of texts"):
        next(Decomposer().decompose("Ice melts."))


def test_an_endless_stream_is_answered_lazily_and_in_order():
    found = Decomposer().decompose(f"The cow ate {number} apples." for number in count())
    assert [one.object for (one,) in islice(found, 300)] == [f"{number} apples" for number in range(300)]


def test_a_batch_and_several_threads_give_the_same_as_single_calls():
    texts = [
        "Ice melts.",
        "Cows eat hay. " * 900,
        "A drop of acid stains paper.",
        "Bats fly and owls eat mice.",
    ] * 4
    decomposer = Decomposer()
    alone = [decompose(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: list(decomposer.decompose(texts)), range(4))) == [alone] * 4


def test_the_public_cap_is_on_each_sentence():
    text = "Cows eat grass, hay, corn, oats, barley, wheat and clover. " + "Owls hunt mice. " * 7
    found = nsqa.decompose(text)
    assert [one.subject for one in found] == ["Cows"] * 5 + ["Owls"] * 7
