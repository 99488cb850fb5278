"""Results as a notebook shows them: no script, and colours that suit a light theme or a dark one."""

from markupsafe import Markup

from nsqa.pages.example import Example, example_html
from nsqa.pages.templating import render
from nsqa.proofs.data import Relation, Row

_TONES = {"entailment": Relation.SUPPORTS, "neutral": Relation.NEUTRAL, "contradiction": Relation.CONTRADICTS}


def verdict_html(verdict: Row) -> str:
    label, chances = verdict["label"], verdict["probabilities"]
    example = Example(
        statement=verdict["statement"], picks=[label], probabilities=chances, sub_facts=verdict["sub_facts"]
    )
    return _cell(label, _TONES[label], "", example)


def answer_html(answer: Row, best: tuple[str, ...]) -> str:
    example = Example(
        statement=answer["statement"], choices=answer["choices"], picks=best, sub_facts=answer["sub_facts"]
    )
    if (pick := answer["answer"]) is None:
        return _cell("I don't know", Relation.NEUTRAL, "Stored facts do not settle the question.", example)
    texts = {choice["label"]: f"({choice['label']}) {choice['text']}" for choice in answer["choices"]}
    word, tone = ("answer", Relation.SUPPORTS) if answer["supported"] else ("guess", Relation.NEUTRAL)
    return _cell(word, tone, texts.get(pick) or pick, example)


def evaluation_html(evaluation: Row) -> str:
    return render("notebook_evaluation.html", evaluation=evaluation)


def _cell(word: str, tone: Relation, headline: str, example: Example) -> str:
    body = Markup(example_html(example))
    return render("notebook_result.html", word=word, tone=tone, headline=headline, body=body)
