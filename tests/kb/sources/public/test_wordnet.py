from pathlib import Path

import networkx as nx
import pytest

from nsqa.errors import InputError

LICENCE = "  1 A licence stands first, on indented lines.\n"
NOUNS = """\
00000001 03 n 01 thing 0 000 | whatever there is
00000002 05 n 01 bird 0 001 @ 00000001 n 0000 | an animal with feathers; "birds sing"
00000003 05 n 02 kite 0 glede 0 001 @ 00000002 n 0000 | a bird of prey
00000004 05 n 01 red_kite 0 001 @ 00000003 n 0000 | a kite with a forked tail
00000005 06 n 01 toy 0 001 @ 00000001 n 0000 | a thing to play with
00000006 06 n 01 kite 1 001 @ 00000005 n 0000 | a toy on a string
00000007 06 n 01 box_kite 0 001 @ 00000006 n 0000 | a kite of two boxes
00000008 05 n 01 beak 0 002 @ 00000001 n 0000 #p 00000002 n 0000 | the jaws of a bird
00000009 05 n 01 Polly 0 001 @i 00000002 n 0000 | a famous bird
"""
INDEX = """\
beak n 1 1 @ 1 1 00000008
bird n 1 1 @ 1 1 00000002
box_kite n 1 1 @ 1 0 00000007
glede n 1 1 @ 1 0 00000003
kite n 2 1 @ 2 0 00000006 00000003
polly n 1 1 @ 1 0 00000009
red_kite n 1 1 @ 1 0 00000004
thing n 1 0 1 1 00000001
toy n 1 1 @ 1 1 00000005
"""
ADJECTIVES = """\
00000001 00 a 02 docile 0 tame(a) 0 001 ! 00000002 a 0201 | used to people
00000002 00 a 01 wild 0 001 ! 00000001 a 0102 | not used to people
"""
DEBIAN = Path("/usr/share/wordnet")


@pytest.fixture
def folder(write):
    write("wn/data.adj", LICENCE + ADJECTIVES)
    write("wn/index.noun", LICENCE + INDEX)
    write("wn/README.txt", "This is no note.")
    return write("wn/data.noun", LICENCE + NOUNS).parent


def test_each_common_sense_of_a_word_has_a_name_of_its_own(load, folder):
    assert load(folder).texts == [
        "bird is a kind of thing",
        "kite is a kind of bird",
        "glede is a kind of bird",
        "glede is a synonym of kite",
        "red kite is a kind of kite",
        "toy is a kind of thing",
        "kite (toy) is a kind of toy",
        "box kite is a kind of kite (toy)",  # and so never a bird
        "beak is a kind of thing",
        "beak is part of bird",
        "Polly is an instance of bird",
        "tame is the opposite of wild",
        "wild is the opposite of tame",
    ]


@pytest.mark.parametrize(("topic", "earlier"), [("18", "00000003"), ("06", "00000003 00000002")])
def test_a_rare_sense_and_a_figurative_name_for_a_person_get_no_links(load, folder, topic, earlier):
    nouns = NOUNS.replace("00000006 06", f"00000006 {topic}").replace("01 bird 0", "02 bird 0 kite 2")
    count = len(earlier.split()) + 1
    index = INDEX.replace("2 1 @ 2 0 00000006 00000003", f"{count} 1 @ {count} 1 {earlier} 00000006")
    (folder / "data.noun").write_text(nouns)
    (folder / "index.noun").write_text(index)
    assert {"kite can also mean a kind of toy", "box kite is a kind of toy"} <= set(load(folder).texts)


def test_a_fact_shows_its_sense_and_line(load, folder):
    fact = load(folder, name="wordnet").facts[0]
    assert (fact.sentence, fact.source.file, fact.source.line) == (
        "bird: an animal with feathers",
        "wordnet/data.noun",
        3,
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data.noun", NOUNS[:90], "data.noun, line 2: is not a synset"),
        ("data.noun", NOUNS.partition("\n")[2], "data.noun, line 1: points to a synset"),
        ("index.noun", "beak n one\n", "index.noun, line 1: is not a line"),
    ],
)
def test_a_damaged_database_is_refused(load, folder, name, content, message):
    (folder / name).write_text(content)
    with pytest.raises(InputError, match=message):
        load(folder)


@pytest.mark.skipif(not (DEBIAN / "data.noun").exists(), reason="needs Debian's wordnet-base")
def test_the_real_wordnet_gives_a_hierarchy_without_nonsense(load):
    kinds = nx.DiGraph(
        (subject.lower(), parent.lower())
        for subject, predicate, parent in load(DEBIAN).triples
        if predicate in ("is a kind of", "is an instance of")
    )
    assert len(kinds) > 100_000
    assert nx.is_directed_acyclic_graph(kinds)
    for kind, parent in [("beagle", "dog"), ("beagle", "animal"), ("oak", "tree"), ("fern", "plant")]:
        assert nx.has_path(kinds, kind, parent)
    for kind, other in [("beagle", "person"), ("fern", "artifact"), ("parrot", "person"), ("dog", "food")]:
        assert not nx.has_path(kinds, kind, other)
    for kind, parent in [("crane (lifting device)", "device"), ("glass (container)", "artifact")]:
        assert nx.has_path(kinds, kind, parent)
    assert "man (skilled worker)" not in kinds
