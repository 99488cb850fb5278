"""What is to be proved, and from what."""

from dataclasses import dataclass

from nsqa.reasoning.strategies.search.steps import Chain


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    context: str = ""
    is_premise: bool = False
    """Whether its context is a premise: the only source, from which stored facts may bridge."""
    setting: str = ""
    """What a question says besides asking."""
    question: str = ""
    """The yes/no question that it was made from. The verifier reads that in its place."""
    subject: str = ""
    """What it is about. A model is apt to take any other thing for that."""
    search: str = ""
    """What its passages are found by, if not by itself. The choices of a question share one search."""
    within: str = ""
    """Of a sentence, its whole statement."""
    is_one_of_several: bool = False
    by_reading: bool = True
    """False where passages have been read already, so that only a chain is left to try."""
    by_chain: bool = True
    steps: Chain | None = None
    """The stored facts to prove it from; by default the base is searched."""
    refutable: bool = True
    """Whether a chain that contradicts it is looked for where there is no proof."""
    as_stored: str = ""
    """Its text as a base would store it: "However, ice floats." is "ice floats"."""

    @property
    def asked(self) -> str:
        return self.question or self.text

    @property
    def given(self) -> str:
        """What is taken for granted. A choice's own question does not prove it."""
        return self.setting if self.steps is None else ""

    @property
    def query(self) -> str:
        return self.search or f"{self.given} {self.asked}".strip()
