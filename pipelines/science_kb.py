"""Build the benchmark knowledge base from the public sources under $NSQA_DATA/knowledge.

Usage: python -m pipelines.science_kb DIR
"""

import argparse
import logging
import os
import sys
import tomllib
from pathlib import Path

from nsqa.errors import InputError, NsqaError
from nsqa.kb import KnowledgeBase
from nsqa.kb.sources import KnowledgeSource
from pipelines import CONFIGS

SOURCE_LIST = CONFIGS / "science-kb.toml"


def science_sources(knowledge: Path) -> list[KnowledgeSource]:
    """Facts cite short names such as openstax/physics.txt.gz, so the base is the same on every machine."""
    sources = []
    for entry in tomllib.loads(SOURCE_LIST.read_text("utf-8"))["sources"]:
        paths = sorted(knowledge.glob(entry["files"]))
        if not paths:
            raise InputError(f"nothing matches {entry['files']}. Check NSQA_DATA.", knowledge)
        for path in paths:
            name = entry["name"] if path.is_dir() else f"{entry['name']}/{path.name}"
            sources.append(KnowledgeSource(path, entry["format"], name))
    return sources


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the knowledge base is written")
    folder = parser.parse_args().folder
    logging.basicConfig(format="%(message)s")
    logging.getLogger("nsqa").setLevel(logging.INFO)
    try:
        if not os.environ.get("NSQA_DATA"):
            raise InputError("set NSQA_DATA to the folder of public datasets, which holds knowledge/.")
        KnowledgeBase.build(science_sources(Path(os.environ["NSQA_DATA"], "knowledge")), folder)
    except NsqaError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
