"""Run the appendix's experiments, print their tables and draw the plots of docs/figures.md.

python -m pipelines.benchmarks.paper.experiments CONFIG.toml KB PLOT_FOLDER
After a stop, it goes on from where it was.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from nsqa.formats.settings import Settings, read_settings
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import MATCHERS
from nsqa.models.ensemble import probabilistic_and, probabilistic_or
from nsqa.training.config import File, Files
from nsqa.training.paper.config import PaperConfig
from pipelines.benchmarks.paper.report import Row, Sampler, bar_plot, print_gains, print_table
from pipelines.benchmarks.paper.systems import Systems, SystemScores


class Experiments(Settings):
    nsnet: File
    ensemble: File
    test: Files
    seeds: list[int] = Field(min_length=1)
    dropout_grid: list[float]
    appendix_learning_rate: float


class Study:
    def __init__(self, config: Path, knowledge: str) -> None:
        self.settings = read_settings(Experiments, config, context=config.parent)
        nsnet, ensemble = (
            read_settings(PaperConfig, file, context=file.parent)
            for file in (self.settings.nsnet, self.settings.ensemble)
        )
        self.matcher, self.ensemble_matcher = nsnet.matcher, ensemble.matcher
        self.systems = Systems(nsnet, self.settings.test, KnowledgeBase.open(knowledge))

    def seeded(self, system: Callable[..., SystemScores], **changes: dict[str, Any]) -> Row:
        return [system(self.systems.recipe(seed, **changes)) for seed in self.settings.seeds]

    def symbolic(self, matcher: str | None) -> Row:
        return [self.systems.ensemble(None, matcher, probabilistic_or, fitted=True)]

    def frozen(self, matcher: str | None = None, encoder: str = "average", **stage: float) -> Row:
        """NSnet's own layers over a base model that learns no more: a tenth of the cost."""
        nsnet = partial(self.systems.nsnet, matcher=matcher or self.matcher)
        return self.seeded(nsnet, neural={"encoder": encoder}, nsnet={"end_to_end": False, **stage})

    def main_rows(self) -> Iterator[tuple[str, Row]]:
        systems = self.systems
        yield "majority class", [systems.majority()]
        yield "base model, on hypotheses", self.seeded(systems.base, neural={"reads": "hypotheses"})
        yield "base model, on sub-facts", self.seeded(systems.base)
        yield "matcher only", self.symbolic(None)
        yield "symbolic only", self.symbolic(self.ensemble_matcher)
        for fitted in (False, True):
            for name, join in (("OR", probabilistic_or), ("AND", probabilistic_and)):
                ensemble = partial(systems.ensemble, matcher=self.ensemble_matcher, join=join, fitted=fitted)
                yield f"ENSEMBLE, {name}" + ", fitted threshold" * fitted, self.seeded(ensemble)
        nsnet = partial(systems.nsnet, matcher=self.matcher)
        yield "NSnet", self.seeded(nsnet)
        yield "NSnet without matcher", self.seeded(partial(nsnet, without="matcher"))
        yield "NSnet without lookup", self.seeded(partial(nsnet, without="lookup"))

    def setting_rows(self) -> Iterator[tuple[str, Row]]:
        for value in self.settings.dropout_grid:
            yield f"dropout {value}, as the share kept", self.frozen(dropout=round(1 - value, 6))
        for value in self.settings.dropout_grid:
            yield f"dropout {value}, as the share dropped", self.frozen(dropout=value)
        rate = self.settings.appendix_learning_rate
        yield f"learning rate {rate} in NSnet's layers", self.frozen(learning_rate=rate)
        recipe = self.systems.recipe(self.settings.seeds[0], base={"learning_rate": rate})
        yield f"learning rate {rate} in the base model, alone", [self.systems.base(recipe)]


def main(config: Path, knowledge: str, plots: Path) -> None:
    study = Study(config, knowledge)
    sampler = Sampler(study.systems.test_hypotheses)

    rows = dict(study.main_rows())
    print_table("system", rows, sampler)
    others = {name: row for name, row in rows.items() if name.startswith(("base", "ENSEMBLE", "NSnet "))}
    print_gains("NSnet's gain over", {name: (rows["NSnet"], row) for name, row in others.items()}, sampler)

    matchers = {
        name: {"symbolic only": study.symbolic(name), "NSnet": study.frozen(name)} for name in MATCHERS
    }
    named = {f"{system}, {name}": row for name, both in matchers.items() for system, row in both.items()}
    print_table("system and matcher", dict(sorted(named.items())), sampler)
    tuples = {name: (named[f"{name}-tuple"], row) for name, row in named.items() if f"{name}-tuple" in named}
    print_gains("tuple structure's gain in", dict(sorted(tuples.items())), sampler)
    bar_plot(matchers, sampler, plots / "paper-matchers.png")

    encoders = {name: study.frozen(encoder=name) for name in ("average", "lstm")}
    print_table("encoder", encoders, sampler)
    print_gains("averaging's gain over", {"lstm": (encoders["average"], encoders["lstm"])}, sampler)
    bar_plot({name: {"NSnet": row} for name, row in encoders.items()}, sampler, plots / "paper-encoders.png")

    print_table("setting", dict(study.setting_rows()), sampler)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("knowledge")
    parser.add_argument("plots", type=Path)
    main(**vars(parser.parse_args()))
