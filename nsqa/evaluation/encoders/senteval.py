"""SentEval's files (Conneau and Kiela, 2018): eleven transfer tasks, and the ten probing tasks."""

from collections.abc import Callable
from pathlib import Path

from nsqa.errors import InputError
from nsqa.evaluation.encoders.tasks import BenchTask, LabelledTexts
from nsqa.formats.text import read_lines

Row = Callable[[str], LabelledTexts | None]
"""From a line to its example, or None for a header. A bad line raises ValueError or IndexError."""

PROBING_FILES = {
    "Length": "sentence_length.txt",
    "WordContent": "word_content.txt",
    "Depth": "tree_depth.txt",
    "TopConstituents": "top_constituents.txt",
    "BigramShift": "bigram_shift.txt",
    "Tense": "past_present.txt",
    "SubjNum": "subj_number.txt",
    "ObjNum": "obj_number.txt",
    "SOMO": "odd_man_out.txt",
    "CoordinationInversion": "coordination_inversion.txt",
}


def _among(label: str, *known: str) -> str:
    return known[known.index(label.strip().upper())]


def _grade(text: str) -> float:
    if not 0 <= (grade := float(text)) <= 5:
        raise ValueError(text)
    return grade


def _trec(line: str) -> LabelledTexts:
    label, text = line.split(maxsplit=1)
    return LabelledTexts(
        (text,), _among(label.partition(":")[0], "ABBR", "DESC", "ENTY", "HUM", "LOC", "NUM")
    )


def _sst_2(line: str) -> LabelledTexts:
    text, label = line.rsplit(maxsplit=1)
    return LabelledTexts((text,), _among(label, *"01"))


def _sst_5(line: str) -> LabelledTexts:
    label, text = line.split(maxsplit=1)
    return LabelledTexts((text,), _among(label, *"01234"))


def _mrpc(line: str) -> LabelledTexts | None:
    label, _, _, first, second = line.split("\t")
    return None if label.lower() == "quality" else LabelledTexts((first, second), _among(label, *"01"))


def _sick(line: str, *, graded: bool) -> LabelledTexts | None:
    number, first, second, grade, label = line.split("\t")[:5]
    if number.lower() == "pair_id":
        return None
    return LabelledTexts(
        (first, second), _grade(grade) if graded else _among(label, "ENTAILMENT", "NEUTRAL", "CONTRADICTION")
    )


def _sts(line: str) -> LabelledTexts:
    grade, first, second = line.split("\t")[4:7]
    return LabelledTexts((first, second), _grade(grade))


_SICK = ("SICK/SICK_train.txt", "SICK/SICK_trial.txt", "SICK/SICK_test_annotated.txt")
_SPLITS = ("train", "dev", "test")
_BY_CLASS = {
    "MR": ("MR/rt-polarity.neg", "MR/rt-polarity.pos"),
    "CR": ("CR/custrev.neg", "CR/custrev.pos"),
    "SUBJ": ("SUBJ/subj.objective", "SUBJ/subj.subjective"),
    "MPQA": ("MPQA/mpqa.neg", "MPQA/mpqa.pos"),
}
_BY_SPLIT: dict[str, tuple[Row, tuple[str, ...]]] = {
    "TREC": (_trec, ("TREC/train_5500.label", "", "TREC/TREC_10.label")),
    "SST-2": (_sst_2, tuple(f"SST/binary/sentiment-{split}" for split in _SPLITS)),
    "SST-5": (_sst_5, tuple(f"SST/fine/sentiment-{split}" for split in _SPLITS)),
    "MRPC": (_mrpc, ("MRPC/msr_paraphrase_train.txt", "", "MRPC/msr_paraphrase_test.txt")),
    "SICK-E": (lambda line: _sick(line, graded=False), _SICK),
    "SICK-R": (lambda line: _sick(line, graded=True), _SICK),
    "STS-B": (_sts, tuple(f"STS/STSBenchmark/sts-{split}.csv" for split in _SPLITS)),
}
TRANSFER_TASKS = (*_BY_CLASS, *_BY_SPLIT)


def find(data: Path, name: str) -> Path | None:
    """`data` is SentEval's checkout, its data folder, the tasks' folder, or a folder with senteval/ in it."""
    roots = (data, data / "senteval", data / "data", data.parent if data.name == "downstream" else data)
    paths = (root / inner / name for root in roots for inner in ("", "downstream", "probing"))
    return next((path for path in paths if path.is_file()), None)


def located(data: Path, name: str) -> Path:
    if path := find(data, name):
        return path
    raise InputError(f"holds no {name}. Give the folder of SentEval's data with --data.", data)


def read_transfer_task(data: Path, name: str) -> BenchTask:
    if name in _BY_CLASS:
        rows = [
            example._replace(label=file)
            for file in _BY_CLASS[name]
            for example in _examples(located(data, file), lambda line: LabelledTexts((line,), ""))
        ]
        return BenchTask.of(name, rows)
    row, files = _BY_SPLIT[name]
    return BenchTask.of(name, *(_examples(located(data, file), row) if file else [] for file in files))


def read_probing_task(file: Path, name: str) -> BenchTask:
    """A line is tr, va or te, the label, and last the sentence."""

    def row(line: str) -> LabelledTexts:
        split, label, *_, text = line.split("\t")
        return LabelledTexts((_among(split, "TR", "VA", "TE"), text), label)

    rows = _examples(file, row)
    splits = [
        [LabelledTexts(one.texts[1:], one.label) for one in rows if one.texts[0] == split]
        for split in ("TR", "VA", "TE")
    ]
    if not all(splits):
        raise InputError("needs lines for each of tr, va and te.", file)
    return BenchTask.of(name, *splits)


def _examples(file: Path, row: Row) -> list[LabelledTexts]:
    examples = []
    for number, line in read_lines(file):
        try:
            if line.strip() and (example := row(line.strip())):
                examples.append(example)
        except (ValueError, IndexError):
            cause = f"{line[:60]!r} is not in SentEval's layout for this file."
            raise InputError(cause, file, number) from None
    if not examples:
        raise InputError("holds no examples.", file)
    return examples
