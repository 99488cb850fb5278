"""Sets of claims, each with the text that it is judged by."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.formats.datasets.choices import literal
from nsqa.formats.datasets.fields import Fields, row_id
from nsqa.formats.datasets.labels import CLAIM_LABELS, to_label
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.formats.names import field_name, has
from nsqa.records import Label

_NEUTRAL = ("NotMentioned", "Uncertain", "partially_supported", "not_supported")
_FEVER_LABELS = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-COLON-": ":"}


def _claim(
    name: object,
    text: str,
    label: str | None,
    document: object,
    context: Iterable[TitledText],
    *,
    two_class: bool = False,
) -> PublishedRow:
    gold = None if label is None else Label.NEUTRAL if label in _NEUTRAL else to_label(label, None)
    return PublishedRow(
        str(name),
        RowKind.CLAIM,
        text,
        str(document),
        tuple(context),
        (),
        gold,
        two_class,
        labelled=bool(gold),
    )


def fool_me_twice(path: Path) -> Iterator[PublishedRow]:
    """The gold and the retrieved sentences are sorted together, so that their order gives nothing away."""
    for one in files.objects(path):
        page, found = one["wikipedia_page"], one["gold_evidence"] + one["retrieved_evidence"]
        context = sorted({TitledText(each["text"], page, each["section_header"]) for each in found})
        yield _claim(one["id"], one["text"], one["label"], page, context)


def is_scifact(one: Fields) -> bool:
    is_marked = "cited_doc_ids" in one or {"abstract_id", "abstract"} <= one.keys()
    return is_marked and "claim" in one and not has(one, "context")


def scifact(one: Fields, beside: files.Beside) -> PublishedRow:
    """A claim belongs to the first abstract that it cites. A row may also bring one abstract with it."""
    name = row_id(one, "")
    if "abstract" in one:
        cited, papers = [str(one.get("abstract_id", one.get("doc_id")))], [one]
        name = name and f"{name}/{cited[0]}"
    else:
        cited = list(dict.fromkeys(map(str, one["cited_doc_ids"] or ())))
        papers = [beside.row("corpus", "doc_id", each) for each in cited]
    context = [TitledText(_joined(paper["abstract"]), paper["title"]) for paper in papers]
    label = one.get("verdict")
    if isinstance(evidence := one.get("evidence"), dict):
        found = (each for paper in cited for each in evidence.get(paper) or ())
        label = next((each["label"] for each in found), Label.NEUTRAL)
    elif "evidence_label" in one and cited:  # in Hugging Face's test split, nothing is cited
        is_read = "abstract" not in one or str(one.get("evidence_doc_id")) in cited
        label = (is_read and one["evidence_label"]) or Label.NEUTRAL
    return _claim(name, one["claim"], label, "".join(cited[:1]), context)


def _joined(sentences: str | list[str]) -> str:
    return " ".join(literal(sentences) or [sentences] if isinstance(sentences, str) else sentences)


def is_fever(one: Fields) -> bool:
    """A column called evidence may hold anything, so it takes a second sign."""
    evidence = one.get("evidence")
    parts = evidence if isinstance(evidence, list) else [evidence]
    is_marked = str(one.get("label")) in _FEVER_LABELS or one.keys() & {"verifiable", "wiki_revision_id"}
    is_laid_out = is_marked and all(isinstance(part, str | list) for part in parts)
    return "claim" in one and not has(one, "context") and bool(is_laid_out or "evidence_wiki_url" in one)


def fever(one: Fields, _: files.Beside) -> PublishedRow:
    """The evidence is a text, texts, or [page, number, text] for each sentence. FEVER's own has no texts."""
    page, evidence, context = one.get("page") or "", one.get("evidence") or [], []
    for part in evidence if isinstance(evidence, list) else [evidence]:
        match part:
            case str(text):
                context.append(TitledText(text, page))
            case [str(title), _, str(text), *_]:
                context.append(TitledText(_with_brackets(text), _with_brackets(title).replace("_", " ")))
    label = one["label"] if field_name(one.get("label")) in CLAIM_LABELS else None
    return _claim(one.get("unique_id") or row_id(one, ""), one["claim"], label, page, dict.fromkeys(context))


def _with_brackets(text: str) -> str:
    """FEVER's Wikipedia spells them out."""
    return re.sub("|".join(_ESCAPES), lambda found: _ESCAPES[found[0]], text)


def is_ragtruth(one: Fields) -> bool:
    layouts = ({"source_id", "response"}, {"source_id", "responses"}, {"output", "hallucination_labels"})
    return any(names <= one.keys() for names in layouts) and not (has(one, "claim") or has(one, "question"))


def ragtruth_items(one: Fields) -> Iterator[Fields]:
    """FaithJudge's copy keeps the responses under their source."""
    if "responses" not in one:
        yield one
    for number, response in enumerate(one.get("responses", ()), 1):
        name = one["source_id"]
        yield {**response, "id": f"{name}/{number}", "source_id": name, "source_info": one["source"]}


def ragtruth(one: Fields, beside: files.Beside) -> PublishedRow:
    """A response to an article, passages or a JSON record. It is supported if no span of it is marked."""
    if "output" in one:  # as Hugging Face has it
        text, source, spans = one["output"], one["context"], one["hallucination_labels"]
    else:
        info = one if "source_info" in one else beside.row("source_info", "source_id", str(one["source_id"]))
        text, source, spans = one["response"], info["source_info"], one.get("labels")
    if isinstance(source, dict):
        source = source.get("passages") or json.dumps(source, ensure_ascii=False, indent=1)
    label = None if spans is None else Label.NEUTRAL if spans else Label.ENTAILMENT
    document = f"ragtruth/{one.get('source_id')}"
    return _claim(row_id(one, ""), text, label, document, [TitledText(source)], two_class=True)


def wice(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        meta, context = one["meta"], [TitledText("\n".join(one["evidence"]))]
        yield _claim(meta["id"], one["claim"], one["label"], meta["claim_title"], context, two_class=True)


def contract_nli(path: Path) -> Iterator[PublishedRow]:
    data = files.whole(path)
    for one in data["documents"]:
        for key, marked in one["annotation_sets"][0]["annotations"].items():
            text, context = data["labels"][key]["hypothesis"], [TitledText(one["text"])]
            yield _claim(f"{one['id']}/{key}", text, marked["choice"], one["file_name"], context)


def proofwriter(path: Path) -> Iterator[PublishedRow]:
    """In Logic-LM's layout, where a fixed question comes before the statement."""
    for one in files.objects(path):
        label = dict(option.split(") ") for option in one["options"])[one["answer"]]
        theory = xxh3_64_hexdigest(one["context"].encode())
        yield _claim(
            one["id"], one["question"].split("? ", 1)[1], label, theory, [TitledText(one["context"])]
        )


def folio(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        context = [TitledText("\n".join(map(str.strip, one["premises"])))]
        yield _claim(one["example_id"], one["conclusion"], one["label"], f"folio/{one['story_id']}", context)
