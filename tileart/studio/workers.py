"""Processes for slow tasks. Only a process can be stopped wherever it is, and it leaves the server free meanwhile.

A *worker* is a process that runs one task at a time. It sends back messages: any progress, and last the result or the
error. A worker takes a while to start, so a few are kept ready, and each is used again. When the page no longer wants
a task, its worker is killed and replaced, unless it finishes within a moment.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from multiprocessing.connection import Connection

from tileart.studio.running import error_message, run_task
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Json, Workspace

_MOST_AT_ONCE = 4
_KEPT_READY = 2
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5
"""An unwanted task may finish in this time, which is quicker than starting another process."""

_TaskCall = tuple[str, str, object]
"""A task's group, its name and its arguments."""


def _run_tasks_for_ever(connection: Connection, workspace: Workspace) -> None:
    """The life of a worker's process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
    threading.Thread(target=_exit_with_server, daemon=True).start()
    list(GROUPS.values())  # this imports the tasks now, while nobody is waiting
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            group, name, arguments = connection.recv()
            answer = run_task(workspace, group, name, arguments, send_progress=connection.send)
            connection.send(answer)


def _exit_with_server() -> None:
    """End this process when the server's ends, even if that was killed in the middle of a task."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class _Worker:
    """A worker, as the server sees it."""

    def __init__(self, workspace: Workspace) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, workers_end = context.Pipe()
        self._process = context.Process(target=_run_tasks_for_ever, args=(workers_end, workspace), daemon=True)
        self._process.start()
        workers_end.close()

    async def start_task(self, call: _TaskCall) -> None:
        await asyncio.to_thread(self._connection.send, call)

    async def next_message(self) -> Json:
        """The next thing that it says, or an empty message if it says nothing for a moment."""

        def receive() -> Json:
            return self._connection.recv() if self._connection.poll(_POLL_SECONDS) else {}

        return await asyncio.to_thread(receive)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _is_final(message: Json) -> bool:
    return "result" in message or "error" in message


class Workers:
    """The server's pool of workers."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._slots = asyncio.Semaphore(_MOST_AT_ONCE)
        self._ready = [_Worker(workspace) for _ in range(_KEPT_READY)]
        self._supervisors: set[asyncio.Task[None]] = set()

    async def run(self, group: str, name: str, arguments: object) -> AsyncGenerator[Json, None]:
        """Run a task, and yield its messages, some of which are empty. Closing the generator cancels the task."""
        messages = asyncio.Queue[Json]()
        unwanted = asyncio.Event()
        # The worker is supervised apart from the request, which may be cancelled in the middle of a message.
        supervisor = asyncio.create_task(self._supervise((group, name, arguments), messages, unwanted))
        self._supervisors.add(supervisor)
        supervisor.add_done_callback(self._supervisors.discard)
        try:
            while True:
                message = await messages.get()
                yield message
                if _is_final(message):
                    return
        finally:
            unwanted.set()

    async def _supervise(self, call: _TaskCall, messages: asyncio.Queue[Json], unwanted: asyncio.Event) -> None:
        """Wait for a free slot, see one task through on a worker, and leave enough workers ready for the next."""
        async with self._slots:
            if unwanted.is_set():
                return
            try:
                worker = self._ready.pop() if self._ready else _Worker(self._workspace)
            except OSError as error:
                cause = f"the job could not be started: {error.strerror}"
                messages.put_nowait(error_message(cause, "Close some other programs, and try again."))
                return
            has_finished = False
            try:
                await worker.start_task(call)
                has_finished = await _relay_messages(worker, messages, unwanted)
            except (EOFError, OSError):
                messages.put_nowait(error_message("the job stopped unexpectedly", "It may have run out of memory."))
            finally:
                if has_finished:
                    self._ready.append(worker)
                else:
                    worker.stop()
            other_busy_count = len(self._supervisors) - 1
            if len(self._ready) + other_busy_count < _KEPT_READY:
                with suppress(OSError):  # the next task then starts its own worker, or says why it cannot
                    self._ready.insert(0, _Worker(self._workspace))  # last in line, since it is still starting

    def stop(self) -> None:
        """Cancel every task, and end every worker."""
        for supervisor in self._supervisors:
            supervisor.cancel()
        for worker in self._ready:
            worker.stop()


async def _relay_messages(worker: _Worker, messages: asyncio.Queue[Json], unwanted: asyncio.Event) -> bool:
    """Queue a worker's messages until its task ends, or has been unwanted for too long. Return whether it ended."""
    last_wanted_at = time.monotonic()
    while time.monotonic() < last_wanted_at + _GRACE_SECONDS:
        message = await worker.next_message()
        messages.put_nowait(message)
        if _is_final(message):
            return True
        if not unwanted.is_set():
            last_wanted_at = time.monotonic()
    return False
