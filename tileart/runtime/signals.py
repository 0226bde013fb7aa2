"""Ctrl-C and other requests to stop, timed so that files are never left half done."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
"""The signals that by default end the process on the spot. Each system has only some of them."""


@contextmanager
def tidy_exit() -> Iterator[None]:
    """Let the `finally` blocks inside run before a signal ends the process."""

    def unwind() -> None:
        raise SystemExit(1)

    unhandled = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    with _catch_signals(unhandled, unwind):
        yield


@contextmanager
def defer_signals() -> Iterator[None]:
    """Make Ctrl-C and the other requests to stop wait until the block is over."""
    with _catch_signals([signal.SIGINT, *_ENDING_SIGNALS], lambda: None):
        yield


@contextmanager
def _catch_signals(numbers: list[int], on_signal: Callable[[], object]) -> Iterator[None]:
    """Call `on_signal` for these signals. On leaving, the first that came is sent again, to its usual handler."""
    received: list[int] = []

    def handle(number: int, frame: object) -> None:
        received.append(number)
        on_signal()

    usual_handlers = {}
    # Only the main thread is given signals, and a handler that Python did not set cannot be put back.
    if threading.current_thread() is threading.main_thread():
        for number in numbers:
            if signal.getsignal(number) is not None:
                usual_handlers[number] = signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
