"""The report and a notebook's cells, as Chromium shows them."""

import pytest
from playwright.sync_api import expect

import nsqa
from nsqa.errors import InputError, StorageError
from nsqa.records import Choice, Pair, Question

expect.set_options(timeout=30_000)

PAIRS = [
    {"id": "hit", "premise": "Owls hunt at night.", "hypothesis": "Owls hunt.", "label": "entails"},
    {"id": "miss", "premise": "Bees sting.", "hypothesis": "Bees sting and wasps buzz.", "label": "entails"},
    {
        "id": "rash",
        "premise": "Salt is white.",
        "hypothesis": "Salt is white and ice is hot.",
        "label": "neutral",
    },
    {"id": "café", "premise": "Cats purr.", "hypothesis": "Dogs bark.", "label": "neutral"},
]
MARKUP = """</script><b id="x">bold</b> <!-- &amp; {{ 7 * 7 }} $x^2$ ' ]]>"""


@pytest.fixture
def report(literalist, labelled, visit, tmp_path):
    def show(rows, name="dev.jsonl", notes="notes.txt"):
        nsqa.evaluate(literalist(notes), labelled(rows, name), report=tmp_path / "report.html")
        return visit(tmp_path / "report.html")

    return show


def opened(page, place):
    line = page.locator("#list > details").nth(place)
    line.locator("summary.line").click()
    expect(line.locator(".example")).to_be_visible()
    return line


def test_the_figures_agree_with_a_worked_example(report):
    page = report(PAIRS)
    expect(page.locator("#accuracy")).to_contain_text("50.00% 2 of 4 correct 95% interval: 15.0% to 85.0%")
    expect(page.locator(".cell")).to_have_text(["1"] * 4)
    # Two verdicts at 90% and two at 70%, of which one each is right: (0.4 + 0.2) / 2.
    expect(page.locator("#calibration p")).to_contain_text("calibration error: 30.0%")
    dots = [
        (dot.get_attribute("cx"), dot.get_attribute("cy"))
        for dot in page.locator("#calibration circle").all()
    ]
    # Two verdicts are not neutral, and two are; one of each is right.
    expect(page.locator("#coverage .curve")).to_have_attribute("d", "M0 100.0V100.0H100.0V100.0H200.0")
    expect(page.locator(".metrics > div")).to_have_text(
        ["50.00% macro F1", "50.00% coverage", "50.00% supported accuracy"]
    )
    assert dots == [("140.0", "100.0"), ("180.0", "100.0")]
    expect(page.locator("#support button")).to_have_text(
        [
            "premise · 1 100.0%",
            "premise and stored facts · 1 0.0%",
            "some sub-facts only · 1 0.0%",
            "no support · 1 100.0%",
        ]
    )


def test_the_most_confident_mistake_comes_first(report):
    expect(report(PAIRS).locator("#list .id")).to_have_text(["rash", "miss", "hit", "café"])


def test_an_example_opens_to_its_highlights_evidence_and_proof(report):
    page = report(PAIRS)
    rash, miss = opened(page, 0), opened(page, 1)
    expect(rash.locator(".premise-text mark")).to_have_text(["Salt is white"])
    expect(rash.locator(".evidence li")).to_have_text(
        ["Salt is white premise", "ice is frozen water notes.txt:7"]
    )
    expect(miss.locator(".words mark.supports")).to_have_text(["Bees sting"])
    expect(miss.locator(".words mark.neutral")).to_have_text(["wasps buzz"])
    statement, part, fact = (
        rash.locator(f".node.{kind}").last.bounding_box() for kind in ("statement", "sub-fact", "fact")
    )
    assert statement["x"] + statement["width"] < part["x"] < part["x"] + part["width"] < fact["x"]
    assert part["y"] + part["height"] / 2 == pytest.approx(fact["y"] + fact["height"] / 2, abs=1)


def test_search_and_filters_narrow_the_list(report):
    page = report(PAIRS)
    for words, found in [("NIGHT owls", ["hit"]), ("cafe", ["café"]), ("notes.txt:7", ["rash"]), ("(.*", [])]:
        page.fill("#search", words)
        expect(page.locator("#list .id")).to_have_text(found)
    page.fill("#search", "")
    for button, found in [
        ("label:has-text('Correct')", ["hit", "café"]),
        ("[data-row=entailment][data-column=neutral]", ["miss"]),
        ("[data-support='no support']", ["café"]),
        ("#clear", ["rash", "miss", "hit", "café"]),
    ]:
        page.click(button)
        expect(page.locator("#list .id")).to_have_text(found)


def test_claims_have_three_classes(report):
    page = report([{"claim": "Ice is hot.", "label": "unknown"}])
    expect(page.locator(".cell")).to_have_text(list("000100000"))
    expect(opened(page, 0).locator(".node.fact")).to_have_text("ice is frozen water notes.txt:7")


def test_a_tie_is_shared_and_open_answers_are_classed(report):
    page = report(
        [
            {"id": "tie", "question": "What floats?", "choices": ["ice", "dry ice"], "answer": "A"},
            {"id": "right", "question": "What melts?", "answer": "The ice"},
            {"id": "unsure", "question": "Is it?", "answer": "yes"},
        ]
    )
    expect(page.locator("#list .predicted")).to_have_text(["don't know", "A;B", "ice"])
    cells = {cell.get_attribute("title"): cell.inner_text() for cell in page.locator(".cell button").all()}
    assert cells == {
        "Gold A, predicted A": "0.5",
        "Gold A, predicted B": "0.5",
        "Gold yes, predicted unknown": "1",
        "Gold text, predicted text": "1",
    }
    expect(opened(page, 1).locator(".option")).to_have_text(
        ["50.0% (A) ice predicted gold", "50.0% (B) dry ice predicted"]
    )


