import random
from concurrent.futures import ThreadPoolExecutor

import bm25s
import numpy as np
import pytest

from nsqa.errors import InputError
from nsqa.kb import KnowledgeBase
from nsqa.kb.index import dense, lexical
from nsqa.kb.index.fusion import fuse
from nsqa.kb.matchers import DEFAULT_MATCHER, MATCHERS
from nsqa.language.words import content_words
from nsqa.records import ClauseType, Source, SubFact


def sub_fact(*slots):
    return SubFact(" ".join(slots), *slots, False, 1.0, (), ClauseType.SVO)


def unit_vectors(count, size=24, clusters=None):
    generator = np.random.default_rng(count)
    vectors = generator.normal(size=(count, size))
    if clusters:
        vectors += 2 * np.random.default_rng(0).normal(size=(clusters, size))[np.arange(count) % clusters]
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def dense_index(vectors, ids, folder):
    dense.write_dense(dense.empty_index(vectors), ids, vectors, folder)
    return dense.DenseIndex(folder)


def test_the_exact_index_agrees_with_brute_force(tmp_path):
    vectors, queries, ids = unit_vectors(2000), unit_vectors(30), np.arange(2000) * 3 + 1
    index = dense_index(vectors, ids, tmp_path)
    assert index.exact
    for query, (found, cosines) in zip(queries, index.search(queries, 100), strict=True):
        truth = vectors.astype(np.float64) @ query
        best = np.argsort(-truth)[:100]
        assert found.tolist() == ids[best].tolist()
        assert cosines == pytest.approx(truth[best], abs=1e-5)


def test_a_large_index_is_approximate_and_finds_most_of_the_exact_top_100(tmp_path):
    count = dense.EXACT_LIMIT + 1
    vectors, queries = unit_vectors(count, clusters=50), unit_vectors(40, clusters=50)
    index = dense_index(vectors, np.arange(count), tmp_path)
    shared = [
        len(np.intersect1d(found, np.argsort(-(vectors @ query))[:100]))
        for query, (found, _) in zip(queries, index.search(queries, 100), strict=True)
    ]
    assert not index.exact
    assert np.mean(shared) >= 95


