"""Questions, claims and pairs about the invented world, each with its answer and the lines that it needs.

python -m pipelines.benchmarks.invented.items [--count N] prints the dev world and its items.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from nsqa.records import Choice, Claim, Label, Pair, Question
from pipelines.benchmarks.invented.pairs import PairWriter
from pipelines.benchmarks.invented.world import (
    IS_A,
    EvaluationWorld,
    NeededLines,
    StatedLink,
    Thing,
    sentence,
)
from pipelines.benchmarks.invented.writer import Item, Test, Writer

COUNT = 150
KINDS = ("one-fact", "two-fact", "three-step", "bridged entailment", "claim", "yes or no", "open")

_LABELS = "ABCD"
_OTHER = {"s": "o", "o": "s"}


def _stated(link: StatedLink) -> bool:
    return link.basis == NeededLines.STATED


def _inherited(link: StatedLink) -> bool:
    return link.basis == NeededLines.INHERITED


def _one_link(link: StatedLink) -> bool:
    return _inherited(link) and len(link.sentences) == 2


def _property(link: StatedLink) -> bool:
    return _stated(link) and link.relation != IS_A


# For each variation, a test for the link that is asked about, then one for each description that
# stands for the thing before it: "Who founded | the town of | the maker of X?"
_CHAINS: dict[str, dict[str, tuple[Test, ...]]] = {
    "one-fact": {"": (_stated,)},
    "two-fact": {
        "inherited over 1 link": (_one_link,),
        "shared term": (_property, _property),
        "inherited over 2 to 4 links": (lambda link: _inherited(link) and not _one_link(link),),
        "part-of": (lambda link: link.basis == NeededLines.PART_OF,),
        "is-a over 2 to 4 links": (lambda link: link.basis == NeededLines.PATH,),
    },
    "three-step": {
        "shared term, then is-a": (_property, _inherited),
        "two shared terms": (_property, _property, _property),
        "is-a, then shared term": (_inherited, _property),
        "part-of and shared term": (lambda link: link.basis == NeededLines.PART_OF, _property),
    },
}


def make_items(world: EvaluationWorld, count: int = COUNT) -> list[Item]:
    """`count` items of each kind. A smaller count gives the first of the same items."""
    streams = {
        **{kind: _QuestionWriter(world, kind).with_choices(kind) for kind in _CHAINS},
        "bridged entailment": PairWriter(world, "pairs").pairs(),
        "claim": _QuestionWriter(world, "claims").claims(),
        "yes or no": _QuestionWriter(world, "yes or no").yes_or_no(),
        "open": _QuestionWriter(world, "open").open_questions(),
    }
    return [
        replace(item, kind=kind, record=replace(item.record, id=f"{kind} {number}"))
        for kind, stream in streams.items()
        for number, item in enumerate(islice(stream, count), 1)
    ]


def _cases(against: str) -> list[str]:
    """A third hold, a third are contradicted, a third are unknown. The world has few "upward" ones."""
    cases = ["holds", "denied", "unstated", "holds", against, "unstated"] * 2
    return [*cases[:-1], "upward"]


def _asked(template: str) -> str:
    """The side that a question or a description leaves out."""
    return "o" if "{s" in template.partition(" | ")[0] else "s"


class _QuestionWriter(Writer):
    def with_choices(self, kind: str) -> Iterator[Item]:
        for variation, tests in cycle(_CHAINS[kind].items()):
            yield from self._fresh(self._with_choices, variation, tests)

    def claims(self) -> Iterator[Item]:
        for case in cycle(_cases("negated")):
            yield from self._fresh(self._claim, case)

    def yes_or_no(self) -> Iterator[Item]:
        for case in cycle(_cases("denied")):
            yield from self._fresh(self._yes_or_no, case)

    def open_questions(self) -> Iterator[Item]:
        for case in cycle(("stated", "inherited", "stated", "no answer")):
            yield from self._fresh(self._open_question, case)

    def _with_choices(self, variation: str, tests: Sequence[Test]) -> list[Item]:
        link = self._draw(tests[0])
        template = self._rng.choice(self._words(link).ask + self._words(link).rephrase)
        stem, answer = template.split(" | ")
        asked = _asked(template)
        mention = self._mention(link.end(_OTHER[asked]), [link], tests[1:])
        if mention is None:
            return []
        given, chain = mention
        things = [link.end(asked), *self._distractors(chain, asked)]
        if len(things) < len(_LABELS):
            return []
        self._rng.shuffle(things)
        texts = [answer.format(**{asked: thing}) for thing in things]
        question = Question("", sentence(stem, **{_OTHER[asked]: given}), tuple(map(Choice, _LABELS, texts)))
        if not variation:
            plain = "asks for the subject" if asked == "s" else "asks for the object"
            variation = "paraphrase" if template in self._words(link).rephrase else plain
        right = frozenset(_LABELS[things.index(link.end(asked))])
        return [Item(question, right, self._lines(*chain), variation)]

    def _mention(
        self, thing: Thing, chain: list[StatedLink], tests: Sequence[Test]
    ) -> tuple[Thing, list[StatedLink]] | None:
        """`thing` by name, or by as many nested descriptions as there are tests."""
        if not tests:
            return thing, chain
        used = {one for link in chain for one in link.things}
        ways = [
            (link, template)
            for name, relation in self._world.wordings.relations.items()
            if all(name != earlier.relation for earlier in chain)
            for template in relation.describe
            for link in self._world.links[name]
            if link.things & used == {thing} and link.end(_asked(template)) == thing
            if not link.negated and tests[0](link)
        ]
        if not ways:
            return None
        link, template = self._rng.choice(ways)
        side = _OTHER[_asked(template)]
        inner = self._mention(link.end(side), [*chain, link], tests[1:])
        return inner and (Thing(template.format(**{side: inner[0]})), inner[1])

    def _distractors(self, chain: Sequence[StatedLink], asked: str) -> list[Thing]:
        """The same end of peers. The first, if it can be, shares a sentence with a thing of the question."""
        used = {thing for link in chain for thing in link.things}
        near = {other for thing in used - {chain[0].end(asked)} for other in self._world.neighbours[thing]}
        peers = [peer for peer in self._world.peers(chain[0]) if peer.end(asked) not in used]
        self._rng.shuffle(peers)
        lures = [peer for peer in peers if peer.things & near][:1]
        return [peer.end(asked) for peer in dict.fromkeys(lures + peers)][: len(_LABELS) - 1]

    def _situation(self, case: str) -> tuple[StatedLink, frozenset[int], str]:
        """A link to ask about, the lines that settle it, and its variation."""
        stated = case == "upward" or self._rng.random() < 0.5

        def fits(link: StatedLink) -> bool:
            words = self._words(link)
            if case == "upward":
                return _stated(link) and bool(words.deny) and "".join(words.between[:1]).endswith(" leaf")
            return (
                bool(words.deny) and _stated(link) == stated and (case != "unstated" or link.relation != IS_A)
            )

        link = self._draw(fits, negated=case == "denied")
        if case == "upward":  # what holds of one kind need not hold of the kind above it
            return replace(link, s=self._world.parent[link.s]), frozenset(), "true of a narrower kind only"
        if case == "unstated":
            return replace(link, o=self._unrelated(link)), frozenset(), "unstated"
        return link, self._lines(link), f"{case}, by {'one fact' if stated else 'several'}"

    def _claim(self, case: str) -> list[Item]:
        link, needs, variation = self._situation(case)
        template = self._rng.choice(self._words(link).deny if case == "negated" else self._words(link).say)
        label = Label.ENTAILMENT if case == "holds" else Label.CONTRADICTION if needs else Label.NEUTRAL
        return [Item(Claim("", sentence(template, s=link.s, o=link.o)), frozenset([label]), needs, variation)]

    def _yes_or_no(self, case: str) -> list[Item]:
        link, needs, variation = self._situation(case)
        stem = sentence(self._rng.choice(self._words(link).whether), s=link.s, o=link.o)
        right = {"holds": ["yes"], "denied": ["no"]}.get(case, [])
        return [Item(Question("", stem), frozenset(right), needs, variation)]

    def _open_question(self, case: str) -> list[Item]:
        test = _inherited if case == "inherited" else _property
        link = self._draw(lambda link: test(link) and len(self._words(link).between) == 2)
        template = self._rng.choice(self._words(link).ask + self._words(link).rephrase)
        stem, asked = template.partition(" | ")[0], _asked(template)
        if not stem.endswith("?") or "of these" in stem or (case == "inherited" and asked == "s"):
            return []
        side = _OTHER[asked]
        given, needs = link.end(side), self._lines(link)
        related = [one for one in self._world.links[link.relation] if not one.negated]
        if case == "no answer":
            things = self._world.types[self._words(link).between["so".index(side)]]
            given = self._rng.choice([one for one in things if all(one != far.end(side) for far in related)])
            needs = frozenset()
        right = frozenset(one.end(asked) for one in related if one.end(side) == given)
        return [Item(Question("", sentence(stem, **{side: given})), right, needs, case)]


def shown(item: Item) -> str:
    match item.record:
        case Pair(premise=premise, hypothesis=hypothesis):
            text = f"{premise} => {hypothesis}"
        case Question(stem=stem, choices=choices):
            text = " ".join([stem, *(f"({choice.label}) {choice.text}" for choice in choices)])
        case Claim(text=text):
            pass
    return f"{item.record.id}, {item.variation}: {text} [{' or '.join(sorted(item.right)) or 'no answer'}]"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10, help="items of each kind")
    world = EvaluationWorld("dev")
    items = make_items(world, parser.parse_args().count)
    print(*(f"{line:4} {text}" for text, line in world.lines.items()), sep="\n")
    print(*(f"{shown(item)} needs {sorted(item.needs)}" for item in items), sep="\n")


if __name__ == "__main__":
    main()
