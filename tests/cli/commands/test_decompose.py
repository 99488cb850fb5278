import json

import pytest

TREES = "1\tIce\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\tmelts\t_\tVERB\tVBZ\t_\t0\troot\t_\t_\n"


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_each_line_gives_a_json_line_and_a_blank_line_keeps_its_place(nsqa_command):
    code, output, _ = nsqa_command("decompose", "-", stdin=b"A large artery carries blood.\n \nice\n")
    first, blank, last = rows(output)
    assert code == 0
    assert 0 < first["sub_facts"][0].pop("confidence") < 1
    assert first == {
        "sentence": "A large artery carries blood.",
        "sub_facts": [
            {
                "text": "A large artery carries blood",
                "subject": "A large artery",
                "predicate": "carries",
                "object": "blood",
                "negated": False,
                "spans": [[0, 28]],
                "clause_type": "SVO",
            }
        ],
    }
    assert (blank, last["sentence"]) == ({"sentence": " ", "sub_facts": []}, "ice")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_rows(nsqa_command, tmp_path, encoding):
    text = "Gold doesn’t rust.\nWater boils at 100 °C today.\n"
    (tmp_path / "in.txt").write_text(text, encoding=encoding, newline="\r\n")
    assert nsqa_command("decompose", tmp_path / "in.txt", "-o", tmp_path / "out.jsonl")[:2] == (0, "")
    assert (tmp_path / "out.jsonl").read_text() == nsqa_command("decompose", "-", stdin=text.encode())[1]


@pytest.mark.parametrize(
    ("cap", "count"), [((), 5), (("--max-sub-facts", 0), 6), (("--max-sub-facts", 2), 2)]
)
def test_the_cap_can_be_changed_or_lifted(nsqa_command, cap, count):
    _, output, _ = nsqa_command(
        "decompose", "-", *cap, stdin=b"Cows eat hay, corn, oats, barley, wheat and rye."
    )
    assert len(rows(output)[0]["sub_facts"]) == count


def test_surface_style_does_not_inflect(nsqa_command):
    _, output, _ = nsqa_command(
        "decompose", "-", "--style", "surface", stdin=b"Iron and copper conduct heat."
    )
    assert [one["text"] for one in rows(output)[0]["sub_facts"]] == [
        "Iron conduct heat",
        "copper conduct heat",
    ]


def test_trees_are_read_from_a_conllu_file_or_from_standard_input(nsqa_command, tmp_path):
    (tmp_path / "trees.conllu").write_text(TREES)
    _, output, _ = nsqa_command("decompose", tmp_path / "trees.conllu")
    assert [(row["sentence"], row["sub_facts"][0]["predicate"]) for row in rows(output)] == [
        ("Ice melts", "melts")
    ]
    assert nsqa_command("decompose", "-", "--parser", "conllu", stdin=TREES.encode())[1] == output


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["missing.txt"], b"", "missing.txt: no such file"),
        (["-"], b"\n \n", "standard input: has no text"),
        (["-", "--style", "surfce"], b"Ice melts.", "Did you mean 'surface'"),
        (["-", "--parser", "corenlp"], b"Ice melts.", "spacy, stanza, conllu"),
        (["-", "--parser", "conllu"], b"Ice melts.", "line 1: a CoNLL-U row needs 10 fields"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(nsqa_command, tmp_path, arguments, stdin, message):
    code, output, errors = nsqa_command("decompose", *arguments, "-o", tmp_path / "out.jsonl", stdin=stdin)
    assert (code, output, list(tmp_path.iterdir())) == (2, "", [])
    assert message in errors


def test_a_failure_after_the_first_row_leaves_the_old_output_file(nsqa_command, tmp_path):
    (tmp_path / "trees.conllu").write_text(TREES)
    (tmp_path / "out.jsonl").write_text("old")
    arguments = ["-", "--parser", f"conllu:{tmp_path / 'trees.conllu'}", "-o", tmp_path / "out.jsonl"]
    assert nsqa_command("decompose", *arguments, stdin=b"Ice melts\nWax melts\n")[0] == 2
    assert (tmp_path / "out.jsonl").read_text() == "old"
