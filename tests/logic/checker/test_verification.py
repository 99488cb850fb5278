"""`saved/` holds results of the shipped model on its notes, and three that the first release wrote."""

import json
import shutil
import subprocess
import sys
from functools import reduce
from itertools import combinations
from operator import getitem
from pathlib import Path

import pytest

import nsqa
from nsqa.errors import InputError
from nsqa.kb.sources import KnowledgeSource

SAVED = Path(__file__).parent / "saved"
NOTES = SAVED / "notes"


def rows(name):
    return {one["id"]: one for one in map(json.loads, (SAVED / name).read_text().splitlines())}


def cause(result, kb=NOTES, **asked):
    """Why it does not hold; empty if it does."""
    found = nsqa.verify(result, kb, input=[rows("inputs.jsonl")[result["id"]] | asked])
    return "".join(one.cause for one in found.faults)


def bare(name):
    """Without the copies of its rows, so that only a check of the rows can find a change."""
    return {
        key: value for key, value in rows("results.jsonl")[name].items() if key not in ("proof", "sentences")
    }


@pytest.fixture
def notes(tmp_path):
    return shutil.copytree(NOTES, tmp_path / "notes")


def test_saved_results_hold_and_their_steps_are_counted():
    found = nsqa.verify(SAVED / "results.jsonl", NOTES, input=rows("inputs.jsonl").values())
    assert (found.holds, found.results, found.faults, found.notes) == (True, 13, (), ())
    counted = {name: nsqa.verify(one, NOTES) for name, one in rows("results.jsonl").items() if name in COUNTS}
    assert {name: (one.quotes, one.exact, one.readings) for name, one in counted.items()} == COUNTS


COUNTS = {"quote": (1, 0, 0), "values": (1, 1, 1), "tuples": (2, 0, 1), "unknown": (0, 0, 0)}


def test_results_of_the_first_release_hold_until_a_word_is_changed():
    for result in rows("first-release.jsonl").values():
        assert not cause(result)
        result["sub_facts"][0]["evidence"][-1]["text"] += " in Peru"
        assert "does not say" in cause(result)


def test_keys_of_the_users_own_are_passed_over():
    result = rows("results.jsonl")["quote"] | {"reviewer": "Ada"}
    result["sentences"][0]["seen"] = True
    assert not cause(result)


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    elif data is not None:
        yield path, data


OPPOSITES = {"entailment": "contradiction", "contradiction": "entailment", "neutral": "entailment"}
OPPOSITES |= dict.fromkeys(["premise", "knowledge", "both", "none"], "contradicted") | {
    "contradicted": "none"
}
UNCHECKED = {"id", "confidence", "matcher", "lookup", "clause_type", "spans", "negated"}


@pytest.mark.parametrize("name", rows("inputs.jsonl"))
def test_any_one_change_is_rejected(name):
    saved, changed = rows("results.jsonl")[name], []
    for (*above, key), value in leaves(saved):
        if UNCHECKED.intersection([*above, key]) or (
            key in ("score", "note") and above[0] in ("passages", "sentences")
        ):
            continue
        changed.append(json.loads(json.dumps(saved)))
        if isinstance(value, str):
            new = OPPOSITES.get(value, f"{value} zebra")
        else:
            new = not value if isinstance(value, bool) else value + 1
        reduce(getitem, above, changed[-1])[key] = new
    found = nsqa.verify(changed, NOTES, input=[rows("inputs.jsonl")[name]])
    assert [one.line for one in found.faults] == list(range(1, len(changed) + 1))


def cited(result, at=0):
    return result["sub_facts"][0]["evidence"][at]


def restated(result, text):
    row = result["sub_facts"][0]
    row.update(text=text, subject=text, predicate="", object="", spans=[[0, len(text)]])
    result["statement"] = text
    return result


def test_a_quote_must_be_the_statement_word_for_word():
    text = "Bergen works in Dana Whit."
    assert "word for word" in cause(restated(bare("quote"), text), claim=text)


