"""Replies in JSON, and the status that each kind of error gets."""

import json
from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from nsqa.errors import IN_MEMORY, InputError, NsqaError
from nsqa.server.rows import BodyError

_RETRY = {"Retry-After": "2"}


def json_reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, as `predict` writes it."""
    return Response(json.dumps(content), status, headers, "application/json")


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_reply({"detail": detail}, status, headers)


async def error_reply(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail, error.headers)
        case BodyError():
            return refusal(400, error.cause)
        case InputError() if error.file in (None, IN_MEMORY):
            return refusal(422, f"row {error.line}: {error.cause}" if error.line else error.cause)
        case NsqaError():  # a full queue, or a base or a model that cannot be read
            return refusal(503, str(error), _RETRY)
    return refusal(500, "nsqa failed on this request. The service's log has the cause.")
