"""Processes for slow tasks. Only a process can be stopped wherever it is, and it leaves the server free meanwhile."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from multiprocessing.connection import Connection

from tileart.studio.running import failure, run_task
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Json, Workspace

_MOST_AT_ONCE = 4
_KEPT_READY = 2
_GRACE_SECONDS = 0.5
"""An unwanted task may finish in this time, which is quicker than starting another process."""


def _serve(connection: Connection, workspace: Workspace) -> None:
    def leave_with_the_server() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_the_server, daemon=True).start()
    list(GROUPS.values())  # imported now, while nobody is waiting
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            group, name, arguments = connection.recv()
            connection.send(run_task(workspace, group, name, arguments, connection.send))


class _Worker:
    def __init__(self, workspace: Workspace) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, workspace), daemon=True)
        self.process.start()
        theirs.close()

    async def next_message(self) -> Json:
        """The next thing that it says, or an empty message if it says nothing for a moment."""
        return await asyncio.to_thread(lambda: self.connection.recv() if self.connection.poll(0.1) else {})

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


def _is_last(message: Json) -> bool:
    return "result" in message or "error" in message


class Workers:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._room = workspace, asyncio.Semaphore(_MOST_AT_ONCE)
        self._ready = [_Worker(workspace) for _ in range(_KEPT_READY)]
        self._busy: set[asyncio.Task[None]] = set()

    async def run(self, group: str, name: str, arguments: object) -> AsyncGenerator[Json, None]:
        """Progress, and last the result or the error. Closing the generator cancels the task."""
        messages, unwanted = asyncio.Queue[Json](), asyncio.Event()
        # The worker is tended apart from the request, which may be cancelled in the middle of a message.
        tending = asyncio.create_task(self._tend((group, name, arguments), messages, unwanted))
        self._busy.add(tending)
        tending.add_done_callback(self._busy.discard)
        try:
            while not _is_last(message := await messages.get()):
                yield message
            yield message
        finally:
            unwanted.set()

    async def _tend(self, order: object, messages: asyncio.Queue[Json], unwanted: asyncio.Event) -> None:
        async with self._room:
            if unwanted.is_set():
                return
            worker, message = self._ready.pop() if self._ready else _Worker(self._workspace), Json()
            try:
                await asyncio.to_thread(worker.connection.send, order)
                wanted_until = time.monotonic()
                while not _is_last(message) and time.monotonic() < wanted_until + _GRACE_SECONDS:
                    messages.put_nowait(message := await worker.next_message())
                    wanted_until = wanted_until if unwanted.is_set() else time.monotonic()
            except (EOFError, OSError):
                messages.put_nowait(failure("the job stopped unexpectedly", "It may have run out of memory."))
            finally:
                if _is_last(message):
                    self._ready.append(worker)
                else:
                    worker.stop()
            if len(self._ready) + len(self._busy) - 1 < _KEPT_READY:
                self._ready.insert(0, _Worker(self._workspace))

    def stop(self) -> None:
        for tending in self._busy:
            tending.cancel()
        for worker in self._ready:
            worker.stop()
