"""The published layouts by name."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.errors import InputError, choose
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields
from nsqa.formats.datasets.published import claims, files, questions
from nsqa.formats.datasets.published.rows import PublishedRow
from nsqa.formats.names import shown
from nsqa.formats.text import open_text


@dataclass(frozen=True)
class ItemLayout:
    """A layout that its items show, so that `predict` and `evaluate` read it without being told."""

    fits: Callable[[Fields], bool]
    row: Callable[[Fields, files.Beside], PublishedRow]
    flat: Callable[[Fields], Iterable[Fields]] = lambda one: [one]
    """An item for each example that is nested in one."""

    def __call__(self, path: Path) -> Iterator[PublishedRow]:
        with open_text(path) as text:
            is_whole = files.is_whole_squad(text)
        beside = files.Beside(path)
        for item in [files.whole(path)] if is_whole else files.objects(path):
            for row in (self.row(one, beside) for one in self.flat(item)):
                if not row.labelled:
                    raise InputError("it has no known label or answer")
                yield row if row.id else replace(row, id=xxh3_64_hexdigest(_texts(row).encode()))


def _texts(row: PublishedRow) -> str:
    return row.text + "".join(one.text for one in row.context)


LAYOUTS: dict[str, Callable[[Path], Iterator[PublishedRow]]] = {
    "squad": ItemLayout(questions.is_squad, questions.squad, questions.squad_items),
    "boolq": ItemLayout(questions.is_boolq, questions.boolq),
    "hotpotqa": ItemLayout(questions.is_hotpotqa, questions.hotpotqa),
    "scifact": ItemLayout(claims.is_scifact, claims.scifact),
    "fever": ItemLayout(claims.is_fever, claims.fever),
    "ragtruth": ItemLayout(claims.is_ragtruth, claims.ragtruth, claims.ragtruth_items),
    "nq-qed": questions.natural_questions,
    "clapnq": questions.clapnq,
    "multispanqa": questions.multispanqa,
    "sqa": questions.sqa,
    "wikitablequestions": questions.wikitablequestions,
    "fool-me-twice": claims.fool_me_twice,
    "wice": claims.wice,
    "contract-nli": claims.contract_nli,
    "proofwriter": claims.proofwriter,
    "folio": claims.folio,
}


MISFITS = (LookupError, TypeError, ValueError, AttributeError)
"""What a reader, which indexes items freely, raises on one of another shape."""


def misfit(error: Exception, layout: str) -> str:
    """What to say of the row. An error that names a file is that whole file's, and is raised again."""
    if isinstance(error, InputError) and error.file:
        raise error
    cause = f"it has no {error}" if isinstance(error, KeyError) else shown(str(error)).rstrip(".")
    return f"is not in the layout of {layout}: {cause}."


def read_published(path: StrPath, layout: str) -> list[PublishedRow]:
    read, rows = choose("layout", layout, LAYOUTS), list[PublishedRow]()
    try:
        rows.extend(read(Path(path)))  # on a fault, it keeps the rows before it
    except MISFITS as error:
        raise InputError(f"row {len(rows) + 1} {misfit(error, layout)}", path) from None
    if not rows:
        raise InputError("has no rows. Check that the download finished.", path)
    return rows
