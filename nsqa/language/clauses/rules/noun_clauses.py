"""The clauses inside noun phrases: appositions, relative clauses, participles and possessives."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Clause, NounMention, Origin
from nsqa.language.clauses.styles import Style
from nsqa.language.morphology import noun_lemma
from nsqa.parsing import Tree, Word


def noun_clause(tree: Tree, word: Word, outer: Clause, style: Style) -> Clause | None:
    """The clause that `word`, a dependent of a noun within `outer`, asserts of that noun."""
    if not word.is_a("appos", "acl", "nmod:poss"):
        return None
    noun = tree.words[word.head]
    if noun.is_verb or grammar.is_quantified(tree, noun):
        return None
    if word.is_a("nmod:poss"):
        central = noun is outer.head or noun.is_a("nsubj", "obj")
        return _possessive(tree, word, noun, outer) if central or style.exhaustive else None
    if word.index < noun.index:
        return None
    antecedent = NounMention(noun, grammar.first_word(tree, word).index)
    if not style.exhaustive and _has_rival(tree, noun):
        return None
    if word.is_a("appos"):
        return _apposition(tree, word, antecedent, outer, style)
    set_off = grammar.is_set_off(tree, word)
    if not (set_off or style.exhaustive):
        return _restrictive(tree, word, antecedent, outer)
    clause = _modifier(tree, word, antecedent, outer) if style.exhaustive or _is_closed(tree, word) else None
    if clause:
        clause.implied = not set_off
    return clause


def _has_rival(tree: Tree, noun: Word) -> bool:
    """In "the mantle of the brain, which is grey", the parser only guesses which noun is meant."""
    if not noun.is_a("nmod") or noun.is_name:
        return False
    return grammar.is_plural(tree, noun) == grammar.is_plural(tree, tree.words[noun.head])


def _possessive(tree: Tree, owner: Word, noun: Word, outer: Clause) -> Clause | None:
    """Only for a particular owner: "a bird's wing" speaks of a kind."""
    particular = owner.is_name or "the" in grammar.determiners(tree, owner)
    if not (owner.is_noun and particular) or noun.is_name or owner.lower in WORDS.calendar:
        return None
    if noun.is_a("compound") or grammar.conditions(tree, outer.dependents):
        return None
    if owner.is_name and noun_lemma(noun.lower) in WORDS.eponyms:
        return None
    if grammar.is_quantified(tree, owner) or (noun is outer.head and grammar.is_downward(outer.dependents)):
        return None
    return Clause(noun, Origin.POSSESSIVE, NounMention(owner), [], past=False, link="have", implied=True)


def _apposition(tree: Tree, word: Word, anchor: NounMention, outer: Clause, style: Style) -> Clause | None:
    noun = anchor.noun
    if not grammar.is_set_off(tree, word) or not word.is_noun or tree.child(word, "cc", "case", "advmod"):
        return None
    described = tree.child(word, "det", "nmod:poss") is not None
    if {noun.lower, word.lower} & WORDS.calendar or not (noun.is_noun and _is_closed(tree, word)):
        return None
    bare = not (described or tree.child(noun, "det") or tree.child(word, "nmod"))
    if noun.is_name and word.is_name and bare:
        return None  # "Paris, France"
    # Parsers take the items of a list for appositions.
    listed = any(other.index > word.index for other in tree.children(noun, "conj", "appos"))
    if listed or (tree.child(word, "conj") and not noun.is_name):
        return None
    agrees = grammar.is_plural(tree, noun) == grammar.is_plural(tree, word, alone=True)
    likely = agrees and (described or word.is_name or noun.is_name)
    if not (likely or style.exhaustive):
        return None
    return Clause(word, Origin.APPOSITION, anchor, [], past=False, link="be", implied=not likely)


def _is_closed(tree: Tree, word: Word) -> bool:
    """Whether punctuation or the sentence's end follows the phrase."""
    last = max(found.index for found in tree.subtree(word) if not found.is_punctuation or found is word)
    return last + 1 == len(tree.words) or tree.words[last + 1].is_punctuation


def _modifier(tree: Tree, head: Word, antecedent: NounMention, outer: Clause) -> Clause | None:
    if not grammar.is_predicate(tree, head):
        return None
    if head.is_a("acl:relcl"):
        return _relative(tree, head, antecedent)
    return participle(tree, head, antecedent, outer.past)


