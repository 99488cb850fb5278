"""The examples of the README and the guides, run as they are written."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from openpyxl import Workbook

ROOT = Path(__file__).parent.parent
FIGURE = re.compile(r"(?<=\()\d+(?=%\))|(?<=score 0\.)\d\d")  # int8 differs a little between processors
PAIRS = "Owls hunt mice at night.\tOwls hunt mice.\tentails\nThe shop opens.\tOwls hunt mice.\tneutral\n"


def shape(text):
    return "\n".join(FIGURE.sub("", line).rstrip() for line in text.strip().splitlines())


def assert_shown(printed, shown):
    """In what a page shows, three dots stand for any text."""
    pattern = re.escape(shape(shown)).replace(re.escape("..."), ".*")
    assert re.fullmatch(pattern, shape(printed), re.DOTALL), f"shown:\n{shown}\nprinted:\n{printed}"
    found, expected = (list(map(int, FIGURE.findall(text))) for text in (printed, shown))
    assert found[: len(expected)] == pytest.approx(expected, abs=5)


@pytest.fixture
def follow(nsqa_command, tmp_path, monkeypatch, capsys):
    """Do what a page says, from the top, in an empty folder. Gives what its `sh` blocks printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "110")

    def run(line):
        return nsqa_command(*shlex.split(line, comments=True)[1:])

    def follow(page):
        tokens, names, output = MarkdownIt().parse((ROOT / page).read_text("utf-8")), {}, ""
        for lead_in, block in zip(tokens, tokens[2:], strict=False):
            if block.type != "fence":
                continue
            if saved := re.search(r"[Ss]ave this as `(.*?)`", lead_in.content):
                Path(saved[1]).parent.mkdir(exist_ok=True)
                Path(saved[1]).write_text(block.content, "utf-8")
            elif block.info == "python":
                exec(block.content, names)
                assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", block.content, re.M)
            elif block.info == "console":
                for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.content, re.M):
                    code, printed, messages = run(line)
                    assert code == (1 if "FAILED" in shown else 0), (line, messages)
                    assert_shown(printed, shown)
            else:
                assert block.info == "sh"
                for line in re.findall(r"^nsqa (?!\w+ fetch).*", block.content, re.M):  # no network
                    code, printed, messages = run(line)
                    assert code == 0, (line, messages)
                    output += printed
        return output

    return follow


def test_the_readmes_examples_do_what_they_say(follow):
    shutil.copytree(ROOT / "docs/notes", "docs/notes")
    quiz = Workbook()
    quiz.active.append(["Question", "A", "B"])
    quiz.active.append(["Who manages Falcon?", "Dana Whit", "Tom Rusk"])
    quiz.save("quiz.xlsx")
    Path("pairs.csv").write_text("premise,hypothesis,label\n" + PAIRS.replace("\t", ","))
    printed = follow("README.md")
    assert re.search(r"ANSWER: 1\n.*SUPPORTED.*OK: 1 of 1 .*Accuracy 100.00% \(2 of 2", printed, re.DOTALL)
    assert json.loads(Path("answers.jsonl").read_text())["answer"] == "B"


@pytest.mark.parametrize("page", ["tutorial", "responses"])
def test_a_guide_shows_what_really_happens(page, follow):
    follow(f"docs/{page}.md")


def test_a_dataset_becomes_a_scored_report(follow):
    assert re.search(r"4 of 4.*No significant difference", follow("docs/evaluation.md"), re.DOTALL)
    assert Path("report.html").read_text("utf-8").lower().startswith("<!doctype html")


def test_scitail_becomes_a_submission(follow):
    Path("scitail").mkdir()
    Path("scitail/scitail_1.0_test.tsv").write_text(PAIRS)
    assert "2 of 2" in follow("docs/leaderboards.md")
    assert Path("predictions.csv").read_text().split() == ["test_1,E", "test_2,N"]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_the_manuals_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert set(listed) == {page.name for page in ROOT.glob("docs/*.md")}
