import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.encoders.word_vectors import WordVectors
from nsqa.errors import InputError
from nsqa.kb.matchers import MATCHERS, EmbeddingAverage, EmbeddingOverlap, WordOverlap, make_matcher
from nsqa.records import ClauseType, Fact, Source, SubFact

# Unit vectors: dog·puppy = 0.8, eat·chew = 0.6, hot·cold = -1; dog, eat, meat and hot are orthogonal.
VECTORS = WordVectors.of(
    {
        "dog": [1, 0, 0, 0, 0],
        "puppy": [0.8, 0, 0, 0, 0.6],
        "eat": [0, 1, 0, 0, 0],
        "chew": [0, 0.6, 0, 0.8, 0],
        "meat": [0, 0, 1, 0, 0],
        "hot": [0, 0, 0, 1, 0],
        "cold": [0, 0, 0, -1, 0],
        "100": [0, 0, 0, 0, 1],
        "900": [0, 0, 0, 0, 1],
    }
)
ALL = [
    matcher
    for structure in (False, True)
    for matcher in (
        WordOverlap(tuple_structure=structure),
        EmbeddingAverage(VECTORS, tuple_structure=structure),
        EmbeddingOverlap(VECTORS, tuple_structure=structure),
    )
]


def scores(matcher, sub_fact, *facts):
    """Tuples are written "subject|predicate|object"; a text with no bar is one piece."""

    def slots(text):
        return text.replace("|", " "), *[*text.split("|"), "", ""][:3], False

    stored = [Fact(*slots(fact), fact, Source("facts.tsv", 1)) for fact in facts]
    return matcher.score(SubFact(*slots(sub_fact), 1.0, (), ClauseType.SVO), stored).tolist()


def close(*values):
    return pytest.approx(list(values), abs=1e-4)


def test_word_overlap_is_the_jaccard_index_of_stems():
    facts = "a dog|eats|bones", "meat|eats|dogs", "ice|melts|", "big dogs|eat|raw meat and more meat"
    assert scores(WordOverlap(), "Dogs|eat|meat", *facts) == close(2 / 4, 3 / 3, 0, 3 / 6)


def test_word_overlap_with_tuple_structure_averages_the_slots():
    facts = "a dog|eats|bones", "meat|eats|dogs", "big dogs|eat|raw meat"
    expected = (1 + 1 + 0) / 3, (0 + 1 + 0) / 3, (1 / 2 + 1 + 1 / 2) / 3
    assert scores(WordOverlap(tuple_structure=True), "Dogs|eat|meat", *facts) == close(*expected)


def test_embedding_average_is_the_cosine_of_the_mean_vectors():
    # (1, 1, 1, 0, 0) against (0.8, 0.6, 1, 0.8, 0.6), and against (1, 0, 0, 0, 0)
    expected = 2.4 / (math.sqrt(3) * math.sqrt(3)), 1 / math.sqrt(3)
    assert scores(EmbeddingAverage(VECTORS), "dog|eat|meat", "puppy|chew|meat", "the dog") == close(*expected)


def test_embedding_average_with_tuple_structure_averages_the_slots():
    matcher = EmbeddingAverage(VECTORS, tuple_structure=True)
    facts = "puppy|chew|meat", "meat|eat|dog", "hot dog|eat|meat"
    expected = (0.8 + 0.6 + 1) / 3, 1 / 3, (math.sqrt(0.5) + 1 + 1) / 3
    assert scores(matcher, "dog|eat|meat", *facts) == close(*expected)


def test_embedding_overlap_counts_each_word_by_its_best_cosine():
    # Shared: 0.8 + 0.6 + 1 of 3 + 3 words. Then: "dog" can be shared only once, so 1 of 2 + 1 words.
    assert scores(EmbeddingOverlap(VECTORS), "dog|eat|meat", "puppy|chew|meat") == close(2.4 / (6 - 2.4))
    assert scores(EmbeddingOverlap(VECTORS), "dog puppy", "dog") == close(1 / (3 - 1))


def test_embedding_overlap_with_tuple_structure_averages_the_slots():
    matcher = EmbeddingOverlap(VECTORS, tuple_structure=True)
    expected = (0.8 / 1.2 + 0.6 / 1.4 + 1) / 3, 1 / 3
    assert scores(matcher, "dog|eat|meat", "puppy|chew|meat", "meat|eat|dog") == close(*expected)


def test_embedding_overlap_of_orthogonal_words_is_word_overlap():
    texts = "dog eat meat", "hot meat", "dog", "eat hot dog"
    assert scores(EmbeddingOverlap(VECTORS), *texts) == scores(WordOverlap(), *texts)


@pytest.mark.parametrize("matcher", ALL)
def test_unknown_words_and_numbers_match_only_themselves(matcher):
    assert scores(matcher, "zorbles|flimp|", "a zorble|flimps|", "quux|blarg|", "dog|eat|") == close(1, 0, 0)
    assert scores(matcher, "100", "100", "900") == close(1, 0)


@pytest.mark.parametrize("matcher", ALL)
def test_opposed_vectors_wordless_texts_and_no_facts_give_nothing(matcher):
    assert scores(matcher, "hot", "cold", "?") == scores(matcher, "?|!|", "dog|eat|meat", "?|!|") == [0, 0]
    assert scores(matcher, "dog|eat|meat") == []


def test_a_slot_counts_unless_both_sides_leave_it_empty():
    matcher = WordOverlap(tuple_structure=True)
    assert scores(matcher, "ice|melts|", "wax|melts|", "ice|melts|slowly") == close(1 / 2, 2 / 3)


def test_a_text_in_one_piece_is_compared_whole():
    matcher = WordOverlap(tuple_structure=True)
    assert scores(matcher, "dog eat meat", "dog|eat|bones") == close(2 / 4)
    assert scores(matcher, "dog|eat|meat", "dog eat bones", "dog|eat|bones") == close(2 / 4, 2 / 3)


def test_the_ways_to_say_is_a_agree():
    facts = "a dog|is a|mammal", "dogs|are|mammals", "dog|is a kind of|mammal", "dogs|are|a type of mammal"
    assert scores(WordOverlap(tuple_structure=True), "A dog|is|a mammal", *facts) == [1, 1, 1, 1]


PHRASES = st.lists(st.sampled_from(["dog", "puppy", "eat", "chew", "cold", "the", "zorble", "7"]), max_size=3)
TUPLES = st.tuples(PHRASES, PHRASES, PHRASES).map(lambda slots: "|".join(map(" ".join, slots)))


@pytest.mark.parametrize("matcher", ALL)
@settings(max_examples=40, deadline=None)
@given(TUPLES, st.lists(TUPLES, max_size=4))
def test_a_batch_equals_single_calls_and_scores_are_symmetric(matcher, sub_fact, facts):
    batch = scores(matcher, sub_fact, *facts)
    assert all(0 <= score <= 1 for score in batch)
    assert batch == close(*(scores(matcher, sub_fact, fact)[0] for fact in facts))
    assert batch == close(*(scores(matcher, fact, sub_fact)[0] for fact in facts))


@pytest.mark.parametrize("name", [name for name in MATCHERS if name.startswith("embedding")])
def test_real_vectors_see_a_paraphrase(name):
    near, far = scores(make_matcher(name), "puppies|consume|beef", "dogs|eat|meat", "planets|orbit|stars")
    assert near > far + 0.2


def test_an_unknown_name_lists_the_matchers():
    with pytest.raises(InputError, match=r"Did you mean 'word-overlap'.*embedding-average-tuple"):
        make_matcher("wordoverlap")
