"""`evaluate`."""

import nsqa
from nsqa.cli import options
from nsqa.cli.output import console, print_json
from nsqa.formats.tasks import read_labelled


def evaluate(
    file: options.DatasetFile,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Measure accuracy on a file of labelled pairs, claims or questions."""
    task, labelled = read_labelled(file)
    from nsqa.cli.evaluations import render_evaluation
    from nsqa.evaluation.accuracy import EVALUATORS

    reasoner = nsqa.load(
        model, kb, aggregator=aggregator, matcher=matcher, parser=parser, batch_size=batch_size, device=device
    )
    result = EVALUATORS[task](reasoner, labelled)
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render_evaluation(result))
