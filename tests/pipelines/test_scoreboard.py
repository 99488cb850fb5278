import json
from collections import Counter
from dataclasses import replace

import pytest

import nsqa
from nsqa.errors import DownloadError
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText, as_markdown
from nsqa.records import Label
from pipelines.benchmarks.scoreboard import peer, product, report, run, sets
from pipelines.benchmarks.scoreboard.grades import Reply
from pipelines.benchmarks.scoreboard.samples import Sample, draw
from pipelines.benchmarks.scoreboard.sets import SETS, Job, ScoredSet
from pipelines.benchmarks.scoreboard.split import Fractions, Share, position, share_of
from pipelines.benchmarks.scoreboard.timing import Stopwatch

FRACTIONS = Fractions(0.4, 0.2)
ROWS = [
    PublishedRow(
        f"{page}/{at}",
        RowKind.OPEN,
        f"What is {page}/{at}?",
        f"Page {page}",
        (TitledText(f"{page}/{at} is x.", f"Page {page}"),),
        ("x",),
    )
    for page in range(100)
    for at in range(5)
]


def scored(job, rows=500):
    return ScoredSet(job, "boolq", "*.jsonl", rows, rows, FRACTIONS)


def claim(text, page="Selm", evidence=None):
    context = (TitledText(evidence, page),) if evidence else ()
    return PublishedRow(text, RowKind.CLAIM, text, page, context, label=Label.ENTAILMENT)


def test_a_documents_position_is_fixed():
    # printf '1/Port Selm' | sha256sum
    assert position("Port Selm") == 0x742403BE77F4 / 2**48


def test_shares_have_their_fractions():
    counts = Counter(share_of(f"Page {number}", FRACTIONS) for number in range(10_000))
    assert [counts[share] / 10_000 for share in Share] == pytest.approx([0.4, 0.2, 0.4], abs=0.02)


def test_no_document_is_in_two_shares():
    pages = [{row.document for row in draw(scored(Job.CONTEXT), ROWS, share).rows} for share in Share]
    assert sum(map(len, pages)) == len(set().union(*pages)) == 100


def test_a_sample_does_not_depend_on_the_order_of_rows_and_a_larger_one_holds_it():
    small = draw(scored(Job.CONTEXT, 20), ROWS, Share.WORKING)
    assert small == draw(scored(Job.CONTEXT, 20), ROWS[::-1], Share.WORKING)
    assert small.rows == draw(scored(Job.CONTEXT, 40), ROWS, Share.WORKING).rows[:20]


@pytest.mark.parametrize("names", [("squad", "squad-open"), ("sqa", "wikitablequestions"), ("nq", "clapnq")])
def test_sets_that_share_documents_share_the_split(names):
    assert SETS[names[0]].fractions == SETS[names[1]].fractions


def test_every_fifth_paragraph_is_left_out_and_its_questions_have_no_answer():
    sample = draw(scored(Job.OPEN), ROWS, Share.WORKING)
    pooled = {one.text.split()[0] for one in sample.pool}
    assert len(pooled) == len(sample.rows) * 4 / 5
    assert all(bool(row.answers) == (row.id in pooled) and not row.context for row in sample.rows)


def test_claims_are_pooled_over_the_whole_share():
    sample = draw(scored(Job.CLAIMS, 3), ROWS, Share.WORKING)
    assert len(sample.rows) == 3
    assert set(sample.pool) == {
        row.context[0] for row in ROWS if share_of(row.document, FRACTIONS) == "working"
    }


def test_a_pool_is_a_page_for_each_title():
    texts = [TitledText("Z.", "Selm"), TitledText("B.", "Ode", "Name"), TitledText("A.", "Selm")]
    assert as_markdown(texts) == ["# Ode\n\n## Name\n\nB.\n", "# Selm\n\nZ.\n\nA.\n"]


def test_only_claims_that_name_their_page_are_pooled():
    rows = [claim(text, "Selm (town)") for text in ("Ana left SELM.", "The town is old.", "Anselm is old.")]
    assert sets.naming_their_page(rows) == rows[:1]


def test_a_page_is_pooled_in_one_revision():
    rows = [claim(text, evidence=f"It has {count} boats.") for count in (3, 4) for text in ("Few.", "Many.")]
    assert sets.of_one_revision(rows) == sets.of_one_revision(rows[::-1])[::-1]
    assert sets.of_one_revision(rows) in (rows[:2], rows[2:])


def test_a_row_that_is_refused_leaves_the_others_their_results():
    rows = [claim("Owls hunt.", evidence="Owls hunt.")] * 3
    rows[1] = claim("Owls hunt. " * 100_000, evidence="Owls hunt.")
    first, refused, last = product.replies(nsqa.load("fast", None), rows)
    assert first == last == Reply("entailment")
    assert refused.given is None
    assert "characters" in refused.refusal


