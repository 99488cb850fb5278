"""Find the clauses that a sentence asserts. What it only supposes or reports stays inside its clause."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Analysis, Clause, NounMention, Origin, has_complement_head
from nsqa.language.clauses.rules.noun_clauses import noun_clause, participle
from nsqa.language.clauses.rules.verb_conjuncts import split_conjuncts
from nsqa.language.clauses.styles import Style
from nsqa.parsing import Tree, Word
from nsqa.parsing.lexicon import WORDS as VERBS


def find_clauses(tree: Tree, style: Style) -> Analysis:
    """The clauses in the order of their heads: none for a fragment, a question or a misparse."""
    analysis = Analysis(tree)
    root = tree.root
    is_question = any(word.text == "?" for word in tree.words[-1:])
    main = None if is_question or grammar.marker(tree, root) else _own_clause(tree, root, Origin.MAIN)
    if main:
        _Finder(analysis, style).add(main)
        analysis.clauses.sort(key=lambda clause: clause.head.index)
    return analysis


def _own_clause(tree: Tree, head: Word, origin: Origin) -> Clause | None:
    """The clause of a predicate that has its own subject and tense."""
    subject = grammar.subject_of(tree, head)
    if subject is None or subject.is_punctuation or not grammar.is_predicate(tree, head):
        return None
    if not grammar.finite_verb(tree, head) and (origin is not Origin.MAIN or head.tag == "VBG"):
        return None
    if origin is not Origin.MAIN and grammar.is_elliptical(tree, head):
        return None
    dependents = [word for word in grammar.clause_dependents(tree, head) if word is not subject]
    if subject.is_a("nsubj") and any(word.is_a("nsubj") for word in dependents):
        return None
    return Clause(head, origin, NounMention(subject), dependents, grammar.is_past(tree, head))


class _Finder:
    def __init__(self, analysis: Analysis, style: Style) -> None:
        self.analysis, self.tree, self.style = analysis, analysis.tree, style
        self._searched: set[int] = set()

    def add(self, clause: Clause) -> None:
        self.analysis.clauses.append(clause)
        if clause.origin is Origin.POSSESSIVE or any(map(self._is_attribution, clause.dependents)):
            return
        found = []
        for word in list(clause.dependents):
            if word.head == clause.head.index and (inner := self._subordinate(word, clause)):
                if not inner.implied:
                    clause.dependents.remove(word)
                inner.implied |= clause.implied
                found.append(inner)
        for inner in (*split_conjuncts(self.tree, clause), *found):
            self.add(inner)
        for word in (clause.subject.noun, *clause.dependents):
            self._search(word, clause)
        if has_complement_head(self.tree, clause):
            outside = grammar.clause_dependents(self.tree, clause.head) if not clause.link else []
            for word in self.tree.children(clause.head):
                if word not in outside:
                    self._search(word, clause)

    def _is_attribution(self, word: Word) -> bool:
        """The "she says" of "Mars, she says, is red and has moons"."""
        return (
            word.is_a("parataxis")
            and grammar.lemma(word) in VERBS.reporting
            and not self.tree.child(word, "ccomp", "xcomp", "obj")
        )

    def _subordinate(self, word: Word, outer: Clause) -> Clause | None:
        tree = self.tree
        if word.is_a("parataxis") or self._is_run_on(word, outer):
            conditional = grammar.conditions(tree, outer.dependents)
            if conditional or grammar.marker(tree, word) or grammar.mark_before(tree, word) == "(":
                return None
            return _own_clause(tree, word, Origin.CONJUNCT)
        if not word.is_a("advcl"):
            return None
        mark = grammar.marker(tree, word)
        return self._marked(word, mark, outer) if mark else self._free_participle(word, outer)

    def _is_run_on(self, word: Word, outer: Clause) -> bool:
        """Two clauses with a comma between, which parsers take for reported speech."""
        if not word.is_a("ccomp") or word.index > outer.subject.noun.index:
            return False
        complete = self.tree.child(outer.head, "obj", "cop", "aux:pass") is not None
        return complete and grammar.lemma(outer.head) not in VERBS.reporting

    def _marked(self, word: Word, mark: Word, outer: Clause) -> Clause | None:
        tree = self.tree
        clause = _own_clause(tree, word, Origin.ADVERBIAL) or self._gerund(word, mark, outer)
        if clause is None or len(tree.children(word, "mark")) > 1:  # "as though", "as if"
            return None
        clause.dependents = [one for one in clause.dependents if one is not mark and one.lower != "even"]
        conditional = any(other is not word for other in grammar.conditions(tree, outer.dependents))
        contrasts = mark.lower == "while" and word.index > outer.head.index and grammar.is_set_off(tree, word)
        if (mark.lower in WORDS.concessions or contrasts) and not conditional:
            return clause
        clause.implied = True
        granted = mark.lower in WORDS.factive_marks or clause.origin is Origin.PARTICIPLE
        granted |= mark.lower in WORDS.factive_past_marks and clause.past
        supposed = conditional or any(other.tag == "MD" for other in outer.dependents)
        return clause if self.style.exhaustive and granted and not supposed else None

    def _gerund(self, word: Word, mark: Word, outer: Clause) -> Clause | None:
        """In "She won by training hard", the subject did both."""
        tree = self.tree
        verb = next(iter(grammar.auxiliaries(tree, word)), word)
        if verb.tag != "VBG" or mark.lower not in WORDS.gerund_marks or not self.style.exhaustive:
            return None
        if tree.child(word, "nsubj") or tree.child(outer.head, "aux:pass") or not self._is_plain(outer):
            return None
        dependents = grammar.clause_dependents(tree, word)
        return Clause(word, Origin.PARTICIPLE, outer.subject, dependents, outer.past)

    def _is_plain(self, clause: Clause) -> bool:
        """Whether the clause says outright that its subject does something."""
        helpers = clause.having("aux", "advmod", "expl")
        unsure = any(word.tag in ("MD", "EX") or word.lower in WORDS.hedges for word in helpers)
        quantified = grammar.is_quantified(self.tree, clause.subject.noun)
        return not (unsure or quantified or grammar.is_downward(helpers))

    def _free_participle(self, word: Word, outer: Clause) -> Clause | None:
        """The "forming ice" of "Water cools, forming ice". It keeps the main clause's conditions."""
        tree, opens = self.tree, word.index < outer.subject.noun.index
        apart = opens or grammar.is_set_off(tree, word)
        if not (apart or self.style.exhaustive) or not self._is_plain(outer):
            return None
        if not (opens or self.style.exhaustive) and word.tag == "VBG" and tree.child(outer.head, "aux:pass"):
            return None  # in "Fuel is burned, releasing smoke" it is the burning that acts
        numbers = (other.text for other in tree.subtree(word) if other.tag == "CD")
        dated = any(number.isdigit() and len(number) == 4 for number in numbers)
        if opens and not (outer.past or dated or outer.subject.noun.is_name):
            return None  # "Heated, ice melts" is a condition
        if clause := participle(tree, word, outer.subject, outer.past or dated):
            clause.dependents += grammar.conditions(tree, outer.dependents)
            clause.implied = not apart
        return clause

    def _search(self, word: Word, outer: Clause) -> None:
        """Look for clauses in the noun phrases at and below `word`."""
        if word.index in self._searched:
            return
        self._searched.add(word.index)
        own_subject = word is outer.subject.noun
        if not own_subject and (clause := noun_clause(self.tree, word, outer, self.style)):
            if not clause.implied:
                self.analysis.detached.add(word.index)
            self.add(clause)
            if clause.origin is not Origin.POSSESSIVE:
                return
        if own_subject or not self._is_opaque(word):
            for child in self.tree.children(word):
                self._search(child, outer)

    def _is_opaque(self, word: Word) -> bool:
        """Whether what stands below `word` may be merely supposed, reported or wished for."""
        if word.is_a("ccomp") or grammar.is_condition(self.tree, word):
            return True
        if word.is_a("conj", "parataxis"):
            return grammar.is_predicate(self.tree, word)
        return not self.style.exhaustive and word.is_a("advcl", "acl", "csubj")
