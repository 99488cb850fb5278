from pathlib import Path

import networkx as nx

from nsqa.kb import KnowledgeBase
from nsqa.kb.concepts import graph
from nsqa.records import Source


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
    base = KnowledgeBase.build(Path("wordnet"), "kb")
    assert nx.descendants(base.graph, "whooper") == {"crane", "bird"}
    assert nx.descendants(base.graph, "derrick") == {"crane (machine)", "machine"}
    assert base.taxonomy.concepts("cranes") == ["crane", "crane (machine)"]


def test_a_further_sense_is_reached_from_its_synonym_but_does_not_lead_there(write):
    synsets = [
        "00000001 06 n 01 device 0 000 | a",
        "00000002 27 n 01 glass 0 000 | b",
        "00000003 06 n 02 mirror 0 glass 0 001 @ 00000001 n 0000 | c",
    ]
    write("wordnet/data.noun", "\n".join(synsets))
    write("wordnet/index.noun", "device n 1 0 1 1 1\nglass n 2 0 2 2 2 3\nmirror n 1 0 1 1 3")
    found = KnowledgeBase.build(Path("wordnet"), "kb").taxonomy
    assert set(found.distances("mirror")) == {"device", "glass (device)"}
    assert set(found.distances("glass (device)")) == {"device"}


def test_cached_links_are_those_read_and_do_not_outlive_a_change(kb, monkeypatch, tmp_path):
    read = list(kb.graph.edges)
    monkeypatch.setattr(graph, "_CACHED_FROM", 0)
    monkeypatch.setattr("nsqa.assets.cache.cache_folder", lambda: tmp_path / "cache")
    assert [list(KnowledgeBase.open("kb").graph.edges) for _ in range(2)] == [read, read]
    assert len(list(tmp_path.glob("cache/kb/derived/*/*/links.json"))) == 1
    monkeypatch.undo()
    kb.remove(facts="a beagle is a dog")
    monkeypatch.setattr(graph, "_CACHED_FROM", 0)
    monkeypatch.setattr("nsqa.assets.cache.cache_folder", lambda: tmp_path / "cache")
    assert "beagle" not in kb.graph
