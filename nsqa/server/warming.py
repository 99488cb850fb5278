"""A Batcher whose models are warm. Each loads on first use, and these rows use them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from nsqa.reasoning.reasoner import Reasoner
from nsqa.records import Answer, Verdict
from nsqa.runtime.scheduler import taking_turns
from nsqa.runtime.threads import cores
from nsqa.server.batcher import Batcher

_MOST_LANES = 4  # as many chunks as `predict` works on

_NOTE = "Ada Quill runs the mill. The mill opened in 1990.\n\nTom Rusk bakes the bread. A baker is a worker."
_PAIRS = [
    ("The mill is 2 km away.", "The mill is over 1,000 m away."),
    ("A wug is a bird.", "A wug has feathers."),  # the first model is in doubt, and asks the expert
    ("Some people think that the river may rise.", "The water gets higher."),
    ("A man is outside with a dog.", "A man walks his dog."),
]
_SEARCHES = [
    {"question": "Who runs the mill?", "context": _NOTE},
    {"question": "What melts?", "choices": ["ice", "light"]},
    {"question": "Which item costs the most?", "context": "Item,Price\nTea,$2\nCake,$3"},
    {"claim": "Tom Rusk runs the mill.", "context": _NOTE},
    {"claim": "Bo is kind.", "context": "Bo is young. If someone is young then they are kind."},
    {"claim": "A bat has hair."},
]


@contextmanager
def warm_batcher(reasoner: Reasoner, capacity: int, *, has_scorer: bool) -> Iterator[Batcher]:
    def solve(rows: list[Any]) -> list[Verdict | Answer]:
        return list(reasoner.predict(rows))

    lanes = min(cores(), _MOST_LANES)
    warm(solve, has_scorer=has_scorer)
    with (
        threadpool_limits(1, user_api="blas"),  # beside the models' threads, its own would only spin
        taking_turns(solve) as in_turn,
    ):
        if lanes > 1:  # a batch with a core of its own runs in other ONNX sessions than one with them all
            warm(in_turn, has_scorer=has_scorer)
        yield Batcher(solve, capacity, lanes, in_turn if lanes > 1 else None)


def warm(predict: Callable[[list[Any]], Iterable[object]], *, has_scorer: bool) -> None:
    """A model with no scorer judges pairs only."""
    for row in [*_PAIRS, *(_SEARCHES if has_scorer else ())]:
        list(predict([row]))
