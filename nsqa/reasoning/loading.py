"""`load`, which puts a Reasoner together from names."""

from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path

from nsqa.assets.hub import is_hub_name
from nsqa.assets.shipped import MODELS, model_names
from nsqa.errors import InputError, choose
from nsqa.formats.content import StrPath
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import DEFAULT_MATCHER, Matcher, make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.aggregator import Aggregator
from nsqa.models.allennlp.archive import Archive, is_archive
from nsqa.models.baseline.source import Baseline, is_baseline
from nsqa.models.folder import AGGREGATORS, ModelFolder
from nsqa.models.neural import LateModule, NeuralModule, read_whole
from nsqa.models.own_module import OwnModule
from nsqa.models.scorer import Scorer, no_scorer
from nsqa.parsing import Parser
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.provenance import OpenModel, anchored, provenance
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.bridges import bridged
from nsqa.reasoning.strategies.judge import Judge
from nsqa.reasoning.strategies.quick import one_pass, reread
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.rules import with_rules
from nsqa.reasoning.thresholds import OWN_BRIDGE_SURE
from nsqa.records import Label
from nsqa.runtime.devices import check_device
from nsqa.runtime.threads import once


def open_knowledge(kb: KnowledgeBase | StrPath | None) -> KnowledgeBase | None:
    if kb is None or kb == "none":
        return None
    return kb if isinstance(kb, KnowledgeBase) else KnowledgeBase.open(kb)


def open_model(model: StrPath) -> OpenModel:
    """Nothing is downloaded yet."""
    if isinstance(model, str) and is_hub_name(model):
        return Baseline(model)
    path = Path(model).expanduser()
    if model == "" or model in model_names():
        return ModelFolder.open(model)
    if is_archive(path):
        return Archive.open(path)
    return Baseline(path) if is_baseline(path) else ModelFolder.open(model)


def has_scorer(model: StrPath) -> bool:
    opened = open_model(model)
    return isinstance(opened, ModelFolder) and opened.has_scorer


def label_order(model: StrPath) -> tuple[Label, ...]:
    """The order of `label_probs`: an archive's own, or else that of AllenNLP's published models."""
    opened = open_model(model)
    published = Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL
    return opened.labels if isinstance(opened, Archive) else published


def check_names(aggregator: str | None, matcher: str | None, parser: str) -> None:
    if aggregator is not None:
        choose("aggregator", aggregator, AGGREGATORS)
    if matcher is not None:
        make_matcher(matcher)
    Decomposer(parser)


def load(
    model: StrPath = "default",
    kb: KnowledgeBase | StrPath | None = "starter",
    *,
    aggregator: Aggregator | str | None = None,
    matcher: Matcher | str | None = None,
    parser: Parser | str = "spacy",
    neural: NeuralModule | StrPath | None = None,
    batch_size: int = 32,
    device: str = "cpu",
) -> Reasoner:
    """Load a model and a knowledge base, each by name or folder. The first call downloads what it needs.

    `model` may also be an AllenNLP archive, or an NLI model on the hub, which is run as it is.
    `aggregator`, `matcher`, `parser` and `neural` replace the model's own part, by name or with an object.
    """
    if batch_size < 1:
        raise InputError(f"the batch size must be 1 or more, not {batch_size}.")
    # Every name is checked ahead of the first download.
    check_device(device)
    opened = open_model(model)
    own = opened.config if isinstance(opened, ModelFolder) else None
    named = open_model(neural) if isinstance(neural, str | PathLike) else None
    given = {"aggregator": aggregator, "matcher": matcher, "parser": parser, "neural": neural}
    if aggregator is None:  # NSnet fits only the module that it was trained over
        aggregator = own.aggregator if own and not named else "neural"
    checked = own and own.neural.kind == "cross-encoder" and aggregator == "nsnet"
    is_shipped = bool(checked) and neural is None and opened.path.resolve().parent == MODELS.resolve()
    if isinstance(aggregator, str):
        aggregator = choose("aggregator", aggregator, AGGREGATORS)(opened)
    decomposer = Decomposer(parser)
    if matcher is None:
        matcher = own.matcher if own else DEFAULT_MATCHER
    if isinstance(matcher, str):
        matcher = make_matcher(matcher)
    knowledge = open_knowledge(kb)
    if neural is None or isinstance(neural, str | PathLike):
        make = partial((named or opened).neural_module, batch_size=batch_size, device=device)
        neural = LateModule(make) if is_shipped else make()  # any other is checked at once
    else:
        neural = OwnModule(neural)
    verbatim = own is None  # another's model gives its own probabilities, for every pair
    modules = Modules(decomposer, neural, matcher, knowledge, verbatim)
    judge: Judge = partial(one_pass, modules, aggregator)
    if checked:
        judge = with_rules(partial(reread, judge), decomposer, knowledge)
    scorer: Callable[[], Scorer] = no_scorer
    passage_models = bridges = None
    if isinstance(opened, ModelFolder) and opened.has_scorer:
        folder = ModelFolder(opened.path.absolute(), opened.config)  # it is read later, from any folder
        scorer = once(partial(folder.scorer, batch_size=batch_size, device=device))
        passage_models = folder.passage_models(batch_size=batch_size, device=device)
        # The scorer is loaded only once there is a chain to read. One that is borrowed would cost a small
        # model its speed, so that model reads its bridges itself.
        if checked and opened.config.scorer:
            bridges = partial(bridged, read=lambda texts: scorer().read(texts))
        elif checked:
            bridges = partial(bridged, read=partial(read_whole, neural), least=OWN_BRIDGE_SURE)
    has_verifier = bool(own and own.verifier)  # a model that borrows one is small, and keeps its speed
    quick = QuickPath(modules, judge, bridges, bool(checked), is_shipped, is_shipped and has_verifier)
    options = given | {"batch_size": batch_size, "device": device}
    origin = partial(provenance, model, anchored(opened), kb, knowledge, options, named and anchored(named))
    return Reasoner(quick, scorer=scorer, passage_models=passage_models, provenance=origin)
