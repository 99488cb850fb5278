import json
from pathlib import Path

import pytest


@pytest.fixture
def kb(nsqa_command, tmp_path, monkeypatch):
    """Runs `nsqa kb` in a folder with two sources, and a base "my-kb" of the first."""
    monkeypatch.chdir(tmp_path)
    Path("metals.tsv").write_text("copper\tis\ta metal\ncopper\tconducts\theat\nCopper\tis\ta metal\n")
    Path("notes.txt").write_text("Why?\n\nOwls hunt mice.\n")
    built = nsqa_command("kb", "build", "metals.tsv", "-o", "my-kb")
    assert built[:2] == (0, "my-kb has 2 facts: 2 added, 1 merged as duplicates, 0 removed.\n")
    return lambda *arguments: nsqa_command("kb", *arguments)


def test_search_shows_score_fact_and_place(kb):
    assert (
        kb("search", "copper conducts heat", "--kb", "my-kb", "-k", 1)[1]
        == "1.00  copper conducts heat  metals.tsv:2\n"
    )
    hits = json.loads(kb("search", "metal", "--kb", "my-kb", "--matcher", "word-overlap", "--json")[1])
    assert [hit["score"] for hit in hits] == [0.5, 0]
    assert (hits[0]["object"], hits[0]["source"]) == (
        "a metal",
        {"file": "metals.tsv", "line": 1, "section": []},
    )
    assert kb("search", "?", "--kb", "my-kb") == (0, "", "No fact was found.\n")


def test_add_reports_skipped_rows_by_reason_and_remove_undoes_it(kb):
    _, out, err = kb("add", "notes.txt", "--kb", "my-kb", "--json")
    assert json.loads(out).items() >= {"facts": 3, "added": 1, "rows": 2, "skipped": {"question": 1}}.items()
    assert "1  question" in err
    out = kb("remove", "notes.txt", "--fact", "copper conducts heat", "--kb", "my-kb")[1]
    assert out.startswith("my-kb has 1 fact: ")


def test_info_shows_the_graph_and_the_sources(kb):
    info = json.loads(kb("info", "--kb", "my-kb", "--json")[1])
    assert (info["facts"], info["format_version"], info["index"]) == (2, 2, "exact")
    assert info["sources"] == [{"file": "metals.tsv", "facts": 2}]
    assert "2 concepts; 1 is-a, 0 part-of, 0 like" in kb("info", "--kb", "my-kb")[1]
    assert kb("info", "my-kb") == kb("info", "--kb", "my-kb")
    assert "starter/" in kb("info")[1]


def test_a_users_text_is_printed_as_it_is(kb):
    Path("[red]\x1b[2J.tsv").write_text("[bold]x[/i] :smile:\tis\t'); DROP TABLE facts; --\n")
    kb("add", "[red]\x1b[2J.tsv", "--kb", "my-kb")
    out = kb("search", "[bold]x[/i] :smile:", "--kb", "my-kb")[1] + kb("info", "--kb", "my-kb")[1]
    assert "[bold]x[/i] :smile: is '); DROP TABLE facts; --  [red] [2J.tsv:1" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build missing.txt -o new", "missing.txt: no such file"),
        ("build metals.tsv -o new --encoder minlm", "Did you mean 'minilm'"),
        ("build metals.tsv -o new --encoder notes.txt", "notes.txt, line 1: expected a word"),
        ("build metals.tsv -o new --parser spicy", "Did you mean 'spacy'"),
        ("build metals.tsv -o new --source-format tvs", "unknown source format"),
        ("build metals.tsv -o notes.txt/new", "cannot write the knowledge base"),
        ("add notes.txt --kb new", "unknown knowledge base 'new'"),
        ("remove --kb my-kb", "nothing to remove"),
        ("search x --kb my-kb --matcher best", "unknown matcher"),
        ("fetch sciense", "Did you mean 'science'"),
        ("info my-kb --kb starter", "once"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_leaves_nothing(kb, arguments, message):
    code, out, err = kb(*arguments.split())
    assert (code, out) == (2, "")
    assert message in err
    assert not Path("new").exists()


def test_a_deleted_note_proves_nothing_after_add(kb, nsqa_command):
    Path("notes").mkdir()
    Path("notes.txt").rename("notes/owls.txt")
    kb("build", "notes", "-o", "own")

    def verdict():
        return json.loads(nsqa_command("check", "Owls hunt mice.", "--kb", "own", "--json")[1])["label"]

    assert verdict() == "entailment"
    Path("notes/owls.txt").unlink()
    assert kb("add", "notes", "--kb", "own")[:2] == (
        0,
        "own has 0 facts: 0 added, 0 merged as duplicates, 1 removed.\nDropped notes/owls.txt\n",
    )
    assert verdict() == "neutral"


def test_a_name_that_two_files_share_is_refused_with_both(kb, tmp_path, monkeypatch):
    Path("other").mkdir()
    monkeypatch.chdir("other")
    Path("metals.tsv").write_text("lead\tis\theavy\n")
    kb("add", "metals.tsv", "--kb", "../my-kb")
    code, _, err = kb("remove", "metals.tsv", "--kb", "../my-kb")
    assert code == 2
    assert f"{tmp_path}/metals.tsv" in err and f"{tmp_path}/other/metals.tsv" in err
    out = kb("remove", "./metals.tsv", "--kb", "../my-kb", "--json")[1]
    assert json.loads(out).items() >= {"facts": 2, "dropped": [f"{tmp_path}/other/metals.tsv"]}.items()
