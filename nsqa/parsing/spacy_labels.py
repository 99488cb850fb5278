"""From the ClearNLP scheme of spaCy's English pipelines to Universal Dependencies.

The two differ in more than names: UD makes content words the heads, so prepositions and the copula
move below their complements, and every conjunct hangs from the first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from nsqa.parsing.lexicon import WORDS
from nsqa.parsing.tree import ROOT, Tree, Word

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "dep",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_BELOW_NOUN = {"prep": "nmod", "npadvmod": "nmod:unmarked", "advcl": "acl"}
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


@dataclass(eq=False, slots=True)
class _Node:
    word: Word
    label: str
    head: "_Node | None" = None
    children: list["_Node"] = field(default_factory=list)

    def having(self, *labels: str) -> list["_Node"]:
        return [child for child in self.children if child.label in labels]

    def find(self, *labels: str) -> "_Node | None":
        return min(self.having(*labels), key=_position, default=None)

    def attach(self, head: "_Node | None", label: str) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.label = head, label
        if head:
            head.children.append(self)

    def sink_below(self, child: "_Node", label: str) -> None:
        """Let `child` take this node's place and dependents."""
        child.attach(self.head, self.label)
        for sibling in list(self.children):
            sibling.attach(child, sibling.label)
        self.attach(child, label)


def _position(node: _Node) -> int:
    return node.word.index


def to_universal(words: Sequence[Word], *, guessed: bool = False) -> Tree:
    """The UD tree of a sentence whose words carry ClearNLP heads and labels."""
    nodes = [_Node(word, word.relation) for word in words]
    for node in nodes:
        node.attach(None if node.word.head == ROOT else nodes[node.word.head], node.label)
    top_down = [node for node in nodes if node.head is None]
    for node in top_down:
        top_down.extend(node.children)
    for node in top_down:
        _lift_verb_conjunct(node)
        _restore_list(node, nodes)
    for node in reversed(top_down):
        _flatten_coordination(node)
        _lower_preposition(node)
    for node in top_down:
        _relabel(node, words)
    for node in top_down:
        _raise_small_clause(node)
        _lower_copula(node)
    for node in nodes[:-1]:
        _attach_conjunction(node, nodes[_position(node) + 1])
    return Tree([_converted(node) for node in nodes], guessed)


def _converted(node: _Node) -> Word:
    head = _position(node.head) if node.head else ROOT
    return replace(node.word, head=head, relation=_RENAMED.get(node.label, node.label))


def _lift_verb_conjunct(node: _Node) -> None:
    """In "absorb water and release oxygen" the parser may join the second verb to the noun."""
    noun = verb = node.head
    if node.label != "conj" or not noun or not noun.word.is_noun or not _is_finite(node):
        return
    while verb and not _is_finite(verb):
        verb = verb.head
    if verb and _position(verb) < _position(noun) and node.find("dobj", *SUBJECTS):
        for conjunction in noun.having("cc")[-1:]:
            conjunction.attach(verb, "cc")
        node.attach(verb, "conj")


def _restore_list(node: _Node, nodes: Sequence[_Node]) -> None:
    """In "the land, the sea and the air" the parser may take the second item for an apposition."""
    if node.label != "appos" or not node.find("cc"):
        return
    start = min(map(_position, [node, *node.children]))
    if start < 2 or nodes[start - 1].word.text != ",":
        return
    item = nodes[start - 2]
    alike = item.word.tag == node.word.tag or item.word.tag == "NN"
    if alike and not item.word.is_name and not item.find("nummod") and node not in _ancestors(item):
        node.attach(item, "conj")


def _ancestors(node: _Node) -> Iterator[_Node]:
    while node.head:
        node = node.head
        yield node


def _attach_conjunction(node: _Node, following: _Node) -> None:
    """UD hangs a conjunction from the conjunct after it."""
    if node.label != "cc" or node in _ancestors(following):
        return
    for phrase in (following, *_ancestors(following)):
        if _position(phrase) < _position(node):
            return
        if phrase.label == "conj":
            node.attach(phrase, "cc")
            return


def _flatten_coordination(first: _Node) -> None:
    """ClearNLP chains the conjuncts, and hangs each conjunction from the conjunct before it."""
    conjuncts = sorted(first.having("conj"), key=_position)
    for conjunction in first.having("cc"):
        following = next((node for node in conjuncts if _position(node) > _position(conjunction)), None)
        if following and _position(conjunction) > _position(first):
            conjunction.attach(following, "cc")
    for conjunct in conjuncts:
        # A conjunct with a subject of its own keeps the verbs that share it.
        if not conjunct.find(*SUBJECTS) and conjunct.word.is_verb == first.word.is_verb:
            for later in conjunct.having("conj"):
                later.attach(first, "conj")


def _lower_preposition(node: _Node) -> None:
    if node.word.tag not in ("IN", "TO") and node.label not in ("prep", "agent"):
        return
    complement = node.find("pobj") or node.find("pcomp") or node.find("prep")
    if complement is None:
        return
    if complement.word.tag == "IN" and not complement.children and (noun := node.find("prep")):
        complement = noun
    for part in list(node.children):  # the "of" in "because of", and the "such" in "such as"
        if (part.label == "pcomp" and part is not complement) or part.word.lower == "such":
            part.attach(node, "case")
    is_clause = complement.label == "pcomp" and complement.word.is_verb
    if node.label in ("dative", "prep"):
        node.label = "advcl" if is_clause else "prep"
    node.sink_below(complement, "mark" if is_clause else "case")


def _relabel(node: _Node, words: Sequence[Word]) -> None:
    """The labels whose UD name depends on the head."""
    if node.head is None:
        return
    head = node.head.word
    if node.label == "aux" and node.word.tag == "TO":
        node.label = "mark"
    elif node.label in _BELOW_NOUN and head.tag.startswith(("NN", "PRP", "CD", "DT", "WDT")):
        node.label = _BELOW_NOUN[node.label]
    elif node.label == "prep" and node.head.label in (*SUBJECTS, "dobj") and not head.is_verb:
        node.label = "nmod"  # "most of", "many of"
    elif node.label == "relcl" and node.find("aux", "mark") and not _is_finite(node):
        node.label = "acl"
    elif node.label == "attr" and node.head.find("expl"):
        node.label = "nsubj"
    elif node.label == "ccomp" and any(word.text == ";" for word in words[node.word.index : head.index]):
        node.label = "parataxis"


def _is_finite(node: _Node) -> bool:
    return any(verb.word.is_finite for verb in (node, *node.having("aux", "auxpass", "cop")))


def _raise_small_clause(node: _Node) -> None:
    """In "makes ice soft" and "causes it to rise", UD has an object and an open complement."""
    subject = node.find("nsubj", "nsubjpass")
    if node.label != "ccomp" or not subject or not node.head or node.head.find("dobj"):
        return
    introduced = any(mark.word.tag != "TO" for mark in node.having("mark"))
    if not _is_finite(node) and not introduced and _position(subject) > _position(node.head):
        subject.attach(node.head, "dobj")
        node.label = "xcomp"


def _lower_copula(node: _Node) -> None:
    if node.word.lower not in WORDS.be or not node.word.is_verb or node.find("expl"):
        return
    places = [child for child in node.having("prep") if _position(child) > _position(node)]
    predicate = node.find("attr", "acomp") or min(places, key=_position, default=None)
    if predicate and not node.find("ccomp" if predicate.label == "prep" else "cop"):
        node.sink_below(predicate, "cop")
