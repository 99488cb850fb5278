import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import nsqa
from nsqa.records import (
    Answer,
    ClauseType,
    Evidence,
    Label,
    ScoredChoice,
    ScoredSubFact,
    Scores,
    Source,
    Support,
    Verdict,
)
from nsqa.render.terminal.console import console
from nsqa.render.terminal.results import render_verdict

PATH = (
    Evidence("a wug is a finch", 1.0, Source("notes.txt", 1), "a wug is a bird"),
    Evidence("a finch is a bird", 1.0, Source("notes.txt", 2), "a wug is a bird"),
)
PREMISE = Evidence("She keeps a wug.", 0.9, None)


def rows(text, support, *evidence):
    scores = Scores(0.9, 0, 0)
    return (
        ScoredSubFact(text, "", "", "", False, 1, (), ClauseType.WHOLE, scores, Support(support), evidence),
    )


def verdict(text, label, support, *evidence):
    return Verdict("1", text, rows(text, support, *evidence), Label(label), {label: 0.9})


def answer(given, supported, **chances):
    choices = tuple(ScoredChoice(label, f"a {label * 2}", p, ()) for label, p in chances.items())
    proof = rows("A wug is a bird", "knowledge", *PATH) if supported else rows("A wug is a bird", "none")
    return Answer("1", "A wug is a bird.", proof, given, supported, choices)


