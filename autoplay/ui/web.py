"""From plain functions to routes: checked arguments in, and JSON, a file or a message out."""

import json
from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from autoplay.core.errors import AutoplayError, BadInput
from autoplay.core.messages import msg
from autoplay.storage import files
from autoplay.ui.faults import unexpected
from autoplay.ui.words import as_json

MOST_UPLOADED = 32_000_000  # bytes: a photo from a phone, or a 5K screenshot
_MOST_JSON = 2_000_000


class Asked(BaseModel):
    """The arguments of a route."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _TooLarge(BadInput):
    pass


def ascii_json(value: Any, status: int = 200) -> Response:
    """A window's title may hold half a character, which UTF-8 cannot carry."""
    return Response(json.dumps(value), status, media_type="application/json")


def json_response(value: Any, status: int = 200) -> Response:
    return ascii_json(as_json(value), status)


def file_response(data: bytes, media_type: str = "application/octet-stream") -> Response:
    """Never shown as a page of ours, whatever is in it."""
    return Response(data, media_type=media_type, headers={"Content-Disposition": "attachment"})


async def _body(request: Request, most: int) -> bytes:
    too_large = _TooLarge(msg("it is larger than {megabytes} MB", megabytes=most // 10**6))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def _arguments(request: Request, hints: dict[str, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = {"page": request.app.state.page}
    if "upload" in hints:
        arguments["upload"] = await _body(request, MOST_UPLOADED)
    try:
        if "asked" in hints and (request.method == "GET" or "upload" in hints):
            arguments["asked"] = hints["asked"].model_validate(dict(request.query_params))
        elif "asked" in hints:
            arguments["asked"] = hints["asked"].model_validate_json(await _body(request, _MOST_JSON))
    except ValidationError as error:
        raise BadInput(files.explain(error)) from None
    return arguments


def route(method: str, path: str, function: Callable[..., Any]) -> Route:
    """The function runs on a thread, and takes `page`, and if it likes `asked` (an Asked) and `upload` (bytes).

    It returns a Response, or what is to be sent as JSON. An AutoplayError is sent as {"error": message}.
    """
    hints = get_type_hints(function)

    async def endpoint(request: Request) -> Response:
        try:
            result = await run_in_threadpool(function, **await _arguments(request, hints))
        except ClientDisconnect:
            return Response(status_code=400)
        except AutoplayError as error:
            return json_response({"error": str(error)}, 413 if isinstance(error, _TooLarge) else 400)
        except Exception as error:
            return json_response({"error": unexpected(error, request.app.state.page.problem.note_error)}, 500)
        return result if isinstance(result, Response) else json_response(result)

    return Route(f"/api/{path}", endpoint, methods=[method])
