import io
import json
import logging
import multiprocessing
import os
import shutil
import threading
from pathlib import Path

import psutil
import pytest

from nsqa.errors import InputError, NsqaError
from nsqa.kb import KnowledgeBase
from nsqa.kb.index import dense
from nsqa.kb.sources import KnowledgeSource
from nsqa.kb.store import extraction
from nsqa.language import words
from nsqa.language.clauses import Decomposer

FIVE = {
    "a beagle is a dog": "animals.tsv:1",
    "a dog is a mammal": "animals.tsv:2",
    "birds have feathers": "animals.tsv:3",
    "copper conducts electricity": "physics.tsv:1",
    "ice melts": "physics.tsv:2",
}


def test_each_fact_cites_the_first_place_that_states_it(kb, contents):
    assert contents(kb) == contents("kb") == FIVE
    assert (kb.last_change.added, kb.last_change.merged, kb.last_change.rows) == (5, 1, 6)
    assert [(source.file, source.facts) for source in kb.info().sources] == [
        ("animals.tsv", 3),
        ("physics.tsv", 3),
    ]


def test_sentences_become_tuples_that_keep_sentence_and_line(write):
    notes = write("notes.txt", "Why is that?\n\nPlants absorb water and release oxygen.\n")
    kb = KnowledgeBase.build(notes, "kb")
    fact = kb.search("plants release oxygen")[0].fact
    assert (fact.subject.lower(), fact.predicate, fact.object) == ("plants", "release", "oxygen")
    assert (fact.sentence, fact.source.line) == ("Plants absorb water and release oxygen.", 3)
    assert kb.last_change.skipped == {"question": 1}


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("A dog\tis\ta mammal.", "a dog\tis a\tmammal", 1),
        ("Water\tis\twet", "water\tis\t wet", 1),
        ("café\tis\tEarth’s", "cafe\u0301\tis\tEarth's", 1),
        ("CO\tis\ttoxic", "Co\tis\ttoxic", 2),
        ("Mm\tis\ta unit", "mm\tis\ta unit", 2),
        ("a pill\tholds\t5 mg", "a pill\tholds\t5 Mg", 2),
        ("ice\tmelts at\t-5", "ice\tmelts at\t5", 2),
        ("pi\tis\t3.14", "pi\tis\t314", 2),
        ("hawks\teat\tsnakes", "snakes\teat\thawks", 2),
        ("wood\tdoes\tfloat", "wood\tdoes not\tfloat", 2),
        ("Na+\tis\tan ion", "Na\tis\tan ion", 2),
        ("all birds\tfly\t", "some birds\tfly\t", 2),
    ],
)
def test_only_facts_that_say_the_same_are_merged(write, one, other, count):
    assert len(KnowledgeBase.build(write("pair.tsv", f"{one}\n{other}\n"), "kb")) == count


def test_removing_a_source_keeps_what_another_also_states(kb, contents):
    change = kb.remove("animals.tsv")
    assert (change.removed, change.facts) == (2, 3)
    expected = {"a dog is a mammal": "physics.tsv:3", **dict(list(FIVE.items())[3:])}
    assert contents(kb) == contents("kb") == expected
    assert b"beagle" not in b"".join(path.read_bytes() for path in Path("kb").glob("revision-*/*"))


def test_a_fact_is_removed_by_its_text_from_every_source(kb, contents):
    kb.remove(facts="A dog is a mammal.")
    assert set(FIVE) - set(contents(kb)) == {"a dog is a mammal"}
    assert not kb.graph.has_edge("dog", "mammal")


@pytest.mark.parametrize("given", ["notes", "notes/", "./notes/a.tsv", "{here}/notes/a.tsv"])
def test_a_source_is_removed_by_any_path_to_it_even_when_deleted(write, contents, tmp_path, given):
    sources = [write("notes/a.tsv", "ice\tis\tcold\n"), write("notes2/a.tsv", "fire\tis\thot\n")]
    kb = KnowledgeBase.build(sources, "kb")
    shutil.rmtree("notes")
    kb.remove(given.format(here=tmp_path))
    assert contents(kb) == {"fire is hot": "notes2/a.tsv:1"}


