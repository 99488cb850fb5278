"""The routes. Those under /v1 give JSON, and those under /page give the same results as HTML for the page."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from starlette.exceptions import HTTPException as AnyHTTPException
from starlette.requests import ClientDisconnect

from nsqa.errors import InputError, NsqaError
from nsqa.formats.datasets.dataset import Task
from nsqa.kb import KnowledgeBase
from nsqa.render.pages.service import documents_html, page_html, page_policy, result_html
from nsqa.server.access import Access, AccessMiddleware
from nsqa.server.batcher import Batcher
from nsqa.server.replies import error_reply, json_reply
from nsqa.server.rows import MAX_BYTES, VERBS, Posted, read_body
from nsqa.server.schema import openapi

_UPLOAD_SECONDS = 60
_GONE = 499  # nobody reads it

Solve = Callable[[Posted], Coroutine[Any, Any, Response]]


def make_app(batcher: Batcher, knowledge: KnowledgeBase | None, access: Access) -> FastAPI:
    app = FastAPI(
        docs_url=None,  # these two pages load their scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((AnyHTTPException, NsqaError, Exception), error_reply),
    )
    app.openapi = partial(openapi, needs_token=bool(access.token))  # type: ignore[method-assign]  # as documented
    app.add_middleware(AccessMiddleware, access)

    async def as_json(posted: Posted) -> Response:
        results = await batcher.results(posted.problems)
        if posted.is_list:
            return await asyncio.to_thread(lambda: json_reply([one.to_dict() for one in results]))
        return json_reply(results[0].to_dict())

    async def as_html(posted: Posted) -> Response:
        if posted.is_list:
            raise InputError("the page shows one row, not a list.")
        (result,) = await batcher.results(posted.problems)
        return _html(await batcher.call(result_html, posted.problems[0], result, knowledge))

    for task, verb in VERBS.items():
        app.post(f"/v1/{verb}")(_endpoint(batcher, task, as_json))
        app.post(f"/page/{verb}")(_endpoint(batcher, task, as_html))

    @app.get("/health")
    async def health() -> Response:
        return json_reply({"status": "ok"})

    @app.get("/")
    async def page() -> Response:
        return _html(page_html(needs_token=bool(access.token)), {"Content-Security-Policy": page_policy()})

    @app.get("/page/documents")
    async def documents() -> Response:
        with batcher.place():
            return _html(await batcher.call(documents_html, knowledge))

    return app


def _endpoint(batcher: Batcher, task: Task, solve: Solve) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            body = await _body(request)
        except ClientDisconnect:
            return Response(status_code=_GONE)
        with batcher.place():
            reply = asyncio.create_task(solve(await asyncio.to_thread(read_body, body, task)))
            hang_up = asyncio.ensure_future(request.receive())  # after the body, nothing else can come
            try:
                await asyncio.wait([reply, hang_up], return_when=asyncio.FIRST_COMPLETED)
                return reply.result() if reply.done() else Response(status_code=_GONE)
            finally:
                reply.cancel()
                hang_up.cancel()

    return endpoint


async def _body(request: Request) -> bytes:
    """A chunked body declares no length, so the bytes are counted too."""
    too_large = HTTPException(413, f"the body has over {MAX_BYTES:,} bytes, which is the limit. Split it.")
    if int(request.headers.get("content-length", 0)) > MAX_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"the body did not arrive within {_UPLOAD_SECONDS} seconds.") from None
    return bytes(body)


def _html(text: str, headers: dict[str, str] | None = None) -> Response:
    """A file's name may hold bytes that are no characters."""
    return Response(text.encode(errors="backslashreplace"), headers=headers, media_type="text/html")
