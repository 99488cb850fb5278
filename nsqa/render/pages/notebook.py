"""Results as a notebook shows them: no script, and colours that suit a light theme or a dark one."""

from markupsafe import Markup

from nsqa.records.proof import EdgeRelation, RecordData
from nsqa.render.pages.example import ExampleView, example_html
from nsqa.render.pages.templating import render

_TONES = {
    "entailment": EdgeRelation.SUPPORTS,
    "neutral": EdgeRelation.NEUTRAL,
    "contradiction": EdgeRelation.CONTRADICTS,
}


def verdict_html(verdict: RecordData) -> str:
    label, chances = verdict["label"], verdict["probabilities"]
    example = ExampleView(
        statement=verdict["statement"], picks=[label], probabilities=chances, sub_facts=verdict["sub_facts"]
    )
    return _cell(label, _TONES[label], "", example)


def answer_html(answer: RecordData, best: tuple[str, ...]) -> str:
    example = ExampleView(
        statement=answer["statement"], choices=answer["choices"], picks=best, sub_facts=answer["sub_facts"]
    )
    if (pick := answer["answer"]) is None:
        return _cell(
            "I don't know", EdgeRelation.NEUTRAL, "Stored facts do not settle the question.", example
        )
    texts = {choice["label"]: f"({choice['label']}) {choice['text']}" for choice in answer["choices"]}
    word, tone = ("answer", EdgeRelation.SUPPORTS) if answer["supported"] else ("guess", EdgeRelation.NEUTRAL)
    return _cell(word, tone, texts.get(pick) or pick, example)


def evaluation_html(evaluation: RecordData) -> str:
    return render("notebook_evaluation.html", evaluation=evaluation)


def _cell(word: str, tone: EdgeRelation, headline: str, example: ExampleView) -> str:
    body = Markup(example_html(example))
    return render("notebook_result.html", word=word, tone=tone, headline=headline, body=body)
