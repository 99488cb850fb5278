"""The command line: arguments in, rendering out."""

import io
import logging
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from nsqa.cli import batch, data, encoders, entailment, kb, models, questions
from nsqa.cli.decompose import decompose
from nsqa.errors import NsqaError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for command in (
    entailment.entail,
    questions.check,
    questions.ask,
    batch.predict,
    batch.evaluate,
    decompose,
    models.train,
    models.download,
):
    app.command()(command)
app.add_typer(kb.app, name="kb")
app.add_typer(encoders.app, name="encoders")
app.add_typer(data.app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"nsqa {version('nsqa')}")
        raise typer.Exit


@app.callback()
def _nsqa(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Test statements against a text or a knowledge base, and answer questions, with proofs."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding="utf-8", errors="backslashreplace"
        )  # whatever the locale, as in files
    log = logging.getLogger("nsqa")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwinds, so drafts are removed
    try:
        app(arguments, prog_name="nsqa")
    except (NsqaError, OSError) as error:
        print(f"nsqa: {error}", file=sys.stderr)
        sys.exit(2)
