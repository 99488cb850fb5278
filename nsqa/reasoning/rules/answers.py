"""Questions that rules answer: the one choice that they prove, and "Who is eligible?"."""

from dataclasses import replace
from itertools import accumulate

from nsqa.language.morphology import is_plural
from nsqa.language.questions import QuestionForm, QuestionKind
from nsqa.language.questions.frames import Slot
from nsqa.language.words import content_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.formulas import is_variable, substituted
from nsqa.logic.solver import LimitError
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.rules.gathering import MAX_PASSAGES, terms_of
from nsqa.reasoning.rules.rows import TableRow
from nsqa.reasoning.rules.stage import RuleStage
from nsqa.reasoning.statements import Statement
from nsqa.records import Answer, Label, Question, ScoredChoice

_ANYONE = "Xyz"


def by_rules(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    if form.excepting or not stage.library.shelves(question.context, form.context):
        return None
    if question.choices:
        return _chosen(question, form, stage)
    is_of_subject = form.kind is QuestionKind.WH and not form.frame.before and not form.frame.lead
    if not (is_of_subject and form.frame.slot in (Slot.PERSON, Slot.THING)):
        return None
    first, _, rest = form.frame.after.partition(" ")
    if not form.frame.noun and form.asking.startswith(f"Which {first} ") and is_plural(first):
        form = replace(form, frame=replace(form.frame, after=rest, noun=first))  # it was taken for a verb
    try:
        return _listed(question, form, stage)
    except LimitError as error:
        return Answer(question.id, "", (), None, False, (), note=f"the rules were not applied: {error}")


def _proved(
    texts: list[str], question: Question, form: QuestionForm, stage: RuleStage
) -> dict[int, Derivation]:
    found = stage.findings([Statement(one, question.context, setting=form.context) for one in texts])
    return {n: one.derivation for n, one in found.items() if one.derivation.label == Label.ENTAILMENT}


def _chosen(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    if not all(form.states(one.text) for one in question.choices):
        return None
    proved = _proved([form.statement(one.text) for one in question.choices], question, form, stage)
    if len(proved) != 1:
        return None
    ((winner, proof),) = proved.items()
    choices = tuple(
        ScoredChoice(one.label, one.text, float(n == winner), ()) for n, one in enumerate(question.choices)
    )
    return Answer(question.id, proof.text, proof.rows, choices[winner].label, True, choices)


def _listed(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    """All the things of which the rules prove it. There may be others, for the world is open."""
    statement = Statement(form.statement(_ANYONE), question.context, setting=form.context, search=form.query)
    asked, shelves = read_sentence(statement.text, stage.library.parser), stage.shelves(statement)
    seeds = stage.rules_for(statement, asked, is_named=True) if asked else []
    if not (asked and seeds):
        return None
    premises = stage.reader.gathered(substituted(asked, {_ANYONE: "?x"}), seeds, shelves)
    said = [(one, atom) for one in premises for atom in one.atoms]
    names = [atom.subject for _, atom in said if not is_variable(atom.subject)]
    for shelf, terms in {
        (shelf, terms_of(atom)): None for one, atom in said if one.is_rule for shelf in shelves
    }:
        near = (own for term in sorted(terms) for own in stage.reader.excerpts(shelf, frozenset([term])))
        rows = [one.passage for one in near if one.passage.columns and one.is_asserted]
        names += (name for one in rows for name in TableRow(one, shelf).names[:1])
    if len(names := list(dict.fromkeys(names))) >= MAX_PASSAGES:
        raise LimitError(f"{MAX_PASSAGES} or more things would have to be tried, which is the limit")
    proved = _proved([form.statement(one) for one in names], question, form, stage)
    if kind := form.frame.noun:
        proved = {n: one for n, one in proved.items() if _is_a(one, kind)}
    if not any(len(one.cited) > 1 for one in proved.values()):
        return None
    proofs, items = list(proved.values()), tuple(names[n] for n in proved)
    starts = accumulate((len(one.text) + 1 for one in proofs), initial=0)
    rows = tuple(row for one, start in zip(proofs, starts, strict=False) for row in one.shifted(start).rows)
    return Answer(question.id, " ".join(one.text for one in proofs), rows, ", ".join(items), True, (), items)


def _is_a(proof: Derivation, kind: str) -> bool:
    """ "Which employees" are those whose proofs speak of employees."""
    said = " ".join(step.text for row in proof.rows for step in row.steps)
    return set(content_words(kind)) <= set(content_words(said))
