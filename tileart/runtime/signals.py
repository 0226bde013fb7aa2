"""Ctrl-C and other requests to stop, timed so that files are never left half done."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def _caught(numbers: list[int], then: Callable[[], object]) -> Iterator[None]:
    """On leaving, the first signal that came is sent again, to whatever handled it before."""
    came: list[int] = []

    def handle(number: int, frame: object) -> None:
        came.append(number)
        then()

    # Only the main thread is given signals, and a handler that Python did not set cannot be put back.
    is_main = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, handle) for n in numbers if is_main and signal.getsignal(n) is not None}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if came:
            signal.raise_signal(came[0])


@contextmanager
def tidy_exit() -> Iterator[None]:
    """A signal that would end the process on the spot lets the `finally` blocks inside run first."""

    def unwind() -> None:
        raise SystemExit(1)

    with _caught([number for number in _ENDING if signal.getsignal(number) == signal.SIG_DFL], unwind):
        yield


@contextmanager
def defer_signals() -> Iterator[None]:
    """Signals wait until the block is over."""
    with _caught([signal.SIGINT, *_ENDING], lambda: None):
        yield
