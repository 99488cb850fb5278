"""The reading options of the commands that need no entailment model."""

import json

import nsqa

TABLE = "What;Who;Does\ncrème;cafés;sell\nmice;;eat\n".encode("mac-roman")
OPTIONS = ("--columns", "subject=Who,predicate=Does,object=1", "--encoding", "mac-roman")


def test_kb_build_and_add_take_the_options(nsqa_command, tmp_path):
    (file := tmp_path / "a.csv").write_bytes(TABLE)
    code, _, err = nsqa_command("kb", "build", file, "-o", tmp_path / "kb", *OPTIONS)
    assert (code, "a.csv, line 3: the subject is empty" in err) == (2, True)
    code, out, err = nsqa_command(
        "kb", "build", file, "-o", tmp_path / "kb", *OPTIONS, "--skip-bad", "--json"
    )
    assert json.loads(out).items() >= {"facts": 1, "skipped": {"malformed row": 1}}.items()
    assert f"Skipped {file}, line 3: the subject is empty" in err
    more = TABLE.replace(b"sell", b"serve")
    nsqa_command(
        "kb", "add", "-", "--kb", tmp_path / "kb", *OPTIONS, "--skip-bad", "--workers", 1, stdin=more
    )
    found = nsqa.KnowledgeBase.open(tmp_path / "kb").search("crème", matcher="word-overlap")
    assert {hit.fact.text for hit in found} == {"cafés sell crème", "cafés serve crème"}


def test_the_python_api_takes_columns_as_a_mapping(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(TABLE)
    columns = {"subject": "Who", "predicate": 3, "object": "What"}
    kb = nsqa.KnowledgeBase.build(file, tmp_path / "kb", columns=columns, encoding="mac-roman", skip_bad=True)
    assert (len(kb), kb.last_change.skipped) == (1, {"malformed row": 1})


def test_decompose_takes_an_encoding(nsqa_command):
    out = nsqa_command("decompose", "-", "--encoding", "mac-roman", stdin="Cafés open.".encode("mac-roman"))[
        1
    ]
    assert json.loads(out)["sentence"] == "Cafés open."
