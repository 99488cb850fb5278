"""`ask` without choices: from passages, in one hop or several; or else from chains of tuples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from nsqa.language.clauses.sub_facts import whole
from nsqa.language.questions import QuestionForm
from nsqa.language.questions.answers import items_of
from nsqa.reasoning.answers.from_facts import from_facts
from nsqa.reasoning.answers.from_passages import OpenQuestion, ProvedAnswer
from nsqa.reasoning.answers.hops import by_hops
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.tables.single_rows import overreaches
from nsqa.records import Answer, Question


def answer_open(questions: Sequence[Question], forms: Sequence[QuestionForm], prover: Prover) -> list[Answer]:
    asked = [OpenQuestion(form, one.context) for one, form in zip(questions, forms, strict=True)]
    answers = []
    results = by_hops(asked, prover.sources.library, prover.decomposer.parser)
    for question, one, (links, proved) in zip(questions, asked, results, strict=True):
        found = [(own.answer, _settled(own, prover)) for own in proved] or from_facts(one, prover)
        cited = [evidence for _, proof in found for evidence in proof.cited]
        if overreaches(one.form.asking, cited, prover.sources.library.shelves(one.context)):
            links, found = [], []
        proofs = [*(_settled(link, prover) for link in links), *(proof for _, proof in found)]
        starts = accumulate((len(proof.text) + 1 for proof in proofs), initial=0)
        rows = (
            row for proof, start in zip(proofs, starts, strict=False) for row in proof.shifted(start).rows
        )
        items = dict.fromkeys(item for text, _ in found for item in items_of(one.form.frame, text))
        joined = ", ".join(text for text, _ in found) or None
        statement = " ".join(proof.text for proof in proofs)
        answers.append(Answer(question.id, statement, tuple(rows), joined, bool(found), (), tuple(items)))
    return answers


def _settled(proved: ProvedAnswer, prover: Prover) -> Derivation:
    """The statement was read whole, so it is one row."""
    text = proved.reading.text
    parts = next(prover.decomposer.decompose([text]))
    row = replace(proved.reading, sub_fact=parts[0] if len(parts) == 1 else whole(text, (0, len(text))))
    return Derivation.of_parts(text, [row])
