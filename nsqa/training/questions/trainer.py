"""Train the selector and the scorer, and put them into a copy of a model's folder."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from safetensors.numpy import save

from nsqa.kb.index.finder import FactFinder
from nsqa.models.folder import ModelFolder
from nsqa.models.neural import Floats
from nsqa.models.scorer import SCORER_FILE
from nsqa.models.selector import SELECTOR_FILE
from nsqa.reasoning.answers.choices import rank
from nsqa.reasoning.loading import open_knowledge
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress
from nsqa.training.cards import card_up_to, write_card
from nsqa.training.checkpoints import copy_model, save_halved
from nsqa.training.entailment.tuning import Tuner
from nsqa.training.questions.config import QuestionConfig, QuestionLesson
from nsqa.training.questions.exercises import (
    Exercise,
    Keyed,
    gathered,
    labelling,
    ranking,
    read_keyed,
    real_claims,
    tune_scorer,
)
from nsqa.training.questions.invented import invented_exercises
from nsqa.training.questions.selector import featurise, fit_shares, train_selector

_SELECTOR_QUESTIONS, _CHECKED_QUESTIONS = 3500, 300


def train_scorer(settings: QuestionConfig, config: Path, folder: Path) -> None:
    lessons = [read_keyed(lesson.train) for lesson in settings.lessons]
    dev = {file: read_keyed([file]) for file in settings.dev}
    checked = _sample([one for own in dev.values() for one in own], _CHECKED_QUESTIONS, settings.seed)
    knowledge = open_knowledge(settings.knowledge)
    finder = knowledge.finder() if knowledge else None
    origin = ModelFolder.open(settings.model)

    if settings.scorer:
        adapter, start = settings.scorer, None
        train = _sample([one for own in lessons for one in own], _SELECTOR_QUESTIONS, settings.seed)
        features = [featurise(finder, questions) if finder else [] for questions in (train, checked)]
        selector = train_selector(features[0], features[1], settings.selector, settings.seed)
    else:
        adapter, start, selector = origin.scorer_parts()
    tuner = Tuner(adapter, settings.seed, settings.precision, start)
    for number, (lesson, questions) in enumerate(zip(settings.lessons, lessons, strict=True), 1):
        source, rng = finder if lesson.facts else None, random.Random(f"{settings.seed}/{number}")
        exercises = _exercises(lesson, questions, gathered(questions, source, selector), selector, tuner, rng)
        tests = list(map(ranking, checked, gathered(checked, source, selector)))
        tune_scorer(tuner, f"Scorer, lesson {number} of {len(lessons)}", lesson.stage, exercises, tests)

    model = copy_model(origin, folder, {"scorer": adapter, "scorer_of": None})
    save_halved(tuner.network.stored_weights(), folder / SCORER_FILE)
    (folder / SELECTOR_FILE).write_bytes(save(selector))
    text = [
        card_up_to(origin, "scorer"),
        f"`{adapter.backbone.name}` with a LoRA adapter, and a selector of facts.",
        "Invented worlds are model-written. Claims made from stored facts are labelled by rule or model.",
        "Dev set the shares of the two in a choice's score:",
    ]
    write_card(folder, config, text, "questions | accuracy (int8)", _fit_to_dev(model, finder, dev))


def _fit_to_dev(
    model: ModelFolder, finder: FactFinder | None, dev: Mapping[Path, Sequence[Keyed]]
) -> list[tuple[str, int, float]]:
    """Store the shares of scorer and selector that fit dev in int8; return the card's rows."""
    scorer = model.scorer(batch_size=32, device="cpu")
    signals: dict[Path, list[Floats]] = {}
    for file, questions in dev.items():
        batches = chunks(((one.stem, one.choices) for one in questions), 128)
        ranked = (one.signals for batch in batches for one in rank(batch, finder, scorer))
        signals[file] = list(progress(f"Scoring {file.name}", ranked, total=len(questions), unit="question"))
    shares = fit_shares([one for own in signals.values() for one in own])
    (model.path / SELECTOR_FILE).write_bytes(save({**scorer.selector, "shares": shares}))
    return [
        (file.name, len(own), fmean(one[0] @ shares > (one[1:] @ shares).max() for one in own))
        for file, own in signals.items()
    ]


def _exercises(
    lesson: QuestionLesson,
    questions: Sequence[Keyed],
    read: Sequence[Sequence[ChoiceFacts]],
    selector: Mapping[str, Floats],
    tuner: Tuner,
    rng: random.Random,
) -> list[Exercise]:
    real = [ranking(one, own, lesson.rivals, rng) for one, own in zip(questions, read, strict=True)]
    invented, claims = invented_exercises(lesson.worlds, selector, lesson.rivals, rng)
    claims += real_claims([one.steps for own in read for one in own], lesson.claims, tuner, rng)
    return [*real, *invented, *labelling(claims)]


def _sample(questions: Sequence[Keyed], count: int, seed: int) -> list[Keyed]:
    return random.Random(seed).sample(questions, min(count, len(questions)))
