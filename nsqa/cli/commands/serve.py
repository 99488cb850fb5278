"""`serve`."""

import logging
from typing import Annotated

import typer

import nsqa
from nsqa.cli import options

log = logging.getLogger(__name__)


def serve(
    kb: options.Knowledge = "starter",
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 takes any free one.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(
            "--token", metavar="TEXT", envvar="NSQA_TOKEN", help="The secret that clients must send."
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A name by which clients reach it. Repeatable."),
    ] = None,
    queue: Annotated[int, typer.Option("--queue", min=1, help="How many requests it holds at once.")] = 64,
    model: options.Model = "default",
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Keep the models warm, and answer over HTTP and on a page in the browser."""
    from nsqa.server.listening import Listener  # without the extra, this fails before anything is loaded

    listener = Listener(host, port, token, names or ())

    from nsqa.reasoning.loading import check_names, has_scorer
    from nsqa.server.app import make_app
    from nsqa.server.latest_base import LatestBase
    from nsqa.server.warming import warm_batcher

    check_names(aggregator, matcher, parser)
    can_search = has_scorer(model)
    log.info("Loading the models and the knowledge base.")
    base = None if kb == "none" else LatestBase.open(kb)
    reasoner = nsqa.load(
        model,
        base,
        aggregator=aggregator,
        matcher=matcher,
        parser=parser,
        batch_size=batch_size,
        device=device,
    )
    with warm_batcher(reasoner, queue, has_scorer=can_search) as batcher:
        listener.serve(make_app(batcher, base, listener.access))
