from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.patches import FancyBboxPatch

from nsqa.render.proofs.graph import Proof
from nsqa.render.proofs.outline import outline
from nsqa.render.proofs.picture import draw


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_the_suffix_chooses_the_format(wug, tmp_path, suffix, start):
    Proof.of(*wug).save(tmp_path / f"proof.{suffix}")
    assert [file.read_bytes()[: len(start)] for file in tmp_path.iterdir()] == [start]


def svg_texts(proof, folder):
    proof.save(folder / "proof.svg")
    return [text.text for text in ElementTree.parse(folder / "proof.svg").iterfind(".//{*}text")]


@pytest.mark.parametrize("text", [r"$5 or $\frac{ 6", "<b>a</b> & --> ]]>", r"50% _of_ \$x^2", "水は湿る"])
def test_a_users_text_stays_text_whatever_their_settings(tmp_path, text):
    with matplotlib.rc_context({"text.usetex": True}):
        assert svg_texts(Proof.of(f"{text}\x00", []), tmp_path) == [text]


def test_an_empty_proof_says_so(tmp_path):
    assert svg_texts(Proof.of("", []), tmp_path) == ["(no proof)"]


def test_a_huge_sentence_is_cut_short_with_a_mark(tmp_path):
    lines = svg_texts(Proof.of("word " * 200_000, []), tmp_path)
    assert (len(lines), lines[-1][-5:]) == (20, "[...]")


def test_characters_that_the_font_lacks_give_one_message(tmp_path, caplog, recwarn):
    Proof.of("水は湿る", []).save(tmp_path / "proof.png")
    assert [".svg" in message for message in caplog.messages] == [True]
    assert not recwarn


def test_no_boxes_overlap_and_each_line_lies_in_one(row, evidence):
    def cited(part):
        for leaf in range(8):
            text = ("WIDE WORDS " if leaf % 3 else "thin ") * (1 + 2 * leaf)
            yield evidence(
                text, 8 * part + leaf + 1, "a long step " * 9 if leaf in (part, part + 1) else None
            )

    rows = [row("sub-fact " * 9 * (part + 1), "knowledge", *cited(part)) for part in range(5)]
    figure = draw(outline(Proof.of("M" * 200, rows)))
    [axes] = figure.axes
    boxes = [patch.get_window_extent() for patch in axes.patches if isinstance(patch, FancyBboxPatch)]
    assert len(boxes) == 1 + 5 + 5 + 40
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    for text in axes.texts:
        corners = text.get_window_extent().corners()
        assert any(box.count_contains(corners) == 4 for box in boxes)