@pytest.fixture
def run(nsqa_command, monkeypatch, tmp_path):
    """Runs a command on a reasoner that gives `result`; `run.calls` keeps what that was asked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")

    def with_result(result, *arguments, **keywords):
        def reply(*given, context):
            with_result.calls.append((*given, context) if context else given)
            return result

        def load(*given, **options):
            with_result.calls.append((*given, options))
            return SimpleNamespace(check=reply, ask=reply)

        monkeypatch.setitem(vars(nsqa), "load", load)
        code, printed, messages = nsqa_command(*arguments, **keywords)
        return code, [line.rstrip() for line in printed.splitlines()], messages

    with_result.calls = []
    return with_result


def test_check_prints_a_headline_and_the_proof_with_file_and_line(run):
    result = verdict("A wug is a bird", "entailment", "knowledge", *PATH)
    assert run(result, "check", "A wug is a bird")[1] == [
        "SUPPORTED (90%): stored facts support the claim",
        "",
        "A wug is a bird",
        "└── A wug is a bird [supported by stored facts; score 0.90]",
        "    └── a wug is a bird [step]",
        "        ├── a wug is a finch [notes.txt:1]",
        "        └── a finch is a bird [notes.txt:2]",
    ]


@pytest.mark.parametrize(
    ("label", "support", "word"),
    [("neutral", "none", "UNKNOWN"), ("contradiction", "contradicted", "CONTRADICTED")],
)
def test_a_claim_that_fails_is_still_a_result(run, label, support, word):
    code, lines, _ = run(verdict("Wugs hum", label, support), "check", "Wugs hum")
    assert (code, lines[0].split()[0]) == (0, word)


def test_options_and_standard_input_reach_the_reasoner(run):
    result = verdict("Wugs hum", "neutral", "none")
    lines = run(result, "check", "-", "--kb", "mine", "--batch-size", "4", "--json", stdin=b"Wugs hum\r\n")[1]
    assert run.calls == [
        ("default", "mine", {"parser": "spacy", "batch_size": 4, "device": "cpu"}),
        ("Wugs hum",),
    ]
    assert [json.loads(line)["label"] for line in lines] == ["neutral"]


def test_ask_prints_the_answer_the_choices_and_the_proof(run):
    lines = run(
        answer("B", True, A=0.004, B=0.996), "ask", "What is a wug?", "-c", "a AA", "--choice", "a BB"
    )[1]
    assert run.calls[-1] == ("What is a wug?", ["a AA", "a BB"])
    assert lines[:7] == [
        "ANSWER: (B) a BB",
        "Stored facts support this answer.",
        "",
        " <1%  (A) a AA",
        ">99%  (B) a BB",
        "",
        "A wug is a bird.",
    ]
    assert lines[-1].endswith("a finch is a bird [notes.txt:2]")


def test_a_guess_and_a_tie_are_called_so(run):
    lines = run(answer("A", False, A=0.5, B=0.5), "ask", "What is a wug?", "-c", "a AA", "-c", "a BB")[1]
    assert lines[:2] == ["GUESS: (A) a AA", "The sources do not support this answer. It ties with B."]


def test_an_open_question_gets_its_answer_or_i_dont_know(run):
    assert run(answer("a bird", True), "ask", "What is a wug?")[1][0] == "ANSWER: a bird"
    assert run(Answer("1", "", (), None, False, ()), "ask", "What is a zorp?")[1] == [
        "I don't know: the sources do not settle the question"
    ]


def test_a_users_text_is_not_markup_or_terminal_control(run):
    text = "[/red] :smile: \x1b[2J"
    cited = Evidence(text, 1.0, Source(text, 1))
    result = Answer("1", text, rows(text, "knowledge", cited), "A", True, (ScoredChoice("A", text, 1.0, ()),))
    printed = "\n".join(run(result, "ask", "What?")[1])
    assert printed.count("[/red] :smile:") == 6
    assert "\x1b" not in printed


IN_CONTEXT = Evidence("Al leads it.", 0.9, None, span=(9, 21))
BONUS = Evidence(
    "Benefits: Referrals: The bonus is $5,000.",
    0.9,
    Source("benefits.md", 12, ("Benefits", "Referrals")),
    quote="The bonus is $5,000.",
)


def test_a_context_reaches_the_reasoner_whole(run):
    context = " # Team\n\nAl leads “it”.\n"
    run(answer("Al", True), "ask", "Who leads it?", "--context", context)
    assert run.calls[-1] == ("Who leads it?", [], context)
    run(verdict("Al leads", "neutral", "none"), "check", "Al leads", "--context", "-", stdin=context.encode())
    assert run.calls[-1] == ("Al leads", context)


def test_an_open_answer_comes_first_with_its_items_and_then_its_quote(run):
    proof = rows("The bonus is $5,000", "knowledge", BONUS)
    result = Answer("1", "The bonus is $5,000.", proof, "$5,000", True, ())
    lines = run(result, "ask", "How much?")[1]
    assert lines[0] == "ANSWER: $5,000"
    assert lines[-1] == '    └── "The bonus is $5,000." [benefits.md:12, Benefits > Referrals]'
    for items, shown in [(("Oslo", "Rome"), "Oslo, Rome"), (("Paris, Texas", "Rome"), "Paris, Texas; Rome")]:
        listed = replace(result, answer=", ".join(items), answers=items)
        assert run(listed, "ask", "Where?")[1][0] == f"ANSWER: {shown}"


@pytest.mark.parametrize(
    ("support", "cited", "grounds"),
    [("premise", (), "the context supports"), ("both", (BONUS,), "the context and stored facts support")],
)
def test_the_context_gets_the_credit_for_what_it_proves(run, support, cited, grounds):
    claim = verdict("Al leads it", "entailment", support, IN_CONTEXT, *cited)
    lines = run(claim, "check", "Al leads it")[1]
    assert lines[0] == f"SUPPORTED (90%): {grounds} the claim"
    assert lines[4].endswith('"Al leads it." [context]')
    assert "premise" not in "".join(lines)
    result = Answer("1", claim.statement, claim.sub_facts, "Al", True, ())
    assert run(result, "ask", "Who?")[1][1] == f"{grounds.capitalize()} this answer."


@pytest.mark.parametrize(
    ("command", "result"),
    [("ask", Answer("1", "", (), None, False, ())), ("check", verdict("Wugs hum", "neutral", "none"))],
)
def test_what_is_not_settled_shows_its_note_and_the_nearest_passages_as_no_proof(run, command, result):
    result = replace(result, passages=(BONUS, IN_CONTEXT), note="a.md has changed. [/red]\x1b[2J")
    lines = run(result, command, "What?")[1]
    assert lines[1] == "Note: a.md has changed. [/red] [2J"
    assert lines[-3:] == [
        "Nearest passages (no proof):",
        '- "The bonus is $5,000." [benefits.md:12, Benefits > Referrals]',
        '- "Al leads it." [context]',
    ]
    [printed] = map(json.loads, run(result, command, "What?", "--json")[1])
    assert [one["quote"] for one in printed["passages"]] == ["The bonus is $5,000.", "Al leads it."]
    assert not any(node["kind"] in ("fact", "premise") for node in printed["proof"]["nodes"])


def test_a_picture_is_saved_beside_the_printed_result(run, tmp_path):
    lines = run(answer("yes", True), "ask", "Is a wug a bird?", "--json", "--picture", "why.svg")[1]
    assert [json.loads(line)["answer"] for line in lines] == ["yes"]
    assert "notes.txt:2" in (tmp_path / "why.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "Wugs hum", "--picture", "why.gif"], "why.gif: a proof's file must end in one of: .svg"),
        (["ask", "Do wugs hum?", "--picture", "missing/why.svg"], "there is no folder missing"),
        (["ask", "Do wugs hum?", "--picture", "."], "this is a folder"),
        (["check", " "], "the claim is empty"),
        (["check", "-", "--context", "-"], "the claim and the context cannot both come from standard input"),
        (["ask", "Who?", "--context", "a" * 1_000_001], "the limit is 1,000,000"),
        (["ask", ""], "the question is empty"),
        (["ask", "What is a wug?", "-c", "a bird"], "only one choice"),
        (["ask", "What is a wug?", "-c", "a bird", "-c", " "], "choice B is empty"),
    ],
)
def test_bad_input_is_refused_before_the_model_loads(run, arguments, cause):
    code, lines, messages = run(None, *arguments)
    assert (code, lines, run.calls, len(messages.splitlines())) == (2, [], [], 1)
    assert cause in messages


@pytest.mark.parametrize(
    ("label", "support", "cited", "meaning"),
    [
        ("entailment", "premise", (), "the premise supports"),
        ("entailment", "both", PATH, "the premise and stored facts support"),
        ("contradiction", "contradicted", (), "the premise contradicts"),
        ("contradiction", "contradicted", PATH, "the premise and stored facts contradict"),
    ],
)
def test_entail_credits_the_stored_facts_that_bridge(capsys, monkeypatch, label, support, cited, meaning):
    monkeypatch.setenv("COLUMNS", "100")
    console().print(render_verdict(verdict("She keeps a bird", label, support, PREMISE, *cited)))
    headline, _, _, _, *body = capsys.readouterr().out.splitlines()
    assert headline.endswith(f": {meaning} the hypothesis")
    steps = ["a wug is a finch [notes.txt:1]", "a finch is a bird [notes.txt:2]", "so a wug is a bird"]
    assert [line.strip().rpartition("  ")[2] for line in body] == [
        "She keeps a wug. [premise]",
        *(steps if cited else []),
    ]