def participle(tree: Tree, head: Word, subject: NounMention, past: bool) -> Clause | None:
    if head.tag not in ("VBG", "VBN") or head.lower in WORDS.false_participles:
        return None
    if tree.child(head, "case", "nsubj", "aux", "cop") or grammar.marker(tree, head):
        return None
    if len(tree.subtree(head)) == 1:
        return None
    link = "be" if head.tag == "VBN" else "tense"
    return Clause(head, Origin.PARTICIPLE, subject, tree.children(head), past, link)


def _relative(tree: Tree, head: Word, antecedent: NounMention) -> Clause | None:
    subject, verb = grammar.subject_of(tree, head), grammar.finite_verb(tree, head)
    if subject is None or verb is None:
        return None
    opening = (word for word in tree.subtree(head) if word.index < verb.index)
    pronoun = next(filter(_is_relative, opening), None)
    dependents = [word for word in grammar.clause_dependents(tree, head) if word is not subject]
    clause = Clause(head, Origin.RELATIVE, NounMention(subject), dependents, verb.tag == "VBD")
    if pronoun is subject:
        # A verb that disagrees in number shows that the pronoun stands for something else.
        plural = grammar.is_plural(tree, antecedent.noun)
        certain = antecedent.noun.is_a("nsubj") or tree.child(antecedent.noun, "conj")
        either_number = antecedent.noun.lower in WORDS.unchanging_plurals
        if verb.tag == ("VBZ" if plural else "VBP") and not certain and not either_number:
            return None
        clause.subject = antecedent
    elif pronoun is head or (pronoun and pronoun.lower in ("why", "how", "what", "whereby")):
        return None
    elif pronoun or not tree.child(head, "obj", "cop", "ccomp"):
        clause.antecedent, clause.pronoun = antecedent, pronoun
    else:
        return None
    return clause


def _is_relative(word: Word) -> bool:
    return word.tag.startswith("W") or (word.lower == "that" and not word.is_a("det"))


def _restrictive(tree: Tree, head: Word, antecedent: NounMention, outer: Clause) -> Clause | None:
    """A clause that narrows its noun leaves it only where the sentence still holds without it.

    "A bat is a mammal that flies" holds so; "Plants that get no light die" does not.
    """
    noun = antecedent.noun
    opening = grammar.determiners(tree, noun)
    superlative = any(word.tag in ("JJS", "RBS") for word in tree.children(noun))
    unique = superlative or WORDS.unique_adjectives & opening
    if unique or not noun.is_noun or noun_lemma(noun.lower) in WORDS.empty_nouns or tree.child(noun, "conj"):
        return None
    around = [word for word in tree.subtree(outer.head, {head.index}) if word.index < head.index]
    modal = any(word.tag == "MD" for word in outer.dependents)
    if modal or outer.having("advcl", "expl") or grammar.is_downward(around):
        return None
    subject = _narrowed_subject(tree, antecedent, outer, opening)
    clause = _modifier(tree, head, subject, outer) if subject else None
    # "An otter cracking clams" is no otter that cracks clams as a rule; a past event is another matter.
    habitual = clause and (not clause.link or outer.past or (clause.link == "be" and noun is outer.head))
    if clause is None or not habitual:
        return None
    # "The book that Anna wrote won" gives "Anna wrote the book"; a bare gap is too often a misparse.
    is_object = clause.pronoun in tree.children(head, "obj")
    return clause if not clause.antecedent or (is_object and noun.is_a("nsubj")) else None


def _narrowed_subject(
    tree: Tree, antecedent: NounMention, outer: Clause, opening: set[str]
) -> NounMention | None:
    noun = antecedent.noun
    indefinite = all(word.lower in ("a", "an") for word in tree.children(noun, "det", "nmod:poss"))
    if noun is outer.head and tree.child(noun, "cop"):
        plain = not grammar.preposition(tree, noun) and not tree.child(noun, "nmod", "nummod")
        same_number = grammar.is_plural(tree, noun) == grammar.is_plural(tree, outer.subject.noun)
        general = WORDS.partial_quantifiers.isdisjoint(grammar.determiners(tree, outer.subject.noun))
        topic = outer.subject.noun.lower
        general = general and topic != noun.lower and noun_lemma(topic) not in WORDS.empty_nouns
        return outer.subject if indefinite and plain and same_number and general else None
    if noun.head != outer.head.index or not outer.head.is_verb:
        return None
    if noun.is_a("nsubj") and outer.past and "the" in opening and "all" not in opening:
        return antecedent
    exists = noun.is_a("obj") and grammar.lemma(outer.head) in WORDS.existential_verbs
    if exists and indefinite and WORDS.partial_quantifiers.isdisjoint(opening):
        return NounMention(noun, antecedent.end, definite=True)
    return None
