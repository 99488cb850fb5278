"""The README's examples, run as they are written."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from openpyxl import Workbook

ROOT = Path(__file__).parent.parent
FIGURE = re.compile(r"(?<=\()\d+(?=%\))|(?<=score 0\.)\d\d")  # int8 differs a little between processors


def blocks(language):
    tokens = MarkdownIt().parse((ROOT / "README.md").read_text("utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


def shape(text):
    return [FIGURE.sub("", line).rstrip() for line in text.strip().splitlines()]


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split()[2])
def test_the_output_shown_is_real(block, nsqa_command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    monkeypatch.chdir(ROOT)
    command, shown = block.split("\n", 1)
    code, printed, _ = nsqa_command(*shlex.split(command)[2:])
    assert (code, shape(printed)) == (0, shape(shown))
    found, expected = (list(map(int, FIGURE.findall(text))) for text in (printed, shown))
    assert found == pytest.approx(expected, abs=5)


@pytest.mark.parametrize("block", blocks("python"), ids=lambda _: "python")
def test_the_python_prints_its_comments(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", block, re.MULTILINE)


def test_the_commands_do_what_they_say(nsqa_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/team.md").write_text("Ines manages the Kestrel project. Blickets glow in the dark.\n")
    quiz = Workbook()
    quiz.active.append(["Question", "A", "B"])
    quiz.active.append(["What glows in the dark?", "a spoon", "a blicket"])
    quiz.save("quiz.xlsx")
    Path("pairs.csv").write_text(
        "id,premise,hypothesis,label\n"
        "p1,Owls hunt mice at night.,Owls hunt mice.,entails\n"
        "p2,The shop opens at nine.,Owls hunt mice.,neutral\n"
    )
    lines = [line for block in blocks("sh") for line in block.splitlines() if line.startswith("nsqa ")]
    printed = ""
    for line in lines:
        code, output, messages = nsqa_command(*shlex.split(line, comments=True)[1:])
        assert code == 0, (line, messages)
        printed += output
    assert re.search(r"ANSWER.*Ines", printed)
    assert "SUPPORTED" in printed
    assert "2 of 2" in printed
    assert "Owls hunt mice." in Path("verdicts.jsonl").read_text()
    assert [row["answer"] for row in csv.DictReader(Path("answers.csv").read_text().splitlines())] == ["B"]
    assert Path("submission.csv").read_text().split() == ["p1,E", "p2,N"]
    assert Path("report.html").read_text("utf-8").lower().startswith("<!doctype html")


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
