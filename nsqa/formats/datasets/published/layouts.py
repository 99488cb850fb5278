"""The published layouts by name."""

from pathlib import Path

from nsqa.errors import InputError, choose
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.published import claims, questions
from nsqa.formats.datasets.published.rows import PublishedRow

LAYOUTS = {
    "squad": questions.squad,
    "nq-qed": questions.natural_questions,
    "clapnq": questions.clapnq,
    "boolq": questions.boolq,
    "multispanqa": questions.multispanqa,
    "hotpotqa": questions.hotpotqa,
    "sqa": questions.sqa,
    "wikitablequestions": questions.wikitablequestions,
    "arc": questions.arc,
    "fool-me-twice": claims.fool_me_twice,
    "scifact": claims.scifact,
    "vitaminc": claims.vitaminc,
    "ragtruth": claims.ragtruth,
    "wice": claims.wice,
    "contract-nli": claims.contract_nli,
    "proofwriter": claims.proofwriter,
    "folio": claims.folio,
    "scitail": claims.scitail,
}


def read_published(path: StrPath, layout: str) -> list[PublishedRow]:
    read, rows = choose("layout", layout, LAYOUTS), list[PublishedRow]()
    try:
        rows.extend(read(Path(path)))  # on a fault, it keeps the rows before it
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        if isinstance(error, InputError) and error.file:
            raise
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise InputError(f"row {len(rows) + 1} is not in the layout of {layout}: {cause}.", path) from None
    if not rows:
        raise InputError("has no rows. Check that the download finished.", path)
    return rows
