"""A file's predictions, matched to the gold rows by id as AI2's leaderboards do it."""

import logging
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import partial

from nsqa.errors import InputError
from nsqa.formats.content import StrPath, display_name
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.fields import Fields, error_at, row_id
from nsqa.formats.datasets.gold import Gold
from nsqa.formats.datasets.keyed_rows import SURPLUS, UNNAMED, keyed_rows
from nsqa.formats.predictions.prediction import Prediction, to_prediction
from nsqa.records import Label, Source

log = logging.getLogger(__name__)

_Spelling = Callable[[str], str]


def read_predictions(
    path: StrPath, gold: Gold, *, skip_extra: bool = False, spare: Collection[str] = ()
) -> list[Prediction]:
    """A prediction for each gold row, in the gold's order. A missing, extra or repeated id is an error.

    `skip_extra` only reports an extra one, since its gold row may have been skipped as bad.
    `spare` ids are passed over.
    """
    file, rows = display_name(path), list(keyed_rows(path))
    if not rows:
        raise InputError("holds no predictions.", file)
    if wide := [source for source, fields in rows if fields.get(SURPLUS)]:
        cause = "cells after the second are ignored, as on a leaderboard. A tie goes in one cell, as A;B."
        log.warning("%s", error_at(cause, wide[0]))
    # A leaderboard's file must have the ids as they are. Any other may have been made without the prefix.
    is_bare = all(SURPLUS not in fields and row_id(fields, "").isdigit() for _, fields in rows)
    prefix = gold.id_prefix * (is_bare and not gold.id_prefix.isdigit())
    ids = [(prefix + row_id(fields, ""), source) for source, fields in rows]
    kept = [at for at, (name, _) in enumerate(ids) if name not in spare]
    ids, rows = [ids[at] for at in kept], [rows[at] for at in kept]
    # Text files are read with a letter and its accent as one character, but JSON may escape the two.
    places = matched(ids, gold, file, skip_extra=skip_extra, spelling=partial(unicodedata.normalize, "NFC"))
    ordered = [rows[place] for place in places]
    predictions = [
        to_prediction(fields, gold.task, row, source)
        for row, (source, fields) in zip(gold.rows, ordered, strict=True)
    ]
    sources = [source for source, _ in ordered]
    _check_probabilities(predictions, gold, sources)
    if gold.task == Task.QUESTION:
        check_choices(predictions, gold, sources)
    else:
        _check_classes(rows[0][1], gold, file)
    return predictions


def matched(
    ids: Sequence[tuple[str, Source]],
    gold: Gold,
    file: str,
    *,
    skip_extra: bool = False,
    spelling: _Spelling = str,
) -> list[int]:
    """For each gold row, the place of its id among `ids`."""
    wanted, given = _places([(row.id, row.source) for row in gold.rows], spelling), _places(ids, spelling)
    missing = [name for name in wanted if name not in given]
    extra = [name for name in given if name not in wanted]
    if missing:
        cause = f"has no prediction for {_some(missing)} of {gold.file}. {_cure(wanted, extra)}"
        raise InputError(cause, file)
    if extra and not skip_extra:
        cause = f"has {_some(extra)} that {gold.file} lacks. Predict each id of that file, and no other."
        raise error_at(cause, ids[given[extra[0]]][1])
    for name in extra:
        log.warning("Skipped %s", error_at(f"the id {name!r:.60} has no gold row.", ids[given[name]][1]))
    return [given[name] for name in wanted]


def _places(ids: Sequence[tuple[str, Source | None]], spelling: _Spelling) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, (name, source) in enumerate(ids):
        if not name:
            raise error_at("the row has no id. Give it the id of its gold row.", source)
        if (first := places.setdefault(spelling(name), place)) != place:
            earlier = f" from line {one.line}" if (one := ids[first][1]) else ""
            raise error_at(f"the id {name!r:.60} is repeated{earlier}. Each id must stand once.", source)
    return places


def _some(ids: Sequence[str]) -> str:
    listed = ", ".join(f"{name!r:.60}" for name in ids[:3]) + ", ..." * (len(ids) > 3)
    return f"{len(ids):,} id{'s' * (len(ids) > 1)} ({listed})"


def _cure(wanted: Collection[str], extra: Sequence[str]) -> str:
    if not extra:
        return "Every id needs one."
    prefix = extra[0].rstrip("0123456789")
    if prefix and all(map(str.isdigit, wanted)) and all(name.startswith(prefix) for name in extra):
        return f"Its own ids start with {prefix!r:.60}: pass that as --id-prefix to number the gold rows so."
    return f"It has {_some(extra)} that the gold file lacks: check that the two files belong together."


def _check_probabilities(predictions: Sequence[Prediction], gold: Gold, sources: Sequence[Source]) -> None:
    lacking = [
        source
        for prediction, row, source in zip(predictions, gold.rows, sources, strict=True)
        if not row.is_open and prediction.picks[0] not in prediction.probabilities
    ]
    if lacking and any(prediction.probabilities for prediction in predictions):
        first = error_at("the prediction has no probability", lacking[0])
        log.warning("%s. Such rows (%d in all) are left out of the calibration.", first, len(lacking))


def check_choices(predictions: Sequence[Prediction], gold: Gold, sources: Sequence[Source]) -> None:
    """A leaderboard counts a label that is no choice as wrong, in silence. Here a message says so."""
    keys, strays = {row.key for row in gold.rows}, []
    for prediction, row, source in zip(predictions, gold.rows, sources, strict=True):
        for pick in prediction.picks:
            # Without the questions, a capital or a digit may be a choice that is never right.
            is_choice = pick in row.labels if row.problem else pick in keys or re.fullmatch("[A-Z0-9]", pick)
            if not (is_choice or row.is_open):
                strays.append(error_at(f"{pick!r:.60} is the label of no choice", source))
    if strays:
        log.warning(
            "%s. Such labels (%d in all) count as wrong, as on a leaderboard.", strays[0], len(strays)
        )


def _check_classes(fields: Fields, gold: Gold, file: str) -> None:
    if fields.get(UNNAMED) in ("E", "N") and any(row.key == Label.CONTRADICTION for row in gold.rows):
        log.warning(
            "%s: N counts as neutral, though the gold has contradictions too. "
            "predict's jsonl and csv tell the two apart.",
            file,
        )
