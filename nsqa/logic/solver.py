"""The one place that calls clingo, and the limits within which it runs.

A program is the package's own text. Whatever comes from a user goes in as numbers: see `Numbering`.
"""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from nsqa.errors import NsqaError

MAX_ATOMS = 200_000
"""Ground facts and rules in one program. That many take about a second and 60 MB."""
MAX_SECONDS = 10.0
"""Of the calling thread's processor time, for grounding."""
MAX_CONFLICTS = 100_000
"""Dead ends in one search, which take about a second. A count gives the same result on every machine."""
MAX_NUMBER = 2**31 - 1
"""clingo's integers have 32 bits and wrap silently, in sums too. Compare larger values by their ranks."""

Numbers = tuple[int, ...]
Atoms = Mapping[str, Iterable[Numbers]]
"""For each predicate, the arguments of its atoms."""
Named = TypeVar("Named", bound=Hashable)


class LimitError(NsqaError):
    """A problem is too large to settle exactly."""


class Numbering(Generic[Named]):
    """Gives each thing a number, so that no word of a user's becomes program text."""

    def __init__(self) -> None:
        self._numbers: dict[Named, int] = {}
        self.things: list[Named] = []

    def __call__(self, thing: Named) -> int:
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
            self.things.append(thing)
        return number


class _Meter:
    """Observes the grounder. clingo cannot interrupt that, but an error from an observer ends it."""

    def __init__(self) -> None:
        self._count = 0
        self._deadline = time.thread_time() + MAX_SECONDS

    def rule(self, *_: object) -> None:
        self._count += 1
        if self._count > MAX_ATOMS:
            raise LimitError(f"this needs more than {MAX_ATOMS:,} ground facts and rules, which is the limit")
        if not self._count % 256 and time.thread_time() > self._deadline:
            raise LimitError(f"this needs more than {MAX_SECONDS:g} seconds of grounding, which is the limit")


class Program:
    """A ground program. A join that yields nothing goes unobserved, so the caller bounds its variables."""

    def __init__(self, text: str, facts: Atoms) -> None:
        import clingo

        options = ["--warn=none", f"--solve-limit={MAX_CONFLICTS}"]
        self._control = clingo.Control(options)
        self._control.register_observer(_Meter())  # type: ignore[arg-type]
        self._control.add("".join(_fact(name, row) for name, rows in facts.items() for row in rows) + text)
        self._control.ground()

    def model(self, assumed: Sequence[tuple[str, Numbers]] = ()) -> dict[str, list[Numbers]] | None:
        """The shown atoms of an answer set that holds those assumed, or None if there is none."""
        with self._control.solve(self._literals(assumed), yield_=True) as search:
            for model in search:
                found: dict[str, list[Numbers]] = defaultdict(list)
                for atom in model.symbols(shown=True):
                    found[atom.name].append(tuple(one.number for one in atom.arguments))
                return found
            _require_end(search.get().unknown)
        return None

    def core(self, assumed: Sequence[tuple[str, Numbers]]) -> list[tuple[str, Numbers]] | None:
        """Assumed atoms that cannot hold together, none of them spare. None if all can."""
        atoms = dict(zip(self._literals(assumed), assumed, strict=True))
        if (core := self._refuting(list(atoms))) is None:
            return None
        for spare in list(core):
            if spare in core and (less := self._refuting([one for one in core if one != spare])) is not None:
                core = less
        return [atoms[one] for one in core]

    def _refuting(self, literals: list[int]) -> list[int] | None:
        blamed: set[int] = set()
        result = self._control.solve(literals, on_core=blamed.update)
        _require_end(result.unknown)
        return None if result.satisfiable else [one for one in literals if one in blamed]

    def _literals(self, assumed: Sequence[tuple[str, Numbers]]) -> list[int]:
        from clingo import Function, Number

        with self._control.backend() as backend:
            return [backend.add_atom(Function(name, [*map(Number, row)])) for name, row in assumed]


def _fact(name: str, row: Numbers) -> str:
    if any(abs(number) > MAX_NUMBER for number in row):
        raise LimitError(f"the solver takes no number above {MAX_NUMBER:,}")
    return f"{name}({','.join(f'{number:d}' for number in row)})."


def _require_end(is_unfinished: bool) -> None:
    if is_unfinished:
        raise LimitError(f"the search met more than {MAX_CONFLICTS:,} dead ends, which is the limit")
