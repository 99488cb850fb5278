"""`nsqa train`: the teacher, the student and NSnet in turn, into a model folder."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from safetensors.numpy import save

from nsqa.clauses import Decomposer
from nsqa.errors import InputError
from nsqa.evaluation.accuracy import Evaluation, score_labels
from nsqa.formats.text import read_text
from nsqa.kb.matchers import make_matcher
from nsqa.models.aggregator import likeliest
from nsqa.models.config import ModelConfig
from nsqa.models.folder import CARD_FILE, CONFIG_FILE, NEURAL_FILE, NSNET_FILE, ModelFolder
from nsqa.models.nsnet import NSnet
from nsqa.progress import progress
from nsqa.reasoning.loading import open_knowledge
from nsqa.reasoning.modules import Modules
from nsqa.runtime.batching import chunks
from nsqa.training.card import model_card
from nsqa.training.config import Generated, TrainingConfig
from nsqa.training.conjuncts import joined_pairs, partial_examples
from nsqa.training.distillation import sub_fact_examples
from nsqa.training.examples import Example, LabelledPair, hold_out, read_files
from nsqa.training.nsnet import LabelledSignals, train_nsnet
from nsqa.training.opposites import opposite_pairs
from nsqa.training.roles import swapped_pairs
from nsqa.training.tuning import Tuner


def train_cross_encoder(settings: TrainingConfig, config: Path, folder: Path) -> None:
    kept, held = hold_out(read_files(settings.data.train), settings.data.held_out)
    if not kept:
        raise InputError("the training files have too few different hypotheses to hold some out.", config)
    dev = [read_files([file]) for file in settings.data.dev]
    model = ModelConfig(neural=settings.neural, aggregator="nsnet", matcher=settings.matcher)
    decomposer, matcher, knowledge = (
        Decomposer(),
        make_matcher(model.matcher),
        open_knowledge(settings.knowledge),
    )

    (folder / CONFIG_FILE).write_text(model.model_dump_json(indent=2) + "\n", "utf-8")
    tuner = _tune(settings, kept, [pair for pairs in dev for pair in pairs], decomposer)
    weights = tuner.network.trained_weights()
    halved = {name: weight.detach().to("cpu", torch.float16).numpy() for name, weight in weights.items()}
    (folder / NEURAL_FILE).write_bytes(save(halved))

    # NSnet learns from the int8 model, which is what it will be given in use.
    neural = ModelFolder(folder, model).neural_module(batch_size=32, device="cpu")
    modules = Modules(decomposer, neural, matcher, knowledge)
    generated, partial = _generate(settings.generated, held, random.Random(settings.seed), decomposer)
    held_signals = _examine(modules, [*held, *generated, *(example.labelled_pair for example in partial)])
    dev_signals = [_examine(modules, pairs) for pairs in dev]
    all_dev = [example for signals in dev_signals for example in signals]
    layers = train_nsnet(held_signals, all_dev, settings.nsnet, seed=settings.seed)
    (folder / NSNET_FILE).write_bytes(save(layers))

    scores = _score(NSnet(layers), dict(zip(settings.data.dev, dev_signals, strict=True)))
    card = model_card(Path(config).name, read_text(config), settings, len(kept), len(held), scores)
    (folder / CARD_FILE).write_text(card, "utf-8")


def _tune(
    settings: TrainingConfig, pairs: list[LabelledPair], dev: list[LabelledPair], decomposer: Decomposer
) -> Tuner:
    rng = random.Random(settings.seed)
    dev_examples = [Example.whole(pair) for pair in dev]
    tuner = Tuner(settings)

    opposites = opposite_pairs(pairs, round(settings.generated.opposites * len(pairs)), rng)
    tuner.tune("Teacher", settings.teacher, [Example.whole(pair) for pair in pairs + opposites], dev_examples)

    generated, partial = _generate(settings.generated, pairs, rng, decomposer)
    examples = sub_fact_examples(pairs + generated, tuner, decomposer) + partial
    tuner.tune("Student", settings.student, examples, dev_examples)
    return tuner


def _generate(
    shares: Generated, pairs: Sequence[LabelledPair], rng: random.Random, decomposer: Decomposer
) -> tuple[list[LabelledPair], list[Example]]:
    """Pairs whose sub-facts the teacher must label, and examples whose sub-fact labels are known."""
    count = len(pairs)
    generated = [
        *opposite_pairs(pairs, round(shares.opposites * count), rng),
        *swapped_pairs(pairs, round(shares.swapped * count), rng, decomposer),
        *joined_pairs(pairs, round(shares.joined * count), rng),
    ]
    return generated, partial_examples(pairs, round(shares.partial * count), rng, decomposer)


def _examine(modules: Modules, pairs: Sequence[LabelledPair]) -> LabelledSignals:
    texts = ((pair.premise, pair.hypothesis) for pair in pairs)
    findings = (found for chunk in chunks(texts, 512) for found in modules.examine(chunk))
    shown = progress("Scoring pairs for NSnet", findings, total=len(pairs), unit="pair")
    return [(found.signals, pair.label) for found, pair in zip(shown, pairs, strict=True)]


def _score(nsnet: NSnet, dev: Mapping[Path, LabelledSignals]) -> dict[Path, Evaluation]:
    scores = {}
    for file, examples in dev.items():
        decisions = nsnet.decide([signals for signals, _ in examples])
        predicted = (likeliest(decision.probabilities) for decision in decisions)
        scores[file] = score_labels([label for _, label in examples], predicted)
    return scores
