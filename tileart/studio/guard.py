"""What the studio refuses. Any web page, and any user of this machine, can send it requests."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_FILE_MEGABYTES = 64
_MOST_MEGABYTES = 2
_MOST_MEGABYTES_AT = {"api/files/add": MAX_FILE_MEGABYTES * 3 // 2}
"""A file grows by a third when it is sent as text."""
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
_NO_SECRET = (
    "This tab does not have the studio's whole address, which ends in a secret. "
    "Open the address that `tileart studio` printed in your terminal. Your work is still kept in this browser."
)


def _refusal(scope: Scope, port: int, secret: str) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]
    if headers.get("host", "").lower() not in hosts:
        return 403, f"The studio answers only at {hosts[0]}. Open the address that `tileart studio` printed."
    if any(origin.lower() != f"http://{headers['host'].lower()}" for origin in headers.getlist("origin")):
        return 403, "The studio takes no requests from other sites."
    given_secret, _, path = scope["path"].removeprefix("/").partition("/")
    if not secrets.compare_digest(given_secret.encode(), secret.encode()):
        return 403, _NO_SECRET
    if scope["method"] in ("GET", "HEAD"):
        return None
    # The server reads no further than the length that is declared, so that is all there is to check.
    if not headers.get("content-length", "").isdecimal() or "transfer-encoding" in headers:
        return 411, "A request must say how long it is."
    if int(headers["content-length"]) > (most := _MOST_MEGABYTES_AT.get(path, _MOST_MEGABYTES)) * 2**20:
        return 413, f"A request may be up to {most} MB."
    # A form on another site cannot send JSON without the browser asking first.
    if headers.get("content-type", "").split(";")[0].strip() != "application/json":
        return 415, "The studio takes only JSON."
    return None


def guarded(app: ASGIApp, port: int, secret: str) -> ASGIApp:
    """The application, answering only to requests for this port whose path starts with the secret."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope, port, secret) if scope["type"] == "http" else None
        await (PlainTextResponse(refusal[1], refusal[0]) if refusal else app)(scope, receive, send_with_policy)

    return guard
