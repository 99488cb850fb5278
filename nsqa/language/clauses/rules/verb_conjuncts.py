"""Coordinated verbs and clauses: which may stand alone, and what they share."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Clause, NounMention, Origin
from nsqa.language.morphology import verb_form
from nsqa.parsing import Tree, Word


def split_conjuncts(tree: Tree, clause: Clause) -> list[Clause]:
    """The clauses coordinated with `clause`, which loses them and gains what it shares with them."""
    heads = [word for word in clause.having("conj") if word.head == clause.head.index]
    if not heads or not all(_stands_alone(tree, clause, head) for head in heads):
        return []
    last = heads[-1]
    if not (tree.child(last, "cc") or grammar.mark_before(tree, last) in (",", ";")):
        return []  # the "and" is elsewhere, so the parser has misplaced a subject or a verb
    clause.dependents = [word for word in clause.dependents if word not in heads and not word.is_a("cc")]
    conjuncts = [_conjunct(tree, clause, head) for head in heads]
    for conjunct in conjuncts:
        # What follows the "and" belongs to the next verb, wherever the parser hung it.
        start = grammar.first_word(tree, conjunct.head).index
        strays = [word for word in clause.dependents if start < word.index < conjunct.head.index]
        clause.dependents = [word for word in clause.dependents if word not in strays]
        conjunct.dependents += strays
    _share_objects(tree, [clause, *conjuncts])
    _share_conditions(tree, [clause, *conjuncts])
    return conjuncts


def _stands_alone(tree: Tree, first: Clause, head: Word) -> bool:
    joins = {word.lower for word in tree.children(head, "cc")}
    if not grammar.is_predicate(tree, head) or not joins <= WORDS.conjunctions:
        return False
    if grammar.is_elliptical(tree, head):
        return False
    previous = tree.words[grammar.first_word(tree, head).index - 1]
    if previous.text == "(" or previous.tag in ("IN", "TO"):  # "come into contact with and bind to it"
        return False
    before = [word for word in first.dependents if word.index < head.index]
    if any(word.is_a("cc:preconj") and word.lower != "both" for word in before):
        return False
    if grammar.subject_of(tree, head):
        # In "She thinks that A and B", B may be her thought too, wherever the parser puts it.
        # So may it be part of a closing "after A and B".
        closing = [word for word in before if word.is_a("advcl") and word.index > first.head.index]
        open_ended = any(grammar.subject_of(tree, word) for word in closing) and not tree.child(head, "advcl")
        return not open_ended and not any(word.is_a("ccomp") for word in before)
    if _wants_object(tree, first, head):
        return False
    if grammar.is_quantified(tree, first.subject.noun) and not _is_universal(tree, first.subject.noun):
        return False
    if tree.child(first.head, "expl") or not _takes_same_subject(tree, first, head):
        return False
    # "does not melt and burn" denies only the pair, unlike "does not melt but burns".
    adverbs = [word for word in before if word.is_a("advmod")]
    has_own_tense = grammar.auxiliaries(tree, head) or (head.is_finite and first.having("aux", "cop"))
    own_adverbs = [word for word in tree.children(head, "advmod") if word.index < head.index]
    starts_anew = has_own_tense or grammar.is_downward(own_adverbs) or "but" in joins
    return bool(starts_anew) or not grammar.is_downward(adverbs)


def _wants_object(tree: Tree, first: Clause, head: Word) -> bool:
    """In "recognize and combine with toxins", the first verb's object is inside the second's phrase."""
    bare = all(word.is_a("conj", "cc", "punct") for word in first.after_head)
    active = first.head.tag in ("VB", "VBP", "VBZ", "VBD")
    transitive = active and grammar.lemma(first.head) not in WORDS.intransitive_verbs
    return bare and transitive and tree.child(head, "obl") is not None and not tree.child(head, "obj")


def _is_universal(tree: Tree, noun: Word) -> bool:
    opening = grammar.determiners(tree, noun)
    return not opening.isdisjoint({"every", "each"}) and "not" not in opening


def _takes_same_subject(tree: Tree, first: Clause, head: Word) -> bool:
    """False where the verb's form shows that the parser joined it to the wrong verb."""
    tags = {verb.tag for word in (first.head, head) if (verb := grammar.finite_verb(tree, word))}
    unjoined = not grammar.conjunctions(tree, tree.children(first.head, "conj"))
    if tags == {"VBZ", "VBP"} or (len(tags) > 1 and unjoined):
        return False
    if grammar.finite_verb(tree, head) or _borrowed_helpers(tree, first, head):
        return not any(mark.lower == "to" for mark in tree.children(head, "mark"))
    # Taggers confuse the plain form with the present, and the participle with the past.
    tense = grammar.finite_verb(tree, first.head) or first.head
    return head.tag == first.head.tag or (tense.tag, head.tag) in (("VBP", "VB"), ("VBD", "VBN"))


