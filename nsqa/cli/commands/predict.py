"""`predict`."""

import io
import logging
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from nsqa.cli import options
from nsqa.errors import InputError, choose
from nsqa.formats.bad_rows import BadRows
from nsqa.formats.content import format_suffix
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import RecordFile, open_records
from nsqa.formats.output import check_not_input, is_whole_file, open_output
from nsqa.formats.predictions.journal import open_journal
from nsqa.formats.predictions.writers import WRITERS, Predictions, write_jsonl
from nsqa.formats.read_options import ReadOptions
from nsqa.runtime.progress import progress

if TYPE_CHECKING:
    from nsqa.reasoning.batch_runner import BatchRunner

log = logging.getLogger(__name__)


def predict(
    file: options.DatasetFile,
    output: options.OutputFile = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="jsonl|csv|leaderboard", help="By default csv if OUT ends so, else jsonl."
        ),
    ] = None,
    id_prefix: options.IdPrefix = "",
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    label_probs: Annotated[
        bool, typer.Option("--label-probs", help="Add AllenNLP's label_probs to each JSON line.")
    ] = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a run to OUT that stopped.")] = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
) -> None:
    """Judge each pair or claim of a file, or answer each question, in the file's order."""
    output_format = _format(output, output_format, as_json)
    write = choose("format", output_format, WRITERS)
    if label_probs and write is not write_jsonl:
        raise InputError("--label-probs is for JSON lines. Leave it out, or add --format jsonl.")
    check_not_input(output, file)
    kept = output if output and is_whole_file(output) else None
    if resume and not kept:
        raise InputError("--resume needs the file that the stopped run was writing. Add -o OUT.")
    with ExitStack() as stack:
        reading, for_leaderboard = ReadOptions(columns, encoding, skip_bad), output_format == "leaderboard"
        records = stack.enter_context(  # a bad row stops the run here, before anything is loaded
            open_records(file, reading, id_prefix=id_prefix, leaderboard=for_leaderboard)
        )
        from nsqa.reasoning.batch_runner import Setup, open_predictor
        from nsqa.reasoning.loading import label_order
        from nsqa.runtime.devices import check_device
        from nsqa.runtime.pools import check_spread

        check_spread(workers, scheduler)
        if scheduler is None:
            check_device(device)

        if label_probs:
            if records.task == Task.QUESTION:
                raise InputError("--label-probs is not for questions. Leave it out.")
            write = partial(write_jsonl, label_order=label_order(model))
        setup = Setup(model, kb, aggregator, matcher, parser, batch_size, device)
        predictor = open_predictor(**asdict(setup), workers=workers, scheduler=scheduler)
        texts = partial(_texts, records, predictor, write, BadRows(skip=skip_bad))
        if kept:
            run = f"{records.digest} {setup.fingerprint()} {output_format} {label_probs} {id_prefix!a:.200}"
            journal = stack.enter_context(open_journal(kept, run, resume=resume))
            for rows, text in stack.enter_context(closing(texts(journal.rows))):
                journal.add(rows, text)
            finished = journal.texts()
        else:
            finished = (text for _, text in stack.enter_context(closing(texts(0))))
        with open_output(output) as stream:
            for number, text in enumerate(filter(None, finished)):
                stream.write(text.partition("\n")[2] if number and output_format == "csv" else text)
                stream.flush()


def _format(output: Path | None, named: str | None, as_json: bool) -> str:
    if as_json and named not in (None, "jsonl"):
        raise InputError(f"--json and --format {named} ask for different things. Leave one out.")
    suffix = format_suffix(output) if output else ""
    if suffix in (".xlsx", ".parquet"):
        raise InputError(f"{suffix} files are read, but not written. Name a .csv or .jsonl file.", output)
    if suffix == ".tsv" and not (named or as_json):
        log.warning("%s will hold JSON lines. For a table, name a .csv file.", output)
    return named or ("csv" if suffix == ".csv" and not as_json else "jsonl")


def _texts(
    records: RecordFile,
    predictor: "AbstractContextManager[BatchRunner]",
    write: Callable[[Predictions, TextIO], None],
    bad: BadRows,
    done: int,
) -> Generator[tuple[int, str], None, None]:
    """For each chunk after the first `done` rows, how many rows it has, and their text with any header."""
    with (
        predictor as opened,
        progress("Predicting", total=records.count, unit=records.task, initial=done) as bar,
    ):
        for chunk, results in opened.solved(islice(records, done, None)):
            predictions = []
            for record, result in zip(chunk, results, strict=True):
                if isinstance(result, InputError):
                    bad.add(result)
                else:
                    predictions.append((record, result))
            write(predictions, text := io.StringIO())
            yield len(chunk), text.getvalue()
            bar.update(len(chunk))
    if bad.count:
        log.warning("Skipped %s more, too long for the model.", f"{bad.count:,}")
