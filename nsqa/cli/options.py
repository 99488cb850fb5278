"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="NAME|DIR",
        help="default, fast, accurate, paper-nsnet, paper-ensemble, a folder, an AllenNLP model.tar.gz, "
        "or the OWNER/MODEL of an NLI model on the hub.",
    ),
]
Knowledge = Annotated[
    str,
    typer.Option(
        "--kb",
        metavar="NAME|PATH|none",
        help="Where facts are looked up: a knowledge base, or a document, a table or a folder of them.",
    ),
]
Aggregator = Annotated[
    str | None,
    typer.Option(
        "--aggregator",
        metavar="NAME",
        help="nsnet, ensemble-or, ensemble-and or neural, in place of the model's.",
    ),
]
Matcher = Annotated[
    str | None,
    typer.Option(
        "--matcher",
        metavar="NAME",
        help="word-overlap, embedding-average or embedding-overlap; add -tuple for tuple structure.",
    ),
]
Parser = Annotated[
    str, typer.Option("--parser", metavar="NAME[:MODEL]", help="spacy, stanza, stanza:FOLDER or conllu:FILE.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
BatchSize = Annotated[int, typer.Option("--batch-size", min=1, help="Pairs in one encoder pass.")]
Device = Annotated[str, typer.Option("--device", metavar="cpu|cuda[:N]", help="Where the encoder runs.")]
Workers = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, help="Share the work among N processes.")
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Share the work among a Dask cluster's workers."),
]
OutputFile = Annotated[
    Path | None,
    typer.Option("-o", "--output-file", metavar="OUT", help="Write here, not to standard output."),
]
Encoder = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="NAME|DIR",
        help="word-average (the default), use-dan, use-transformer, minilm, glove-average, power-means, "
        "a trained encoder's folder, a sentence-transformers model, or a GloVe or word2vec file.",
    ),
]
Config = Annotated[Path, typer.Argument(metavar="CONFIG.toml", help="Names the data and the settings.")]
NewFolder = Annotated[
    Path | None,
    typer.Option("-o", "--output-file", metavar="DIR", help="The new folder; by default runs/CONFIG."),
]
DatasetFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="Pairs, claims or questions as JSON, TSV, CSV, xlsx or Parquet; - is standard input.",
    ),
]
Columns = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="FIELD=COLUMN,...",
        help="Which column holds each field, by its name or its number: 'premise=Text A,hypothesis=3'.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="Needed only if the text is not UTF-8, UTF-16 or Windows-1252."
    ),
]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Report bad rows and go on without them.")]
Labels = Annotated[
    str | None,
    typer.Option(
        "--labels",
        metavar="NAME,...",
        help="What the gold labels 0, 1, 2 mean: entailment,neutral,contradiction, or 1=supported,0=refuted.",
    ),
]
KeysFrom = Annotated[
    int | None, typer.Option("--keys-from", metavar="0|1", help="The key that stands for the first choice.")
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Accept and score --predictions as AI2's official evaluators do.")
]
IdPrefix = Annotated[str, typer.Option(help="Goes before the row's number where a row has no id.")]