def test_a_source_is_removed_by_the_name_that_facts_cite(kb, contents, monkeypatch):
    kb.add(KnowledgeSource(Path("animals.tsv"), name="zoo/100%_it's.tsv"))
    monkeypatch.chdir("kb")
    kb.remove(["animals.tsv", "physics.tsv"])
    assert contents(kb)["a beagle is a dog"] == "zoo/100%_it's.tsv:1"
    assert kb.remove("zoo").facts == 0


@pytest.mark.parametrize(
    "request_",
    [
        {"sources": ["physics.tsv", "%"]},
        {"sources": "anim"},
        {"sources": ""},
        {"facts": ["ice melts", "ice"]},
        {},
    ],
)
def test_removing_what_is_not_there_changes_nothing(kb, contents, request_):
    with pytest.raises(InputError, match=r"has no (source|fact)|nothing to remove"):
        kb.remove(**request_)
    assert contents("kb") == FIVE


def test_an_emptied_base_can_be_searched_and_filled(kb, contents):
    kb.remove(["animals.tsv", "physics.tsv"])
    assert (kb.search("dog"), kb.info().sources) == ([], ())
    kb.add(["animals.tsv", "physics.tsv"])
    assert contents(kb) == FIVE


def test_adding_an_edited_file_replaces_its_facts(kb, write, contents):
    write("physics.tsv", "wax\tmelts\t\ncopper\tconducts\telectricity\n")
    change = kb.add(Path("physics.tsv").absolute())
    assert (change.added, change.removed, len(kb.info().sources)) == (1, 1, 2)
    assert contents(kb)["copper conducts electricity"].endswith("physics.tsv:2")
    assert "ice melts" not in contents(kb)


def test_a_file_that_moved_with_its_base_is_still_the_same_source(write, contents, monkeypatch):
    write("old/facts.tsv", "ice\tis\tcold\n")
    monkeypatch.chdir("old")
    KnowledgeBase.build("facts.tsv", "kb")
    Path("../old").rename("../new")
    write("new/facts.tsv", "ice\tis\tsolid\n")
    KnowledgeBase.open("kb").add("facts.tsv")
    assert contents("kb") == {"ice is solid": "facts.tsv:1"}


def test_each_standard_input_is_a_new_source(kb, contents, monkeypatch):
    for row in (b"wax\tmelts\t\n", b"lead\tsinks\t\n"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(row)))
        kb.add("-", source_format="tsv")
    assert set(contents(kb)) - set(FIVE) == {"wax melts", "lead sinks"}
    kb.remove("-")
    assert contents(kb) == FIVE


def test_each_use_of_a_pipe_is_a_new_source(kb, contents):
    os.mkfifo("pipe")
    for row in ("wax\tmelts\t\n", "lead\tsinks\t\n"):
        threading.Thread(target=Path("pipe").write_text, args=[row], daemon=True).start()
        kb.add("pipe", source_format="tsv")
    assert set(contents(kb)) - set(FIVE) == {"wax melts", "lead sinks"}


def test_a_file_name_that_is_not_utf_8_is_cited_and_removed(kb, write):
    name = write("caf\udce9.tsv", "wax\tmelts\t\n")
    kb.add(name)
    assert kb.search("wax melts")[0].fact.source.file == "caf\\udce9.tsv"
    assert kb.remove(name).removed == 1


def test_no_fact_is_encoded_twice_as_a_base_grows_and_shrinks(write, letters, monkeypatch):
    monkeypatch.setattr(dense, "EXACT_LIMIT", 100)
    sizes = {"a": 60, "b": 20, "c": 100, "d": 10, "e": 400}
    for name, size in sizes.items():
        write(f"{name}.tsv", "".join(f"{name}box{number}\tholds\t{number}\n" for number in range(size)))
    encoder = letters(size=256)
    kb = KnowledgeBase.build("a.tsv", "kb", encoder=encoder)
    kinds = []
    for change, name in [*((kb.add, name) for name in "bcde"), *((kb.remove, name) for name in "deca")]:
        change(f"{name}.tsv")
        kinds.append(kb.info().index[0])
        revision = kb._revision
        ids, texts = zip(*revision.store.texts(), strict=True)
        nearest = revision.dense.search(dense.encode(letters(size=256), texts), 3)
        assert all(
            fact in found and cosines[0] > 0.999 for fact, (found, cosines) in zip(ids, nearest, strict=True)
        )
        assert sorted(fact for block, _ in revision.dense.contents() for fact in block) == list(ids)
    assert "".join(kinds) == "eaaaaaee"
    assert len([text for text in encoder.seen if "box" in text]) == sum(sizes.values())


