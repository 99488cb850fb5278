import json
import subprocess
import sys

import networkx as nx
import pytest

from nsqa.errors import InputError, StorageError
from nsqa.records.proof import proof_data
from nsqa.render.proofs.graph import Proof

TREE = """\
A wug lays eggs, swims and hums.
├── A wug lays eggs [supported by stored facts; score 0.97]
│   ├── a wug is a bird [step]
│   │   ├── a wug is a finch [notes.txt:1]
│   │   └── a finch is a bird [notes.txt:2]
│   └── birds lay eggs [notes.txt:7]
├── A wug swims [contradicted; score 0.01]
│   ├── a wug is a finch [contradicts; notes.txt:1]
│   └── no finch swims [contradicts; notes.txt:9]
└── A wug hums [not supported; score 0.10]"""


def test_a_proof_prints_as_a_tree(wug):
    assert str(Proof.of(*wug)) == TREE


def test_edges_run_from_a_conclusion_to_its_grounds_and_a_fact_cited_twice_is_one_node(wug):
    assert set(Proof.of(*wug).edges(data="relation")) == {
        ("statement", "sub-fact-1", "supports"),
        ("statement", "sub-fact-2", "contradicts"),
        ("statement", "sub-fact-3", "neutral"),
        ("sub-fact-1", "step-1", "supports"),
        ("step-1", "fact-1", "supports"),
        ("step-1", "fact-2", "supports"),
        ("sub-fact-1", "fact-3", "supports"),
        ("sub-fact-2", "fact-1", "contradicts"),
        ("sub-fact-2", "fact-4", "contradicts"),
    }


def test_only_stored_facts_have_a_source(row, evidence):
    cited = evidence("She keeps a parrot."), evidence("a parrot is a bird", 3), evidence("parrots talk", 3)
    nodes = proof_data("She keeps a bird.", [row("She keeps a bird", "both", *cited)])["nodes"]
    assert [node["kind"] for node in nodes] == ["statement", "sub-fact", "premise", "fact", "fact"]
    assert [node["source"] for node in nodes if "source" in node] == [
        {"file": "notes.txt", "line": 3, "section": []}
    ] * 2


def test_leaves_hold_their_quote_and_its_place(row, evidence):
    source = {"file": "pay.pdf", "line": 4, "section": ("Pay", "Bonus")}
    stored = evidence("Pay: Bonus: It is $5.") | {"quote": "It is $5.", "source": source}
    first, again = (evidence("Al won.") | {"quote": "Al won.", "span": (at, at + 7)} for at in (0, 20))
    proof = Proof.of("Al gets $5.", [row("Al gets $5", "both", stored, first, again)])
    assert proof.nodes["fact-1"] == {
        "kind": "fact",
        "text": "Pay: Bonus: It is $5.",
        "quote": "It is $5.",
        "source": source | {"section": ["Pay", "Bonus"]},
    }
    assert [span for _, span in proof.nodes(data="span") if span] == [[0, 7], [20, 27]]
    assert str(proof).splitlines()[1:4] == [
        "└── Al gets $5 [supported by context and facts; score 0.90]",
        '    ├── "It is $5." [pay.pdf, page 4, Pay > Bonus]',
        '    ├── "Al won." [context]',
    ]


def test_the_facts_of_a_contradicting_step_support_that_step(row, evidence):
    rows = [row("A wug is no bird", "contradicted", evidence("a wug is a finch", 1, "a wug is a bird"))]
    relations = [edge["relation"] for edge in proof_data("A wug is no bird.", rows)["edges"]]
    assert relations == ["contradicts", "contradicts", "supports"]


def test_not_knowing_gives_an_empty_graph():
    proof = Proof.of("", [])
    assert (len(proof), str(proof)) == (0, "(no proof)")
    assert proof.to_dict() == proof_data("", [])


def test_the_data_is_what_networkx_writes_and_reads(wug, tmp_path):
    proof = Proof.of(*wug)
    proof.save(tmp_path / "proof.JSON")
    saved = json.loads((tmp_path / "proof.JSON").read_text())
    assert saved == proof.to_dict() == proof_data(*wug)
    assert str(Proof(nx.node_link_graph(saved, edges="edges"))) == TREE


def test_copies_and_subgraphs_are_proofs(wug):
    proof = Proof.of(*wug)
    assert str(proof.copy()) == TREE
    part = proof.subgraph({"step-1", *nx.descendants(proof, "step-1")})
    assert str(part).splitlines()[::2] == ["a wug is a bird [step]", "└── a finch is a bird [notes.txt:2]"]
    assert nx.dag_longest_path_length(proof.reverse()) == 3


def test_a_line_break_or_a_terminal_control_stays_out_of_the_tree():
    assert str(Proof.of("one\ntwo\x1b[2J", [])) == "one two [2J"


def test_the_data_needs_no_library_and_the_graph_no_matplotlib():
    script = (
        "import sys, nsqa.records.proof, nsqa.render.proofs.targets; print('networkx' in sys.modules);"
        "import nsqa.render.proofs.graph; print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("proof.gif", ".svg, .png"), ("proof", ".svg, .png"), ("no/proof.svg", "no folder"), ("", "a folder")],
)
def test_a_bad_target_is_refused(wug, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        Proof.of(*wug).save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_old_file(wug, tmp_path, monkeypatch):
    def fill(self, path, **_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", fill)
    (tmp_path / "proof.png").write_text("old")
    with pytest.raises(StorageError, match="No space"):
        Proof.of(*wug).save(tmp_path / "proof.png")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def step(text, by, grounds=(), evidence=()):
    return {"text": text, "by": by, "grounds": grounds, "evidence": evidence}


def test_an_exact_proof_shows_each_step_over_its_grounds_and_quotes(row, evidence):
    cited = evidence("Ada works full time", 1), evidence("Full-time staff are eligible", 2)
    steps = [
        step("Ada is full-time", "reading", evidence=[0]),
        step("Full-time staff are eligible.", "reading", evidence=[1]),
        step("Ada is eligible", "the rule, for Ada", [0, 1]),
    ]
    proof = Proof.of("Ada is eligible.", [row("Ada is eligible", "knowledge", *cited) | {"steps": steps}])
    assert [by for _, by in proof.nodes(data="by") if by] == ["reading", "reading", "the rule, for Ada"]
    assert str(proof).splitlines()[2:] == [
        "    └── Ada is eligible [the rule, for Ada]",
        "        ├── Ada is full-time [reading]",
        "        │   └── Ada works full time [notes.txt:1]",
        "        └── Full-time staff are eligible [notes.txt:2]",
    ]


def test_a_step_that_is_used_twice_is_unfolded_once(row, evidence):
    steps = [step("s0", "reading", evidence=[0]), step("s1", "rule", [0])]
    steps += [step(f"s{at}", "rule", [at - 1, at - 2]) for at in range(2, 40)]
    tree = str(Proof.of("s39", [row("s39", "knowledge", evidence("a fact", 1)) | {"steps": steps}]))
    assert (tree.count("[rule]"), tree.count("[shown above]"), tree.count("a fact")) == (39, 38, 1)
