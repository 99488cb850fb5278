from pathlib import Path

import networkx as nx
import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.links import in_fact
from nsqa.records import Fact, Source


def said(triple, negated=False, sentence=None):
    text = triple.replace("|", " ")
    fact = Fact(text, *triple.split("|"), negated, sentence or text, Source("facts.tsv", 1))
    return {f"{start.name()} {relation} {end.name()}" for start, end, relation in in_fact(fact)}


@pytest.mark.parametrize(
    ("triple", "expected"),
    [
        ("A parrot|is|a bird", ["parrot is-a bird"]),
        ("parrot|is a|bird", ["parrot is-a bird"]),
        ("parrot|is a kind of|bird", ["parrot is-a bird"]),
        ("Wolves|are|a type of carnivore", ["wolf is-a carnivore"]),
        ("All red blood cells|are|living things", ["red blood cell is-a living thing"]),
        ("a predator|is|an animal that hunts", ["predator is-a animal"]),
        ("volts|are|units of voltage", ["volt is-a unit of voltage"]),
        ("CO|is|a gas", ["CO is-a gas"]),
        ("the aorta|is|part of the heart", ["aorta part-of heart"]),
        ("birds|have|feathers", ["feather held-by bird"]),
        ("an insect|has|six legs", ["leg held-by insect"]),
        ("glass|is made of|sand", ["sand held-by glass"]),
        ("a moth|is similar to|a butterfly", ["moth similar butterfly"]),
    ],
)
def test_a_relation_is_read_however_it_is_phrased(triple, expected):
    assert said(triple) == set(expected)


@pytest.mark.parametrize(
    "triple",
    [
        "ice|is|cold",
        "mammals|are|warm-blooded",
        "worms|are|eaten by birds",
        "worms|are|good for gardens",
        "Some birds|are|predators",
        "most enzymes|are|proteins",
        "It|is|a bird",
        "a virus|may be|a living thing",
        "a coin|is|a head or a tail",
        "water|is|a solid if it freezes",
        "plants|have|to grow",
        "the Moon|has|moved closer",
        "the Moon|has|an effect on tides",
        "dogs|chase|cats",
    ],
)
def test_other_facts_give_no_edge(triple):
    assert said(triple) == set()


def test_a_negated_fact_gives_no_edge():
    assert said("a whale|is|a fish", negated=True) == set()


def test_dictionary_headwords_are_not_folded_into_other_words():
    assert said("bifocals|is a kind of|glasses", sentence="bifocals: lenses") == {"bifocals is-a glasses"}


def test_facts_chain_and_each_edge_cites_its_fact(kb):
    assert nx.shortest_path(kb.graph, "beagle", "mammal") == ["beagle", "dog", "mammal"]
    assert kb.graph["dog"]["mammal"]["is-a"]["fact"].source == Source("animals.tsv", 2)
    assert kb.info().graph.to_dict() == {"concepts": 5, "relations": {"is-a": 2, "part-of": 1, "like": 0}}


def test_wordnets_senses_are_not_chained(write):
    """The bird and the machine share the word "crane"."""
    synsets = [
        "00000001 05 n 01 bird 0 000 | an animal with feathers",
        "00000002 06 n 01 machine 0 000 | a device",
        "00000003 05 n 01 crane 0 001 @ 00000001 n 0000 | a wading bird",
        "00000004 06 n 01 crane 0 001 @ 00000002 n 0000 | it lifts loads",
        "00000005 05 n 01 whooper 0 001 @ 00000003 n 0000 | a white crane",
        "00000006 06 n 01 derrick 0 001 @ 00000004 n 0000 | a simple crane",
    ]
    senses = {"bird": [1], "machine": [2], "crane": [3, 4], "whooper": [5], "derrick": [6]}
    write("wordnet/data.noun", "\n".join(synsets))
    index = [
        f"{word} n {len(at)} 0 {len(at)} 0 {' '.join(f'{n:08}' for n in at)}" for word, at in senses.items()
    ]
    write("wordnet/index.noun", "\n".join(index))
    graph = KnowledgeBase.build(Path("wordnet"), "kb").graph
    assert nx.descendants(graph, "whooper") == {"crane", "bird"}
    assert nx.descendants(graph, "derrick") == {"machine"}
