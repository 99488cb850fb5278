"""Results as a notebook shows them: no script, and colours that suit a light theme or a dark one."""

from markupsafe import Markup

from nsqa.records.proof import EdgeRelation, RecordData
from nsqa.render.pages.example import TONES, ExampleView, example_html
from nsqa.render.pages.templating import render


def verdict_html(verdict: RecordData) -> str:
    label = verdict["label"]
    example = ExampleView(picks=[label], probabilities=verdict["probabilities"]).explained(verdict)
    return _cell(label, TONES[label], "", example)


def answer_html(answer: RecordData, best: tuple[str, ...], wording: str) -> str:
    example = ExampleView(choices=answer["choices"], picks=best).explained(answer)
    if answer["answer"] is None:
        return _cell("I don't know", EdgeRelation.NEUTRAL, "The sources do not settle the question.", example)
    word, tone = ("answer", EdgeRelation.SUPPORTS) if answer["supported"] else ("guess", EdgeRelation.NEUTRAL)
    return _cell(word, tone, wording, example)


def evaluation_html(evaluation: RecordData, titles: dict[str, str]) -> str:
    return render("notebook_evaluation.html", evaluation=evaluation, titles=titles)


def _cell(word: str, tone: EdgeRelation, headline: str, example: ExampleView) -> str:
    body = Markup(example_html(example))
    return render("notebook_result.html", word=word, tone=tone, headline=headline, body=body)