def test_a_leaderboards_two_files_are_enough_for_a_report(nsqa_command, labelled, visit, tmp_path):
    gold = labelled([{"id": "q1", "answerKey": "A"}, {"id": "q2", "answerKey": "B"}])
    nsqa_command(
        "evaluate", gold, "--predictions", "-", "--report", tmp_path / "r.html", stdin=b"q1,A\nq2,A\n"
    )
    page = visit(tmp_path / "r.html")
    expect(page.locator(".absent")).to_have_count(3)
    expect(opened(page, 0).locator(".example")).to_have_text("Gold B Predicted A")


def test_a_users_text_stays_text(report):
    hypothesis = f"{MARKUP} and ice"
    row = {"id": MARKUP, "premise": MARKUP, "hypothesis": hypothesis, "label": "neutral"}
    page = report([row], name="<b>.jsonl", notes=MARKUP)
    line = opened(page, 0)
    expect(page.locator("h1")).to_have_text("<b>.jsonl")
    for part in (".id", ".context", ".premise-text mark", ".node.premise bdi"):
        expect(line.locator(part)).to_have_text(MARKUP)
    expect(line.locator(".node.fact small")).to_have_text(f"{MARKUP}:7")
    expect(page.locator("#x")).to_have_count(0)


def test_a_huge_premise_is_cut_short_with_a_mark(report):
    line = opened(report([PAIRS[0] | {"premise": "word." * 100_000}]), 0)
    expect(line.locator(".premise-text")).to_contain_text("word. [... 495,000 more characters]")


def test_ten_thousand_rows_are_drawn_a_page_at_a_time(report, tmp_path):
    page = report(
        {
            "premise": f"Owl {n} hunts.",
            "hypothesis": f"Owl {n} hunts and ice melts.",
            "label": "EN"[n % 10 == 0],
        }
        for n in range(1, 10_001)
    )
    expect(page.locator("#count")).to_contain_text("10,000 of 10,000")
    page.click("#next")
    expect(page.locator("#page")).to_have_text("Page 2 of 200")
    expect(page.locator("#list .id")).to_have_text([str(n) for n in range(510, 1001, 10)])
    page.fill("#search", "owl 9999")
    expect(opened(page, 0).locator(".node.statement")).to_have_text("Owl 9999 hunts and ice melts.")
    assert (tmp_path / "report.html").stat().st_size < 3_000_000


def test_a_notebook_shows_every_kind_of_result_and_keeps_its_own_style(literalist, labelled, visit, tmp_path):
    questions = [
        Question("1", "What?", (Choice("A", f"{MARKUP} ice"), Choice("B", "tin"))),
        Question("2", "Why?"),
    ]
    results = [
        *literalist().predict([Pair("1", MARKUP, MARKUP), *questions]),
        nsqa.evaluate(literalist(), labelled(PAIRS)),
        nsqa.evaluate(
            literalist(), labelled([{"question": "What?", "choices": ["ice", "tin"], "answer": "A"}])
        ),
    ]
    cells = "".join(result._repr_html_() for result in results)
    host = '<div id="host" class="tag caption"></div>'
    (tmp_path / "cells.html").write_text(f'<!doctype html><meta charset="utf-8">{cells}{host}', "utf-8")
    page = visit(tmp_path / "cells.html")
    expect(page.locator(".headline")).to_contain_text(
        ["entailment", f"answer (A) {MARKUP} ice", "I don't know"]
    )
    expect(page.locator(".large")).to_have_text(["50.00%", "100.00%"])
    expect(page.locator(".notebook").last).to_contain_text("100.00% coverage")
    expect(page.locator("#x, script")).to_have_count(0)
    expect(page.locator("#host")).to_have_css("font-size", "16px")


@pytest.mark.parametrize(
    ("name", "cause"), [("no/r.html", "no folder"), ("dev.jsonl", ".html"), ("", "a folder")]
)
def test_a_bad_target_is_refused_before_the_run(labelled, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        nsqa.evaluate(None, labelled(PAIRS), report=tmp_path / name)


def test_a_folder_that_cannot_be_written_to_is_refused_before_the_run(labelled, tmp_path, monkeypatch):
    def refuse(**_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    with pytest.raises(InputError, match="Read-only file system"):
        nsqa.evaluate(None, labelled(PAIRS), report=tmp_path / "r.html")


def test_a_full_disk_leaves_the_old_report(literalist, labelled, tmp_path, monkeypatch):
    def fill(path, text, **_):
        path.write_bytes(text[:99].encode())
        raise OSError(28, "No space left on device")

    gold = labelled(PAIRS)
    (tmp_path / "r.html").write_text("old")
    monkeypatch.setattr("pathlib.Path.write_text", fill)
    with pytest.raises(StorageError, match="No space"):
        nsqa.evaluate(literalist(), gold, report=tmp_path / "r.html")
    assert (len(list(tmp_path.iterdir())), (tmp_path / "r.html").read_text()) == (2, "old")
