"""The command line: arguments in, rendering out."""

from importlib.metadata import version
from typing import Annotated

import typer

from nsqa.cli.commands import data, encoders, kb, models
from nsqa.cli.commands.decompose import decompose
from nsqa.cli.commands.evaluate import compare, evaluate
from nsqa.cli.commands.predict import predict
from nsqa.cli.commands.serve import serve
from nsqa.cli.commands.single import ask, check, entail
from nsqa.cli.commands.verify import verify
from nsqa.cli.process import own_process

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
_COMMANDS = (entail, check, ask, predict, serve, verify, evaluate, compare, decompose)
for command in (*_COMMANDS, models.train, models.download):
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
    """Without `arguments`, it takes the process for its own, and reads them from the command line."""
    with own_process(whole=arguments is None):
        app(arguments, prog_name="nsqa")