def test_bm25_agrees_with_bm25s(tmp_path):
    generator = random.Random(0)
    words = [f"word{letter}" for letter in "abcdfghijklmnopqrtuvwxz"]
    texts = [" ".join(generator.choices(words, k=generator.randint(1, 9))) for _ in range(300)]
    lexical.write_lexical(((2 * row + 5, text) for row, text in enumerate(texts)), tmp_path)
    reference = bm25s.BM25(k1=lexical.K1, b=lexical.B)
    reference.index([list(content_words(text)) for text in texts], show_progress=False)
    truth = reference.get_scores(["worda", "wordk", "wordz"])
    ids, scores = lexical.LexicalIndex(tmp_path).search("Worda, the wordk and wordz unheard", 20)
    assert scores == pytest.approx(np.sort(truth)[::-1][:20], abs=1e-5)
    assert scores == pytest.approx(truth[(ids - 5) // 2], abs=1e-5)


def test_fusion_puts_first_what_both_indexes_find():
    assert fuse(np.array([1, 2, 3]), np.array([4, 5, 3]), 3)[0] == 3
    assert fuse(np.array([], dtype=int), np.array([4, 5]), 3) == [4, 5]


@pytest.mark.parametrize("matcher", MATCHERS)
@pytest.mark.parametrize("k", [3, 100, 10**12])
def test_the_top_100_of_three_facts_are_those_three(write, matcher, k):
    kb = KnowledgeBase.build(write("three.tsv", "ice\tis\tcold\nfire\tis\thot\nsnow\tis\twhite\n"), "three")
    (hits,) = kb.lookup([sub_fact("fire", "is", "hot")], matcher, k)
    assert sorted(hit.fact.text for hit in hits) == ["fire is hot", "ice is cold", "snow is white"]
    assert (hits[0].fact.source, hits[0].score) == (Source("three.tsv", 2), 1)
    assert hits[0].score > hits[1].score >= hits[2].score >= 0


@pytest.mark.parametrize("matcher", MATCHERS)
def test_odd_queries_give_no_error_and_no_nan(kb, matcher):
    queries = [
        "zorbles flimp",
        "the of and",
        "?!",
        "氷は溶ける",
        "🐕",
        "'); DROP TABLE facts; --",
        "a\0b",
        "\udcff x",
    ]
    for query in queries:
        assert all(0 <= hit.score < 0.5 for hit in kb.search(query, matcher=matcher)), query
    assert len(kb) == 5


def test_unknown_words_score_nothing_and_no_words_find_nothing(kb):
    assert {hit.score for hit in kb.search("zorbles flimp")} <= {0}
    assert kb.search("?!") == []


def test_facts_with_no_words_can_be_stored(write):
    kb = KnowledgeBase.build(write("signs.tsv", "+\t=\t*\n"), "signs", source_format="tsv")
    assert [hit.score for hit in kb.search("plus")] == [0]


def test_bad_requests_are_refused(kb):
    with pytest.raises(InputError, match="query is empty"):
        kb.search(" \n")
    with pytest.raises(InputError, match="k cannot be 0"):
        kb.search("dog", 0)
    assert kb.lookup([], DEFAULT_MATCHER) == []


def test_invented_names_and_paraphrases_are_found_among_many_facts(write):
    filler = "".join(f"room {number}\tholds\t{number + 7} chairs\n" for number in range(500))
    facts = f"{filler}a zorble\teats\tflimps\na physician\ttreats\tillness\n"
    kb = KnowledgeBase.build(write("many.tsv", facts), "many")
    assert kb.search("What do zorbles eat?", 1)[0].fact.text == "a zorble eats flimps"
    assert kb.search("doctors cure disease", 1)[0].fact.text == "a physician treats illness"


def test_tuple_structure_tells_who_does_what_to_whom(write):
    kb = KnowledgeBase.build(write("prey.tsv", "snakes\teat\thawks\nhawks\teat\tsnakes\n"), "prey")
    plain, structured = (
        kb.search("Hawks eat snakes.", matcher=f"word-overlap{end}") for end in ("", "-tuple")
    )
    assert [hit.score for hit in plain] == [1, 1]
    assert [(hit.fact.subject, hit.score) for hit in structured] == [("hawks", 1), ("snakes", 0.33333)]


def test_a_users_matcher_ranks_and_is_checked(kb):
    class Shortest:
        def __init__(self, scale):
            self.scale = scale

        def score(self, sub_fact, facts):
            return np.array([self.scale / len(fact.text) for fact in facts])

    assert kb.lookup([sub_fact("dogs", "bark", "")], Shortest(1))[0][0].fact.text == "ice melts"
    with pytest.raises(InputError, match="Shortest must give each fact a score from 0 to 1"):
        kb.lookup([sub_fact("dogs", "bark", "")], Shortest(np.nan))


def test_batches_single_calls_and_threads_agree():
    kb = KnowledgeBase.open("starter")
    subjects = "plants", "the Moon", "a magnet", "bats", "water", "zorbles"
    queries = [
        sub_fact(subject, verb, "energy") for subject in subjects for verb in ("has", "needs", "is", "emits")
    ]
    batch = kb.lookup(queries, DEFAULT_MATCHER)
    fresh = KnowledgeBase.open("starter")
    with ThreadPoolExecutor(6) as pool:
        singles = list(pool.map(lambda query: fresh.lookup([query], DEFAULT_MATCHER)[0], queries * 3))
    assert singles == batch * 3
    assert {len(hits) for hits in batch} == {100}
    assert kb.lookup(queries, DEFAULT_MATCHER, 5) == [hits[:5] for hits in batch]


def test_two_builds_of_the_same_sources_are_the_same_files(kb):
    again = KnowledgeBase.build(["animals.tsv", "physics.tsv"], "again")
    files = [
        {path.name: path.read_bytes() for path in base.folder.glob("revision-*/*")} for base in (kb, again)
    ]
    assert files[0] == files[1] != {}


@pytest.mark.parametrize("k", [1, 10, 100, 5000])
def test_pruning_the_common_words_gives_the_same_best_facts(tmp_path, monkeypatch, k):
    rng = np.random.default_rng(k)

    def text(words):
        return " ".join(
            f"w{chr(97 + rank % 26)}{chr(97 + rank // 26 % 26)}k" for rank in rng.zipf(1.3, words)
        )

    lexical.write_lexical(((fact, text(rng.integers(1, 9))) for fact in range(3000)), tmp_path)
    monkeypatch.setattr(lexical, "_MERGED_WHOLE", 0)
    monkeypatch.setattr(lexical, "_SEEDS", 50)
    index = lexical.LexicalIndex(tmp_path)
    for query in (text(rng.integers(1, 12)) for _ in range(100)):
        np.testing.assert_array_equal(index.search(query, k), index.matching(content_words(query)).best(k))
