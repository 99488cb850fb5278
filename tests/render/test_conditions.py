from io import StringIO

import pytest
from rich.console import Console

from nsqa.records import Claim, Label, SentenceVerdict, Verdict
from nsqa.render.pages.service import result_html
from nsqa.render.terminal.results import render_check


@pytest.mark.parametrize(
    ("other", "caption"), [("entailment", "It would hold if"), ("neutral", "Open conditions")]
)
def test_a_text_is_not_said_to_hold_on_the_conditions_of_one_unknown_sentence_among_several(other, caption):
    text, chances = "Bo won. Al won.", {"entailment": 0.1, "neutral": 0.8, "contradiction": 0.1}
    sentences = (
        SentenceVerdict("Bo won.", (0, 7), Label.NEUTRAL, 0.1, (), None),
        SentenceVerdict("Al won.", (8, 15), Label(other), 0.1, (), None),
    )
    verdict = Verdict("1", text, (), Label.NEUTRAL, chances, conditions=("it rained",), sentences=sentences)
    Console(file=(printed := StringIO())).print(render_check(verdict))
    assert f"{caption}: it rained" in printed.getvalue()
    assert f">{caption}<" in result_html(Claim("1", text), verdict, None)
    assert f">{caption}<" in verdict._repr_html_()
