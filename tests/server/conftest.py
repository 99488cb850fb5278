import threading

import pytest

from nsqa.errors import StorageError, TooLongError
from nsqa.records import Answer, Label, Question, Verdict


class Echo:
    """A `predict` that gives each row's text back. While `gate` is clear, a batch waits."""

    def __init__(self):
        self.batches, self.threads = [], set()
        self.gate, self.entered = threading.Event(), threading.Event()
        self.gate.set()

    def __call__(self, problems):
        texts = [
            getattr(one, "stem", None) or getattr(one, "text", None) or one.hypothesis for one in problems
        ]
        self.batches.append(texts)
        self.threads.add(threading.get_ident())
        self.entered.set()
        assert self.gate.wait(60)
        for problem, text in zip(problems, texts, strict=True):
            if text in FAULTS:
                raise FAULTS[text]()
            if isinstance(problem, Question):
                yield Answer(problem.id, text, (), None, False, ())
            else:
                yield Verdict(problem.id, text, (), Label.NEUTRAL, {})


FAULTS = {
    "too long": lambda: TooLongError("the claim is too long for the model."),
    "damaged": lambda: StorageError("cannot read the knowledge base."),
    "bug": lambda: KeyError("a private detail"),
}


@pytest.fixture
def echo():
    yield (predict := Echo())
    predict.gate.set()
