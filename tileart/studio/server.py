"""The studio's web server. A task's answer is lines of JSON: any progress, and then the result or the error."""

import asyncio
import json
import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tileart.drawing.fonts import REGULAR
from tileart.runtime.errors import FileError
from tileart.studio.guard import guarded
from tileart.studio.running import failure, run_task
from tileart.studio.secret import users_secret
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Workspace
from tileart.studio.workers import Workers

USUAL_PORT = 8765
"""The browser keeps work in progress by address, so the same port is used whenever it is free."""


async def _answer(request: Request) -> Response:
    group, name = request.path_params["group"], request.path_params["name"]
    if group not in GROUPS or name not in GROUPS[group]:
        return JSONResponse(failure("there is no such task"), 404)
    try:
        arguments = json.loads(await request.body())
    except (ValueError, RecursionError):
        return JSONResponse(failure("the request is not JSON"), 400)

    async def lines() -> AsyncIterator[str]:
        if GROUPS[group][name].quick:
            answer = await asyncio.to_thread(run_task, request.state.workspace, group, name, arguments, lambda _: None)
            yield json.dumps(answer) + "\n"
            return
        async with aclosing(request.state.workers.run(group, name, arguments)) as messages:
            async for message in messages:
                if await request.is_disconnected():
                    return
                if message:
                    yield json.dumps(message) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


def _application(workspace: Workspace, secret: str, started: Callable[[], object]) -> Starlette:
    @asynccontextmanager
    async def lifespan(application: Starlette) -> AsyncIterator[dict[str, object]]:
        workers = Workers(workspace)
        try:
            started()
            yield {"workspace": workspace, "workers": workers}
        finally:
            workers.stop()

    # Windows takes these from its registry, where they are sometimes wrong, and a browser runs no mistyped module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/{group}/{name}", _answer, methods=["POST"]),
        Mount("/fonts", StaticFiles(directory=REGULAR.file.parent)),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=[Mount(f"/{secret}", routes=routes)], lifespan=lifespan)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        raise FileError(f"port {port} is in use or not allowed", "Choose another, or leave --port out.") from None


def serve(workspace: Workspace, port: int | None, announce: Callable[[str], object]) -> None:
    """Run until Ctrl-C. `announce` is given the page's address."""
    with _listen(port) as listener:
        bound_port, secret = listener.getsockname()[1], users_secret()
        address = f"http://127.0.0.1:{bound_port}/{secret}/"
        application = guarded(_application(workspace, secret, lambda: announce(address)), bound_port, secret)
        config = uvicorn.Config(
            application, log_level="error", ws="none", lifespan="on", proxy_headers=False, timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run([listener])
