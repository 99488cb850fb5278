"""A question, read once, that can then be joined with any number of answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from nsqa.language.questions import spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.framing import frame_of, in_situ_frame
from nsqa.language.questions.inversion import negated
from nsqa.language.questions.lexicon import WORDS
from nsqa.language.questions.odd_one_out import OddOneOut, odd_one_out
from nsqa.language.questions.stems import Stem, blank_frame, plain, split_stem
from nsqa.language.questions.tokens import Tokens, tokens_of
from nsqa.language.questions.yes_no import TRUE_THAT
from nsqa.parsing import Parser


class QuestionKind(StrEnum):
    YES_NO = "yes/no"
    WH = "wh"
    GAP = "gap"
    """A blank, a stem that ends mid-sentence, or anything else."""


_KINDS = {Slot.NOTHING: QuestionKind.YES_NO, Slot.ENDING: QuestionKind.GAP, Slot.UNPLACED: QuestionKind.GAP}


@dataclass(frozen=True)
class QuestionForm:
    kind: QuestionKind
    context: str
    """The sentences around the one that asks."""
    excepting: bool
    """Whether the odd one out is wanted."""
    affirmed: str
    """The whole stem without its exception."""
    frame: Frame = field(repr=False)
    affirmed_frame: Frame = field(repr=False)
    asking: str
    """The sentence that asks, as it was typed."""

    def statement(self, answer: str = "", *, affirmed: bool = False) -> str:
        """The asking sentence as a declarative. An excepting question's is negative, unless `affirmed`."""
        return (self.affirmed_frame if affirmed else self.frame).filled(answer)

    @property
    def query(self) -> str:
        """All its sentences, with the one that asks last."""
        return f"{self.context} {self.asking}".strip()

    def posed(self, answer: str = "") -> str:
        """What a model is to confirm: the question as it was typed, and then the answer's statement.

        A statement can be true, and yet be no answer to what was asked.
        """
        said = self.statement(answer) if answer and not spelling.is_sentence(answer) else answer
        return f"{self.asking.rstrip('?.')}? {said}".rstrip()

    def states(self, answer: str) -> bool:
        """Whether the statement claims the answer, so that to prove it is to support the answer."""
        if self.frame.slot is Slot.UNPLACED:
            return spelling.is_sentence(answer)
        return self.frame.slot is not Slot.NOTHING

    @property
    def wraps_statement(self) -> bool:
        """As "True or false: ..." and "Does it follow that ...?" do."""
        return plain(self.asking).lower().startswith(TRUE_THAT)

    @property
    def is_claim(self) -> bool:
        """Whether it asks for nothing but a yes or a no."""
        if self.frame.slot is Slot.UNPLACED:
            return WORDS.wh_words.isdisjoint(spelling.bare_words(self.frame.before))
        return self.kind is QuestionKind.YES_NO


def read_questions(stems: Sequence[str], parser: Parser) -> list[QuestionForm]:
    """Only the asking sentences are parsed, in one batch. One with "NOT" is parsed without it too."""
    parts = [split_stem(stem) for stem in stems]
    exceptions = [odd_one_out(part.asking) for part in parts]
    wordings = {
        wording: plain(wording)
        for part, odd in zip(parts, exceptions, strict=True)
        for wording in ((odd.positive, odd.negative or odd.positive) if odd else (part.asking,))
    }
    parses = zip(wordings.items(), parser.parse(wordings.values()), strict=True)
    sentences = {wording: _Sentence(text, tokens_of(text, trees)) for (wording, text), trees in parses}
    return [_form(*reading, sentences) for reading in zip(stems, parts, exceptions, strict=True)]


@dataclass(frozen=True, slots=True)
class _Sentence:
    text: str
    tokens: Tokens

    def frame(self) -> Frame:
        frame = blank_frame(self.text)
        if frame is None and self.tokens:
            frame = frame_of(self.tokens, marked=self.text.endswith("?"))
            if frame and frame.slot is Slot.ENDING and self.text.endswith((".", "!")):
                frame = None
        return frame or Frame(self.text, slot=Slot.UNPLACED)

    def listing_frames(self) -> tuple[Frame, Frame]:
        """The negative and the positive frame of a sentence that had "except" at its end."""
        positive = _listing_frame(self.tokens) or self.frame()
        if (denied := negated(self.tokens)) and (negative := _listing_frame(denied)):
            return negative, positive
        before = f"it is not true that {spelling.uncapitalised(positive.before)}"
        return replace(positive, before=before), positive


def _listing_frame(tokens: Tokens) -> Frame | None:
    return in_situ_frame(tokens, marked=False) or frame_of(tokens, marked=False)


def _form(stem: str, part: Stem, odd: OddOneOut | None, sentences: dict[str, _Sentence]) -> QuestionForm:
    if odd is None:
        frame = sentences[part.asking].frame()
        kind = _KINDS.get(frame.slot, QuestionKind.WH)
        return QuestionForm(kind, part.context, False, stem, frame, frame, part.asking)
    if odd.negative is None:
        kind, (frame, positive) = QuestionKind.GAP, sentences[odd.positive].listing_frames()
    else:
        frame, positive = sentences[odd.negative].frame(), sentences[odd.positive].frame()
        kind = _KINDS.get(frame.slot, QuestionKind.WH)
        if frame.as_sentence and "not" not in " ".join(frame.as_sentence).split():
            frame = replace(frame, as_sentence=None)  # standing alone, the sentence would lose its denial
    affirmed = part.before + odd.affirmed + part.after
    return QuestionForm(kind, part.context, True, affirmed, frame, positive, part.asking)
