"""nsqa kb"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

import nsqa
from nsqa.cli import options
from nsqa.render.terminal.console import console, print_json, printable

if TYPE_CHECKING:
    from nsqa.kb import KnowledgeBase

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Build, change and search knowledge bases."
)

Base = Annotated[
    str,
    typer.Option("--kb", metavar="NAME|PATH", help="starter, a fetched base, a base's folder, or documents."),
]
OwnBase = Annotated[str, typer.Option("--kb", metavar="NAME|DIR", help="The base to change.")]
Sources = Annotated[
    list[str], typer.Argument(metavar="SOURCE", help="Files and folders; - is standard input.")
]
SourceFormat = Annotated[
    str | None,
    typer.Option("--source-format", metavar="NAME", help="Where a file's ending and content do not tell."),
]
Columns = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="FIELD=COLUMN,...",
        help="Which column holds each field, by name or number: 'subject=Animal,predicate=2,object=3'.",
    ),
]


@app.command()
def build(
    context: typer.Context,
    sources: Sources,
    folder: Annotated[
        Path, typer.Option("-o", "--output-file", metavar="DIR", help="A new folder, or a base to replace.")
    ],
    source_format: SourceFormat = None,
    encoder: options.Encoder = None,
    parser: options.Parser = "spacy",
    columns: Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Build a base from notes, triples or public datasets."""
    kb = nsqa.KnowledgeBase.build(sources, folder, **_importing(context), **_given(encoder=encoder))
    _print_change(kb, str(folder), as_json)


@app.command()
def add(
    context: typer.Context,
    sources: Sources,
    kb: OwnBase,
    source_format: SourceFormat = None,
    parser: options.Parser = "spacy",
    columns: Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Add files and folders to a base, or bring it up to date with them, deletions included."""
    base = _open_to_change(kb)
    base.add(sources, **_importing(context))
    _print_change(base, kb, as_json)


@app.command()
def remove(
    kb: OwnBase,
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE", help="Files or folders that were imported.")
    ] = None,
    facts: Annotated[
        list[str] | None,
        typer.Option("--fact", metavar="TEXT", help="A fact as search shows it, or a quote. Repeatable."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Remove sources or single facts. A fact stays if another source also states it."""
    base = _open_to_change(kb)
    base.remove(sources or (), facts=facts or ())
    _print_change(base, kb, as_json)


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A recipe, such as science, or a .toml file.")],
    folder: Annotated[
        Path | None, typer.Option("-o", "--output-file", metavar="DIR", help="Build here, not in the cache.")
    ] = None,
    encoder: options.Encoder = None,
    as_json: options.Json = False,
) -> None:
    """Download a public source, show its licence, and build it for use as --kb NAME."""
    kb = nsqa.KnowledgeBase.fetch(name, folder, **_given(encoder=encoder))
    _print_change(kb, str(folder or kb.folder.name), as_json)


@app.command()
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A statement, or some keywords.")],
    kb: Base = "starter",
    matcher: options.Matcher = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many facts to show.")] = 10,
    as_json: options.Json = False,
) -> None:
    """Show the facts that best match a query, each with its score, source and line."""
    hits = nsqa.KnowledgeBase.open(kb).search(query, k, **_given(matcher=matcher))
    if as_json:
        print_json([{"score": hit.score, **hit.fact.to_dict()} for hit in hits])
    elif not hits:
        typer.echo("No fact was found.", err=True)
    else:
        for hit in hits:
            place = printable(f"{hit.fact.source.file}:{hit.fact.source.line}")
            line = Text.assemble(
                (f"{hit.score:.2f}", "bold"), f"  {printable(hit.fact.text)}  ", (place, "dim")
            )
            console().print(line, soft_wrap=True)


@app.command()
def info(
    named: Annotated[str | None, typer.Argument(metavar="[NAME|PATH]", help="The same as --kb.")] = None,
    kb: Annotated[
        str | None, typer.Option("--kb", metavar="NAME|PATH", help="The base to show; starter by default.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show a base's size, encoder, concept graph and sources."""
    if named is not None and kb is not None:
        raise typer.BadParameter("name the base once, with --kb or without.")
    found = nsqa.KnowledgeBase.open(next(name for name in (named, kb, "starter") if name is not None)).info()
    if as_json:
        print_json(found.to_dict())
        return
    relations = ", ".join(f"{count:,} {name}" for name, count in found.graph.relations.items())
    lines = [
        f"folder   {found.folder}",
        f"format   version {found.format_version}, {found.bytes / 1e6:,.1f} MB",
        f"facts    {found.facts:,}",
        f"passages {found.passages:,}",
        f"index    {found.index}, encoder {found.encoder}",
        f"graph    {found.graph.concepts:,} concepts; {relations}",
        f"sources  {len(found.sources):,}",
        *(f"{source.facts:>11,}  {source.file}" for source in found.sources),
        *(f"not read {name}: {cause}" for name, cause in found.unread.items()),
    ]
    print("\n".join(map(printable, lines)))


def _open_to_change(name: str) -> "KnowledgeBase":
    from nsqa.kb.base import open_to_change  # `--help` must not import it

    return open_to_change(name)


def _importing(context: typer.Context) -> dict[str, Any]:
    """The options that `build` and `add` pass on as they are."""
    names = "source_format", "parser", "columns", "encoding", "skip_bad", "workers", "scheduler"
    return {name: context.params[name] for name in names}


def _given(**values: str | None) -> dict[str, Any]:
    """Leaves the defaults to the library, which `--help` must not import."""
    return {name: value for name, value in values.items() if value is not None}


def _print_change(kb: "KnowledgeBase", name: str, as_json: bool) -> None:
    change = kb.last_change
    assert change is not None
    if as_json:
        print_json({"folder": str(kb.folder), **change.to_dict()})
    else:
        counts = f"{change.added:,} added, {change.merged:,} merged as duplicates, {change.removed:,} removed"
        print(f"{printable(name)} has {change.facts:,} fact{'s' * (change.facts != 1)}: {counts}.")
        if change.passages:
            print(f"It has {change.passages:,} passage{'s' * (change.passages != 1)}.")
        for name, cause in change.unread.items():
            print(printable(f"Not read: {name}: {cause}"))
        for source in change.dropped:
            print(f"Dropped {printable(source)}")
