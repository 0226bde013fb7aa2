"""What the studio refuses. Any web page, and any user of this machine, can send it requests."""

import secrets
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_FILE_MEGABYTES = 64
"""The largest file that the page may add to the folder."""
_MOST_MEGABYTES = 2
_MOST_MEGABYTES_AT = {"api/files/add": MAX_FILE_MEGABYTES * 3 // 2}
"""The paths that take larger requests. A file grows by a third when it is sent as text."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
_HOST_NAMES = ("127.0.0.1", "localhost")
_DEFAULT_HTTP_PORT = 80
"""A browser leaves this port out of the Host header."""
_NO_SECRET = (
    "This tab does not have the studio's whole address, which ends in a secret. "
    "Open the address that `tileart studio` printed in your terminal. Your work is still kept in this browser."
)


def with_guard(app: ASGIApp, port: int, secret: str) -> ASGIApp:
    """The application, answering only requests for this port whose path starts with the secret.

    Every answer, a refusal included, gets the headers that keep a browser from running or fetching anything else.
    """

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal_of(scope, port, secret) if scope["type"] == "http" else None
        responder = app if refusal is None else refusal
        await responder(scope, receive, send_with_policy)

    return guard


def _refusal_of(scope: Scope, port: int, secret: str) -> PlainTextResponse | None:
    """The answer to a request that is not to be served, or None for one that is."""
    headers = Headers(scope=scope)
    # Another site can point a name of its own at this computer, and the browser then sends that name as the host.
    allowed_hosts = [name if port == _DEFAULT_HTTP_PORT else f"{name}:{port}" for name in _HOST_NAMES]
    host = headers.get("host", "").lower()
    if host not in allowed_hosts:
        reason = f"The studio answers only at {allowed_hosts[0]}. Open the address that `tileart studio` printed."
        return PlainTextResponse(reason, HTTPStatus.FORBIDDEN)
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return PlainTextResponse("The studio takes no requests from other sites.", HTTPStatus.FORBIDDEN)
    given_secret, _, path = scope["path"].removeprefix("/").partition("/")
    if not secrets.compare_digest(given_secret.encode(), secret.encode()):
        return PlainTextResponse(_NO_SECRET, HTTPStatus.FORBIDDEN)
    if scope["method"] in ("GET", "HEAD"):
        return None
    return _refusal_of_body(headers, path)


def _refusal_of_body(headers: Headers, path: str) -> PlainTextResponse | None:
    """The answer to a request whose body may be too long or is not JSON, or None."""
    # The server reads no further than the length that is declared, so that is all there is to check.
    length = headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in headers:
        return PlainTextResponse("A request must say how long it is.", HTTPStatus.LENGTH_REQUIRED)
    most_megabytes = _MOST_MEGABYTES_AT.get(path, _MOST_MEGABYTES)
    if int(length) > most_megabytes * 2**20:
        return PlainTextResponse(f"A request may be up to {most_megabytes} MB.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    # A form on another site cannot send JSON without the browser asking first.
    media_type, _, _ = headers.get("content-type", "").partition(";")
    if media_type.strip() != "application/json":
        return PlainTextResponse("The studio takes only JSON.", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    return None