def _borrowed_helpers(tree: Tree, first: Clause, head: Word) -> list[Word]:
    """The auxiliaries that a later verb needs from the first: "can" in "can swim and be seen"."""
    helpers = first.having("aux", "cop")
    verb = next(iter(grammar.auxiliaries(tree, head)), head)
    if verb.tag == "VB" or (verb is head and verb.tag == "VBP" and first.head.tag == "VB"):
        return [word for word in helpers[:1] if word.tag == "MD" or grammar.lemma(word) == "do"]
    if verb is head and verb.tag == "VBD" and first.head.tag == "VBN" and _may_be_participle(verb):
        passive = not tree.child(head, "obj", "ccomp") and grammar.lemma(head) not in WORDS.intransitive_verbs
        return helpers if not first.past or (passive and tree.child(first.head, "aux:pass")) else []
    alike = first.head.tag == verb.tag or not first.head.is_verb
    if verb.tag in ("VBN", "VBG") and (alike or verb is not head):
        return helpers if verb is head else helpers[:1]
    return []


def _may_be_participle(verb: Word) -> bool:
    return verb.lower.endswith("ed") or verb_form(verb.lower, "VBN") == verb.lower


def _conjunct(tree: Tree, first: Clause, head: Word) -> Clause:
    subject = grammar.subject_of(tree, head)
    own = [one for one in grammar.clause_dependents(tree, head) if one is not subject and not one.is_a("cc")]
    opening = min(first.head.index, first.subject.noun.index) if first.origin is Origin.MAIN else -1
    frame = [
        word
        for word in first.having("obl", "advcl", "advmod")
        if word.index < opening
        if not word.is_a("obl") or tree.child(word, "case") or word.lower in WORDS.calendar
    ]
    if any(word.index < head.index and word.is_a("obl", "advcl") for word in own):
        frame = []
    if subject:
        past = grammar.is_past(tree, head)
        return Clause(head, Origin.CONJUNCT, NounMention(subject), frame + own, past, implied=first.implied)
    # The "do" of "do not fly but swim" is there only to carry the "not".
    shared = [word for word in _borrowed_helpers(tree, first, head) if word.lower != "do"]
    if not any(word.index < head.index and word.is_a("advmod", "aux", "cop") for word in own):
        hedges = (word for word in first.dependents if word.lower in WORDS.hedges)
        shared += [word for word in hedges if opening < word.index < first.head.index]
    link = "" if grammar.finite_verb(tree, head) else first.link
    return Clause(head, Origin.CONJUNCT, first.subject, frame + shared + own, first.past, link, first.implied)


def _share_objects(tree: Tree, clauses: list[Clause]) -> None:
    """In "absorb and store water", the words after the last verb complete the bare verbs before it."""
    first, last = clauses[0], clauses[-1]
    if last.subject is not first.subject or not all(clause.head.is_verb for clause in clauses):
        return
    common = [word for word in first.dependents if word.index > last.head.index and not word.is_punctuation]
    ending = [word for word in last.after_head if word.is_a("obj", "obl", "ccomp")]
    for clause in clauses[1:]:
        clause.dependents += common
    for clause in reversed(clauses[:-1]):
        if not all(word.is_punctuation for word in clause.after_head):
            break
        transitive = grammar.lemma(clause.head) not in WORDS.intransitive_verbs
        alike = clause.having("aux", "cop") == last.having("aux", "cop")
        placed = all(
            word.is_a("obl:agent") or grammar.preposition(tree, word) in WORDS.optional_prepositions
            for word in ending
        )
        fits = any(word.is_a("obj", "ccomp") for word in ending) or (last.head.tag == "VBN" and placed)
        if transitive and alike and fits and not tree.child(last.head, "advmod"):
            clause.dependents += ending


def _share_conditions(tree: Tree, clauses: list[Clause]) -> None:
    """A condition on one conjunct may hold for all. Giving it to each is the weaker, safer reading."""
    first, last = clauses[0], clauses[-1]
    conditions = [grammar.conditions(tree, clause.dependents) for clause in clauses]
    closing = [word for word in conditions[-1] if _reaches_back(tree, word, first, last)]
    opening = [word for word in conditions[0] if word.index < first.head.index]
    for clause, own in zip(clauses, conditions, strict=True):
        if not own:
            clause.dependents += (conditions[0] if clause.subject is first.subject else opening) or closing


def _reaches_back(tree: Tree, condition: Word, first: Clause, last: Clause) -> bool:
    """The C of "A and B if C" may cover both; that of "is a gas and forms when C" does not."""
    mark = grammar.first_word(tree, condition).lower
    if condition.index < last.head.index or mark in ("until", "once"):
        return False
    timeless = tree.child(first.head, "cop") is not None or last.subject is not first.subject
    return mark in ("if", "unless") or not (timeless or grammar.lemma(last.head) in WORDS.event_verbs)