@pytest.mark.parametrize("name", ["quote", "values", "path", "row", "hops", "no", "choice", "record"])
def test_no_two_words_of_a_statement_may_change_places(name):
    changed = []
    sentence, stop, rest = bare(name)["statement"].partition(". ")
    words = sentence.removesuffix(".").split()
    for one, other in combinations(range(len(words)), 2):
        own = [words[{one: other, other: one}.get(at, at)] for at in range(len(words))]
        changed.append(bare(name) | {"statement": " ".join(own) + (stop + rest or ".")})
    given = [rows("inputs.jsonl")[name]] if name in ("no", "record") else None
    assert len(nsqa.verify(changed, NOTES, input=given).faults) == len(changed) > 5


def test_what_stands_under_myths_is_no_quote_of_it():
    result, text = bare("quote"), "The lift is broken."
    place = {"line": 16, "section": ["Office", "Myths"]}
    cited(result).update(text=text, quote=text, source=cited(result)["source"] | place)
    assert "no quote asserts it" in cause(restated(result, text), claim=text)


def test_a_part_of_a_sentence_is_no_quote_of_it():
    result = bare("list")
    del result["sub_facts"][1]
    cited(result)["span"] = [3, 23]
    premise = [{"id": "faq", "text": "No Refunds take 5 days."}]
    text = "Refunds take 5 days."
    assert "no quote asserts it" in cause(restated(result, text), premise=premise, hypothesis=text)


def test_a_path_must_link_up_in_its_direction():
    result = bare("kind")
    evidence = result["sub_facts"][0]["evidence"]
    evidence[1:] = evidence[:0:-1]
    assert "do not link up" in cause(result)
    for one in evidence[1:]:
        one["step"] = "a bird is a kind of wug"
    assert "do not link up" in cause(result)


@pytest.mark.parametrize("note", ['"8080" implies "9000"', '"7070" rules out "9000"', '"8080" rules out "1"'])
def test_a_comparison_must_hold_of_the_quote_and_the_statement(note):
    result = bare("values")
    result["sub_facts"][0]["note"] = f"by value, {note}"
    assert "does not follow from the quotes" in cause(result)


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        (
            "list",
            lambda one: one["sub_facts"].pop(),
            "no sub-fact has its words ['shipping', 'costs', 'nothing']",
        ),
        ("quote", lambda one: one["sub_facts"][0].update(evidence=[]), "evidence is not of the kind"),
        ("values", lambda one: one["sub_facts"][0].update(evidence=[]), "it cites nothing"),
        ("quote", lambda one: one["sub_facts"][0].update(by="rule"), "its steps are missing"),
        ("quote", lambda one: one.update(conditions=["it rains"]), "has conditions"),
        ("row", lambda one: one.update(answer="Lima", answers=["Lima"]), "does not give its answer"),
        ("items", lambda one: one["answers"].pop(), "not the items"),
        ("no", lambda one: one.update(answer="yes", answers=["yes"]), "do not add up to entailment"),
        ("row", lambda one: one.update(id="quote"), "another task"),
    ],
)
def test_a_result_must_hang_together(name, change, fault):
    change(result := bare(name))
    assert fault in cause(result)


@pytest.mark.parametrize(
    ("name", "asked", "fault"),
    [
        ("quote", {"claim": "Dana Whit works in Lima."}, "not that of the input"),
        ("row", {"question": "Which city is Bo Lind in?"}, "adds ['ada', 'quill']"),
        ("no", {"question": "Is the shop open on Sunday morning?"}, "lacks the question's ['morning']"),
        ("no", {"question": "Is Sunday open on the shop?"}, "in another order"),
        ("no", {"context": "The shop is closed on Monday."}, "does not have it from 0 to 29"),
        ("choice", {"choices": ["Bergen", "Lima"]}, "choices are not those"),
        ("list", {"premise": ["Refunds take 5 days.", "Hi.\nShipping is free."]}, "no passage faq"),
    ],
)
def test_a_result_must_be_that_of_its_input(name, asked, fault):
    assert fault in cause(bare(name), **asked)


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("quote", "office.md", "Bergen", "Lima"),
        ("quote", "office.md", "# Office\n", "# Office\n\n"),
        ("items", "office.md", "contains:", "lacks:"),
        ("row", "staff.csv", "City", "Birthplace"),
        ("tuples", "tuples.tsv", "eats", "avoids"),
        ("kind", "kinds.txt", "is a bird", "is no bird"),
    ],
)
def test_a_quote_is_looked_for_in_the_file_itself(notes, name, file, old, new):
    assert not cause(bare(name), notes)
    (notes / file).write_text((notes / file).read_text().replace(old, new))
    assert f"notes/{file}" in cause(bare(name), notes)


