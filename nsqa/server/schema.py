"""The OpenAPI document. Its replies are derived from the records; its rows describe what `rows` reads."""

from importlib.metadata import version
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter
from pydantic.json_schema import JsonSchemaMode
from typing_extensions import TypedDict

from nsqa.formats.datasets.choices import MAX_CHOICE_CHARACTERS, MAX_CHOICES
from nsqa.formats.datasets.fields import MAX_CHARACTERS
from nsqa.records import Answer, Source, Span, Support, Verdict
from nsqa.records.proof import EdgeRelation, NodeKind
from nsqa.server.rows import MAX_BYTES, MAX_ROWS


def _text(limit: int) -> Any:
    return Field(max_length=limit, pattern=r"\S")


class GivenPassage(TypedDict):
    text: str
    id: NotRequired[str | int]


class GivenChoice(TypedDict):
    text: str
    label: NotRequired[str]


_Given = Annotated[str, _text(MAX_CHARACTERS["premise"])] | list[str | GivenPassage] | dict[str, Any]
_ChoiceText = Annotated[str, _text(MAX_CHOICE_CHARACTERS)]
_Choices = Annotated[list[_ChoiceText | GivenChoice], Field(max_length=MAX_CHOICES)] | dict[str, _ChoiceText]


class _Row(TypedDict):
    id: NotRequired[str | int | None]
    """It comes back as a string. By default it is the row's number in its request, from 1."""


class PairRow(_Row):
    premise: _Given
    """A text, a list of passages or a JSON record."""
    hypothesis: Annotated[str, _text(MAX_CHARACTERS["hypothesis"])]


class ClaimRow(_Row):
    claim: Annotated[str, _text(MAX_CHARACTERS["claim"])]
    context: NotRequired[_Given | None]
    """A text, a list of passages or a JSON record, which is read beside the base."""


class QuestionRow(_Row):
    question: Annotated[str, _text(MAX_CHARACTERS["question"])]
    choices: NotRequired[_Choices | None]
    """Two or more, or none. Texts get the labels A, B, C and so on; an object maps labels to texts."""
    context: NotRequired[_Given | None]
    """A text, a list of passages or a JSON record, which is read beside the base."""


class ProofNode(TypedDict):
    id: str
    kind: NodeKind
    text: str
    support: NotRequired[Support]
    score: NotRequired[float]
    note: NotRequired[str]
    by: NotRequired[str]
    quote: NotRequired[str]
    source: NotRequired[Source]
    span: NotRequired[Span]
    passage: NotRequired[str]
    within: NotRequired[str]


class ProofEdge(TypedDict):
    """From a conclusion to what it rests on."""

    source: str
    target: str
    relation: EdgeRelation
    score: NotRequired[float]


class ProofData(TypedDict):
    """Node-link data, as networkx reads it."""

    directed: bool
    multigraph: bool
    graph: dict[str, Any]
    nodes: list[ProofNode]
    edges: list[ProofEdge]


class Health(TypedDict):
    status: Literal["ok"]


class Refusal(TypedDict):
    detail: str
    """The cause, with the field and, in a list, the row."""


_OPERATIONS = {
    "entail": ("Decide whether a premise supports a hypothesis.", PairRow, Verdict),
    "check": ("Decide whether the base or a context supports a claim.", ClaimRow, Verdict),
    "ask": ("Answer a question from the base or a context.", QuestionRow, Answer),
}
_REFUSALS = {
    400: "The body is not JSON in UTF-8.",
    401: "The service needs a token, and it is missing or wrong.",
    403: "The Host or the Origin is foreign.",
    408: "The body was too slow to arrive.",
    413: f"The body has over {MAX_BYTES:,} bytes.",
    422: "A row cannot be used.",
    503: "The queue is full, or the base cannot be read. Retry-After says when to try again.",
}


def openapi(*, needs_token: bool) -> dict[str, Any]:
    paths: dict[str, Any] = {}
    for verb, (summary, row, result) in _OPERATIONS.items():
        replies = {200: _reply("The row's result, or a list of results in order.", _one_or_list(result))}
        replies |= {status: _reply(meaning, _named(Refusal)) for status, meaning in _REFUSALS.items()}
        replies[503]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
        paths[f"/v1/{verb}"] = {
            "post": {
                "operationId": verb,
                "summary": summary,
                "requestBody": _reply("A row, or a list of rows.", _one_or_list(row)) | {"required": True},
                "responses": {str(status): reply for status, reply in replies.items()},
                "security": [{"token": []}] * needs_token,
            }
        }
    health = {"200": _reply("The models are warm.", _named(Health))}
    health["403"] = _reply(_REFUSALS[403], _named(Refusal))
    return {
        "openapi": "3.1.0",
        "info": {"title": "nsqa", "version": version("nsqa")},
        "paths": paths | {"/health": {"get": {"operationId": "health", "responses": health}}},
        "components": {
            "schemas": _schemas(),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _schemas() -> dict[str, Any]:
    config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)
    models: dict[JsonSchemaMode, Any] = {
        "validation": PairRow | ClaimRow | QuestionRow | ProofData,  # in this mode a key may be optional
        "serialization": Verdict | Answer | Health | Refusal,
    }
    schemas: dict[str, Any] = {}
    for mode, model in models.items():
        adapter = TypeAdapter(model, config=config)
        schemas |= adapter.json_schema(mode=mode, ref_template="#/components/schemas/{model}")["$defs"]
    for result in (schemas["Verdict"], schemas["Answer"]):  # `to_dict` adds it
        result["properties"]["proof"] = _named(ProofData)
        result["required"].append("proof")
    return schemas


def _named(model: type) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def _one_or_list(model: type) -> dict[str, Any]:
    return {"oneOf": [_named(model), {"type": "array", "items": _named(model), "maxItems": MAX_ROWS}]}


def _reply(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