def stamp(folder="kb"):
    return json.loads(Path(folder, "nsqa-kb.json").read_text())["encoder"]["name"]


def test_a_base_whose_encoder_is_gone_is_reindexed_once(kb, letters, contents, caplog):
    KnowledgeBase.build(["animals.tsv", "physics.tsv"], "own", encoder=letters())
    assert KnowledgeBase.open("own").info().encoder == "letters"
    with caplog.at_level(logging.INFO):
        assert contents("own") == contents("own") == FIVE
    assert caplog.text.count("because its encoder letters is gone") == 1
    assert stamp("own") == stamp()


def test_an_index_is_never_searched_with_another_encoder(kb, letters, contents):
    other = letters()
    assert contents(KnowledgeBase.open("kb", encoder=other)) == FIVE
    assert set(FIVE) <= set(other.seen)
    same = letters()
    assert contents(KnowledgeBase.open("kb", encoder=same)) == FIVE
    assert same.seen == ["thing"]
    assert contents(kb) == FIVE  # opened before, with the old index and the old encoder


def test_a_changed_vector_file_reindexes_and_a_copied_one_does_not(kb, write, contents, caplog):
    write("glove.txt", "dog 1 0\nice 0 1\n")
    KnowledgeBase.build(["animals.tsv", "physics.tsv"], "own", encoder="glove.txt")
    assert contents(KnowledgeBase.open("own", encoder=shutil.copy("glove.txt", "copy.txt"))) == FIVE
    assert "Re-indexing" not in caplog.text
    write("glove.txt", "dog 1 0 0\nice 0 1 1\n")
    KnowledgeBase.open("own").remove(facts="ice melts")
    assert "glove.txt has changed" in caplog.text
    assert len(contents("own")) == 4


def test_new_word_rules_make_a_new_word_index_without_encoding(kb, letters, contents, monkeypatch, caplog):
    KnowledgeBase.build("animals.tsv", "own", encoder=letters())
    monkeypatch.setattr(words, "FINGERPRINT", "next")
    encoder = letters()
    assert len(contents(KnowledgeBase.open("own", encoder=encoder))) == 3
    assert "splits words differently" in caplog.text
    assert not set(FIVE) & set(encoder.seen)


def test_an_encoder_that_gives_nan_is_refused(kb, letters, contents):
    broken = letters()
    broken.encode = lambda texts: [[float("nan")]] * len(texts)
    with pytest.raises(InputError, match="finite numbers"):
        KnowledgeBase.build("animals.tsv", "kb", encoder=broken)
    assert contents("kb") == FIVE


def test_workers_give_the_same_sub_facts_and_their_death_is_reported(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(extraction, "SOLO_TEXTS", 0)
    texts = [f"Plant {number} absorbs “water” and doesn't release neon." for number in range(130)]
    extractor, others = extraction.Extractor("spacy"), set(psutil.Process().children())
    try:
        assert list(extractor.decompose(texts)) == list(Decomposer(max_sub_facts=0).decompose(texts))
        started = set(psutil.Process().children()) - others
        next(child for child in started if "LokyProcess" in " ".join(child.cmdline())).kill()
        with pytest.raises(NsqaError, match="worker process stopped"):
            while True:  # the other worker may finish a round before the death is seen
                list(extractor.decompose(texts))
    finally:
        extractor.close()


def test_a_daemon_which_may_have_no_children_parses_by_itself(monkeypatch):
    monkeypatch.setattr(extraction, "SOLO_TEXTS", 0)
    monkeypatch.setattr(extraction, "cores", lambda: 2)
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    [[part]] = extraction.Extractor("spacy").decompose(["Owls eat mice."])
    assert part.text == "Owls eat mice"