def test_a_base_is_taken_at_its_word_only_where_its_file_is_gone(notes, monkeypatch):
    monkeypatch.chdir(notes.parent)
    named = KnowledgeSource(Path("notes/staff.csv"))
    kb, results = nsqa.KnowledgeBase.build([named, "notes/tuples.tsv"], "kb"), [bare("row"), bare("tuples")]
    assert nsqa.verify(results, kb, input=rows("inputs.jsonl").values()).lines()[2:] == []
    (notes / "staff.csv").write_text("Name,City,Team\nAda Quill,Rome,Sales\n")
    assert "does not say that there" in cause(results[0], "kb")
    shutil.rmtree(notes)
    found = nsqa.verify(results, "kb", input=rows("inputs.jsonl").values())
    assert found.holds
    assert found.notes[0].endswith("as built: notes/staff.csv, notes/tuples.tsv")
    cited(results[1])["source"]["line"] += 1
    assert "does not say that there" in cause(results[1], "kb")


def test_the_starter_base_is_checked_in_the_files_that_ship():
    result, text = bare("tuples"), "a parrot is a bird"
    lines = (Path(__file__).parents[3] / "knowledge/starter/animals.tsv").read_text().splitlines()
    line = next(at for at, one in enumerate(lines, 1) if "parrot\t" in one and one.endswith("bird"))
    place = {"file": "starter/animals.tsv", "line": line}
    result["sub_facts"][0]["evidence"] = [{"text": text, "score": 1, "source": place}]
    assert nsqa.verify(restated(result, text))
    place["line"] += 1
    assert not nsqa.verify(result)


@pytest.mark.parametrize(("name", "kb", "option"), [("quote", None, "--kb"), ("no", NOTES, "--input")])
def test_evidence_whose_source_was_not_given_does_not_pass(name, kb, option):
    with pytest.raises(InputError, match=f"result '{name}' cannot be checked: .* with {option}"):
        nsqa.verify(bare(name), kb)


def saved_lines(count):
    return b"".join((SAVED / "results.jsonl").read_bytes().splitlines(keepends=True)[:count])


def test_the_command_exits_with_1_and_names_the_result_and_its_quote(nsqa_command, tmp_path):
    claims = [f"{name},{one['claim']}" for name, one in rows("inputs.jsonl").items() if "claim" in one]
    (tmp_path / "claims.csv").write_text("\n".join(["id,text", *claims]))
    options = "--kb", NOTES, "--input", tmp_path / "claims.csv", "--columns", "claim=text"
    edited = saved_lines(5).replace(b"8080", b"8081")
    code, output, _ = nsqa_command("verify", "-", *options, stdin=edited)
    assert (code, output.splitlines()[1]) == (1, "FAILED: 4 of 5 results hold.")
    assert output.startswith(
        "Result values (line 2): sub-fact 1 (The gateway listens on port 9000): quote at"
    )
    found = json.loads(nsqa_command("verify", "-", *options, "--json", stdin=edited)[1])
    assert (found["holds"], [one["id"] for one in found["faults"]]) == (False, ["values"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no results"),
        (b"id,label\n1,neutral\n", "--format jsonl"),
        (b'{"id": "1", "label": "neutral"}', "line 1: expected results"),
        (b'{"id": "1", "sub_facts": 3}', "line 1: not a result"),
        (b'{"id": "1", ', "not valid JSON"),
    ],
)
def test_the_command_exits_with_2_on_what_is_no_result(nsqa_command, content, message):
    code, output, errors = nsqa_command("verify", "-", stdin=content)
    assert (code, output) == (2, "")
    assert message in errors


def test_the_command_exits_with_0_and_loads_no_model():
    script = """
import sys
from nsqa.cli import main
models = {"spacy", "stanza", "torch", "onnxruntime", "transformers", "nsqa.models", "nsqa.reasoning"}
try:
    main(["verify", "-", "--kb", "notes"])
except SystemExit as stop:
    print(stop.code, *models & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=SAVED, input=saved_lines(8), capture_output=True)
    first, *_, last = run.stdout.decode().splitlines()
    assert (first, last) == ("OK: 8 of 8 results hold.", "0")
