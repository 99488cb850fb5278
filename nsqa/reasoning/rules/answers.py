"""Questions that rules answer: the one choice that they prove, "Who is eligible?" and "How many are?"."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from nsqa.language.morphology import is_plural
from nsqa.language.questions import QuestionForm, QuestionKind
from nsqa.language.questions.frames import Slot
from nsqa.language.word_lists import ENGLISH, any_of
from nsqa.language.words import content_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.english.tokens import WORDS
from nsqa.logic.english.wording import Spelling
from nsqa.logic.formulas import Literal, atoms, is_variable, substituted
from nsqa.logic.solver import LimitError
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.rules.gathering import MAX_PASSAGES, terms_of
from nsqa.reasoning.rules.rows import TableRow
from nsqa.reasoning.rules.stage import RuleStage
from nsqa.reasoning.statements import Statement
from nsqa.records import Answer, Label, Question, ScoredChoice

_ANYONE = "Xyz"
_NUMBER = rf"(?:\d|\b{any_of(ENGLISH.ones | ENGLISH.teens | ENGLISH.tens)}|hundred|thousand|illion|dozen)"


def by_rules(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    if form.excepting or not stage.library.shelves(question.context, form.context):
        return None
    if question.choices:
        return _chosen(question, form, stage)
    frame = form.frame
    is_count = frame.slot is Slot.AMOUNT and form.asking.lower().startswith("how many ")
    is_of_subject = form.kind is QuestionKind.WH and not frame.before and not frame.lead
    if not (is_of_subject and (is_count or frame.slot in (Slot.PERSON, Slot.THING))):
        return None
    first, _, rest = frame.after.partition(" ")
    if not frame.noun and form.asking.startswith(f"Which {first} ") and is_plural(first):
        frame = replace(frame, after=rest, noun=first)  # it was taken for a verb
    if is_count:
        frame = replace(frame, after=frame.after.removeprefix(frame.noun).lstrip(), slot=Slot.THING)
    try:
        return (_counted if is_count else _listed)(question, replace(form, frame=frame), stage)
    except LimitError as error:
        return _unknown(question, f"the rules were not applied: {error}")


def _unknown(question: Question, note: str) -> Answer:
    return Answer(question.id, "", (), None, False, (), note=note)


def _statement(text: str, question: Question, form: QuestionForm) -> Statement:
    return Statement(text, question.context, setting=form.context)


def _chosen(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    if not all(form.states(one.text) for one in question.choices):
        return None
    found = stage.findings([_statement(form.statement(one.text), question, form) for one in question.choices])
    proved = {n: one.derivation for n, one in found.items() if one.derivation.label == Label.ENTAILMENT}
    if len(proved) != 1:
        return None
    ((winner, proof),) = proved.items()
    choices = tuple(
        ScoredChoice(one.label, one.text, float(n == winner), ()) for n, one in enumerate(question.choices)
    )
    return Answer(question.id, proof.text, proof.rows, choices[winner].label, True, choices)


def _members(question: Question, form: QuestionForm, stage: RuleStage) -> dict[str, Derivation] | None:
    """What the rules make of each thing that may be an answer. None if no rule bears on the question."""
    statement = replace(_statement(form.statement(_ANYONE), question, form), search=form.query)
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
    spelled = Spelling([], names)
    if len(names := list(dict.fromkeys(map(spelled.name, names)))) >= MAX_PASSAGES:
        raise LimitError(f"{MAX_PASSAGES} or more things would have to be tried, which is the limit")
    found = {  # a name is put into the formula, for in a sentence "Bolts" or "James" would read as a kind
        name: stage.of_listed(
            _statement(_said_of(name, form), question, form), substituted(asked, {_ANYONE: name})
        )
        for name in names
    }
    return {name: one for name, one in found.items() if one}


def _said_of(name: str, form: QuestionForm) -> str:
    """A frame would take "Watering can" for a sentence, and drop its own words."""
    return replace(form.frame, as_sentence=None).filled(name)


def _proved(members: Mapping[str, Derivation], kind: str) -> dict[str, Derivation]:
    """ "Which employees" are those whose proofs speak of employees."""
    wanted = set(content_words(kind)) - set(content_words(" ".join(WORDS.things)))
    return {
        name: one
        for name, one in members.items()
        if one.label == Label.ENTAILMENT
        and wanted <= set(content_words(" ".join(step.text for row in one.rows for step in row.steps)))
    }


def _listed(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    """All the things of which the rules prove it. There may be others, for the world is open."""
    members = _members(question, form, stage) or {}
    proved = _proved(members, form.frame.noun)
    if not any(len(one.cited) > 1 for one in proved.values()):
        return None
    proofs, items = list(proved.values()), tuple(proved)
    starts = accumulate((len(one.text) + 1 for one in proofs), initial=0)
    rows = tuple(row for one, start in zip(proofs, starts, strict=False) for row in one.shifted(start).rows)
    left = [name for name, one in members.items() if len(one.open_conditions) == 1]
    note = f"it depends on one open condition for: {', '.join(left)}" if left else None
    text = " ".join(one.text for one in proofs)
    return Answer(question.id, text, rows, ", ".join(items), True, (), items, note=note)


def _counted(question: Question, form: QuestionForm, stage: RuleStage) -> Answer | None:
    """A rule says who, and not how many. Where no sentence counts them, a reader would quote the rule."""
    noun, parser = form.frame.noun, stage.library.parser
    if not (noun and (asked := read_sentence(form.statement(_ANYONE), parser))):
        return None
    counting = re.compile(rf"(?i){_NUMBER}(?: [\w-]+){{0,2}} {re.escape(noun.split()[-1])}\b")
    shelves = stage.library.shelves(question.context, form.context)
    near = stage.library.retrieve([(one, form.query) for one in shelves])
    if any(counting.search(one.text) for own in near for one in own if not one.passage.columns):
        return None
    members = _members(question, form, stage)
    rules = (one for atom in atoms(asked) for one, _ in stage.reader.leading_to(Literal(atom), shelves))
    is_ruled = any(set(content_words(noun)) <= one.terms for one in rules)
    if names := list(_proved(members or {}, noun)):
        note = f"the rules prove it of {len(names)}, and do not say that those are all: {', '.join(names)}"
        return _unknown(question, note)
    return _unknown(question, "a rule says which, but nothing says how many") if is_ruled else None
