"""Count what each importer makes of the science base's sources. Nothing is parsed or encoded.

Usage: python -m pipelines.benchmarks.knowledge.source_counts $NSQA_DATA/knowledge
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from nsqa.errors import InputError
from nsqa.kb.sources import ImportReport
from nsqa.kb.sources.discovery import find_files
from nsqa.kb.sources.interface import Skip, SourceSentence
from nsqa.records import Passage
from pipelines.science_kb import science_sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("knowledge", type=Path, help="the folder of public knowledge sources")
    totals: dict[str | None, Counter[str]] = defaultdict(Counter)
    for source in science_sources(parser.parse_args().knowledge):
        counts = totals[source.format]
        for file, importer in find_files(source, ImportReport()):
            for row in importer.read(file):
                counts["rows"] += 1
                if isinstance(row, Skip):
                    counts[f"skipped: {row.reason}"] += 1
                elif isinstance(row, InputError):
                    raise row
                elif isinstance(row, SourceSentence):
                    counts["sentences to parse"] += 1
                    counts["words to parse"] += len(row.text.split())
                elif not isinstance(row, Passage):
                    counts["facts without parsing"] += len(row)
    for name, counts in totals.items():
        print(name, *(f"{count:>12,}  {what}" for what, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
