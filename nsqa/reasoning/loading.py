"""`load`, which puts a Reasoner together from names."""

from nsqa.clauses import Decomposer
from nsqa.errors import InputError, choose
from nsqa.formats.text import StrPath
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import Matcher, make_matcher
from nsqa.models.aggregator import Aggregator
from nsqa.models.folder import AGGREGATORS, ModelFolder
from nsqa.models.neural import NeuralModule
from nsqa.parsing import Parser
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.runtime.session import provider


def open_knowledge(kb: KnowledgeBase | StrPath | None) -> KnowledgeBase | None:
    if kb is None or kb == "none":
        return None
    return kb if isinstance(kb, KnowledgeBase) else KnowledgeBase.open(kb)


def load(
    model: StrPath = "default",
    kb: KnowledgeBase | StrPath | None = "starter",
    *,
    aggregator: Aggregator | str | None = None,
    matcher: Matcher | str | None = None,
    parser: Parser | str = "spacy",
    neural: NeuralModule | None = None,
    batch_size: int = 32,
    device: str = "cpu",
) -> Reasoner:
    """Load a model and a knowledge base, each by name or folder. The first call downloads what it needs.

    `aggregator`, `matcher`, `parser` and `neural` replace the model's own part, by name or with an object.
    """
    if batch_size < 1:
        raise InputError(f"the batch size must be 1 or more, not {batch_size}.")
    # Every name is checked ahead of the first download.
    provider(device)
    folder = ModelFolder.open(model)
    aggregator = folder.config.aggregator if aggregator is None else aggregator
    if isinstance(aggregator, str):
        aggregator = choose("aggregator", aggregator, AGGREGATORS)(folder)
    decomposer = Decomposer(parser)
    matcher = folder.config.matcher if matcher is None else matcher
    if isinstance(matcher, str):
        matcher = make_matcher(matcher)
    knowledge = open_knowledge(kb)
    if neural is None:
        neural = folder.neural_module(batch_size=batch_size, device=device)
    return Reasoner(Modules(decomposer, neural, matcher, knowledge), aggregator)
