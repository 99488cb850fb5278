"""Train a cross-encoder model into its folder: the expert, the first model and NSnet in turn."""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import save

from nsqa.assets.shipped import model_names
from nsqa.errors import InputError
from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.thinning import feed_forward_layers
from nsqa.models.folder import EXPERT_FILE, NEURAL_FILE, NSNET_FILE, ModelConfig, ModelFolder
from nsqa.models.nsnet import NSnet
from nsqa.models.scorer import SCORER_FILE
from nsqa.models.selector import SELECTOR_FILE
from nsqa.reasoning.loading import open_knowledge
from nsqa.reasoning.modules import Modules
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress
from nsqa.training.cards import TITLE, write_card
from nsqa.training.checkpoints import save_halved
from nsqa.training.config import Lesson, Thinning, TrainingConfig
from nsqa.training.entailment.curriculum import Curriculum
from nsqa.training.entailment.edits import examples_by_rule
from nsqa.training.entailment.examples import Example, hold_out, read_files
from nsqa.training.entailment.nsnet import LabelledSignals, train_nsnet
from nsqa.training.entailment.teacher import Teacher
from nsqa.training.entailment.thinning import thin
from nsqa.training.entailment.tuning import Tuner, scored


def train_cross_encoder(settings: TrainingConfig, config: Path, folder: Path) -> None:
    kept, held = hold_out(read_files(settings.data.train), settings.data.held_out)
    if not kept:
        raise InputError("the training files have too few different hypotheses to hold some out.", config)
    replay = read_files(settings.data.replay)
    dev = [list(map(Example.whole, read_files([file]))) for file in settings.data.dev]
    origin = ModelFolder.open(settings.start) if settings.start else None
    teacher = Teacher(settings.teacher) if settings.teacher else None
    scorer = origin.config.scorer if origin else None
    model = ModelConfig(
        neural=settings.neural,
        aggregator="nsnet",
        matcher=settings.matcher,
        scorer=scorer,
        scorer_of=None if scorer else _lender(settings.start) or _lender(settings.teacher),
    )
    decomposer, matcher = Decomposer(), make_matcher(model.matcher)
    knowledge = open_knowledge(settings.knowledge)
    ModelFolder(folder, model).save_config()
    if origin and scorer:  # so that the new model still answers questions
        origin.scorer_parts()  # names a damaged file now, not at the first question
        for name in (SCORER_FILE, SELECTOR_FILE):
            shutil.copyfile(origin.file(name), folder / name)
    start = origin.file(NEURAL_FILE) if origin else None

    def tune(
        name: str, adapter: Adapter, lessons: Sequence[Lesson], thinning: Thinning | None, file: str
    ) -> tuple[Curriculum, Tuner]:
        curriculum = Curriculum(kept, replay, settings.seed, decomposer, teacher)
        tuner = Tuner(adapter, settings.seed, settings.precision, start)
        if thinning:
            feed_forward_layers(tuner.network)  # refuses another architecture now, not after the lessons
        for number, lesson in enumerate(lessons, 1):
            examples = curriculum.examples(lesson, tuner)
            title = f"{name}, lesson {number} of {len(lessons)}"
            tuner.tune(title, lesson.stage, examples, dev)
        if thinning:
            checked = [example.pair for file in dev for example in file]
            thin(f"{name}, thinning", tuner, thinning, curriculum.pairs(thinning), checked)
        save_halved(tuner.network.stored_weights(), folder / file)
        return curriculum, tuner

    if settings.neural.expert:
        tune("Expert", settings.neural.expert, settings.expert_lessons, None, EXPERT_FILE)
    curriculum, tuner = tune("First model", settings.neural, settings.lessons, settings.thinning, NEURAL_FILE)

    # NSnet learns from unfamiliar pairs, and from the int8 models, which is what it will be given in use.
    last, rng = settings.lessons[-1], random.Random(settings.seed)
    unseen = [
        *map(Example.whole, held),
        *curriculum.replayed(last, len(held), tuner),
        *examples_by_rule([held], last, len(held), rng, decomposer),
    ]
    neural = ModelFolder(folder, model).neural_module(batch_size=32, device="cpu")
    modules = Modules(decomposer, neural, matcher, knowledge)
    dev_signals = [_examine(modules, examples) for examples in dev]
    all_dev = [example for signals in dev_signals for example in signals]
    layers = train_nsnet(_examine(modules, unseen), all_dev, settings.nsnet, seed=settings.seed)
    (folder / NSNET_FILE).write_bytes(save(layers))

    rows = []
    for number, (file, own, signals) in enumerate(zip(settings.data.dev, dev, dev_signals, strict=True), 1):
        decisions = NSnet(layers).decide([one for one, _ in signals])
        score = scored(own, (decision.probabilities for decision in decisions))
        rows.append((f"{number}. {file.name}", score.count, score.accuracy))
    write_card(folder, config, _description(settings, len(kept), len(held)), "pairs | accuracy (int8)", rows)


def _description(settings: TrainingConfig, kept: int, held: int) -> list[str]:
    expert = settings.neural.expert
    return [
        f"{TITLE}\n",
        f"NSnet over `{settings.neural.backbone.name}` with a LoRA adapter and a sub-fact head.",
        *([f"`{expert.backbone.name}`, with an adapter too, settles its doubts."] if expert else []),
        *([f"Training started from the adapter and head of `{settings.start}`."] if settings.start else []),
        *([f"It was distilled from `{settings.teacher}`."] if settings.teacher else []),
        *(["Thinning dropped some of its feed-forward neurons."] if settings.thinning else []),
        f"The adapters learnt from {kept:,} labelled pairs and NSnet from {held:,} others, each with pairs",
        "generated by rule. Targets for sub-facts, and for replayed and varied pairs, are model-labelled.",
        "Dev chose among each stage's checks, and set the temperature. Before the symbolic checks it scores:",
    ]


def _lender(model: str | None) -> str | None:
    """The shipped model whose scorer `model` uses, if any."""
    if model is None:
        return None
    config = ModelFolder.open(model).config
    return model if config.scorer and model in model_names() else config.scorer_of


def _examine(modules: Modules, examples: Sequence[Example]) -> LabelledSignals:
    texts = ((example.pair.premise, example.pair.hypothesis) for example in examples)
    findings = (found for chunk in chunks(texts, 512) for found in modules.examine(chunk))
    shown = progress("Scoring pairs for NSnet", findings, total=len(examples), unit="pair")
    return [(found.signals, example.target) for found, example in zip(shown, examples, strict=True)]