def test_a_failed_download_is_no_refusal():
    class Offline:
        def predict(self, records):
            raise DownloadError("no connection")

    with pytest.raises(DownloadError):
        product.replies(Offline(), ROWS[:1])


def test_each_question_sees_its_own_context_and_no_other(tmp_path):
    asked = PublishedRow("1", RowKind.OPEN, "Who manages the Kestrel project?", "notes")
    texts = ["Ana manages the Kestrel project.", "Bo manages the Kestrel project.", "Owls hunt mice."]
    sample = Sample(Job.CONTEXT, tuple(replace(asked, context=(TitledText(text),)) for text in texts))
    assert [one.given for one in product.ask_nsqa(sample, tmp_path, Stopwatch())] == ["Ana", "Bo", None]


def test_the_peers_windows_lose_no_word():
    words = [f"w{number}" for number in range(450)]
    windows = peer.paragraphs([TitledText(" ".join(words) + "\n\nEnd.", "Selm")])
    assert [len(one.split()) - 1 for one in windows] == [200, 200, 110, 1]
    assert {word for one in windows for word in one.split()} == {"Selm:", "End.", *words}


def test_the_peer_finds_by_stems_and_keeps_the_sources_order():
    texts = ["An owl hunted.", "Ice melts.", "Owls hunt mice."]
    assert peer.Index.of(texts).search("Do owls hunt mice?", 2) == [texts[0], texts[2]]


@pytest.fixture
def board(tmp_path, monkeypatch):
    """A scoreboard of one set, where nsqa always says no and the peer yes. It gives who was asked."""
    asked = []

    def system(name, answer):
        return lambda sample, *_: asked.append(name) or [Reply(answer)] * len(sample.rows)

    items = (
        {"question": row.text, "title": row.document, "answer": True, "passage": "Secret."} for row in ROWS
    )
    (tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, items)))
    for module in (run, sets):
        monkeypatch.setattr(module, "SETS", {"tiny": scored(Job.CONTEXT, 4)})
    monkeypatch.setattr(run, "RUNS", tmp_path / "out/runs")
    monkeypatch.setattr(report, "RESULTS", tmp_path / "out/results")
    monkeypatch.setattr(run, "_commit", lambda: "abc")
    monkeypatch.setattr(run, "ask_nsqa", system("nsqa", "no"))
    monkeypatch.setattr(run, "ask_peer", system("peer", "yes"))
    return asked


@pytest.mark.parametrize("share", report.SAMPLES)
def test_the_peer_runs_once_and_a_finished_set_runs_again_only_by_name(board, tmp_path, share, capsys):
    first, resumed, again = (run.run(names, share, tmp_path, tmp_path, None) for names in ([], [], ["tiny"]))
    assert board == ["nsqa", "peer", "nsqa"]
    assert resumed == first
    assert again["tiny"]["peer"] == first["tiny"]["peer"] | {"kept": True}
    report.print_figures(report.read_results(share))
    table = capsys.readouterr().out
    assert "| tiny | 4 | nsqa | 0 | 4 | 0 | 4 | 0.0 | 0.0 |" in table
    assert "| peer | 4 | 0 | 0 | 0 | 100.0 | 100.0 |" in table


def test_only_the_working_samples_mistakes_hold_any_text(board, tmp_path):
    def with_text():
        written = {file.name: file.read_text() for file in (tmp_path / "out").rglob("*") if file.is_file()}
        return [name for name, text in written.items() if "Secret" in text or "What is" in text]

    run.run([], Share.ASIDE, tmp_path, tmp_path, None)
    assert with_text() == []
    run.run([], Share.WORKING, tmp_path, tmp_path, None)
    assert with_text() == ["tiny.md"]


def test_a_trial_leaves_the_results_alone(board, tmp_path):
    assert run.run([], Share.WORKING, tmp_path, tmp_path, 2)["tiny"]["nsqa"]["rows"] == 2
    assert not (tmp_path / "out/results").exists()


def test_training_may_use_only_documents_that_no_sample_is_drawn_from(board, tmp_path):
    may_use = sets.trainable(tmp_path)
    assert all(may_use(row.document) == (share_of(row.document, FRACTIONS) == "training") for row in ROWS)
    assert may_use("A page of a train split")


@pytest.mark.parametrize("name", SETS)
def test_each_real_set_fills_both_samples(data, name):
    rows = SETS[name].read(data)
    assert len({row.id for row in rows}) == len(rows)
    assert len(draw(SETS[name], rows, Share.WORKING).rows) == SETS[name].working_rows
    assert len(draw(SETS[name], rows, Share.ASIDE).rows) >= min(SETS[name].aside_rows, 200)
