"""Everything that can go wrong for a user. Each error carries its cause, a remedy and an exit status."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

Setting = tuple[str | int, ...]
"""The keys that lead to a value in a config, such as ("grid", "pins", 0, "tile")."""

_MOST_CHOICES_SHOWN = 24


class TileartError(Exception):
    """The base of all of tileart's errors. Its message is `place: setting: cause. remedy`.

    `place` is a file and line. The `cause` has no full stop, and the `remedy` is whole sentences.
    """

    exit_status = 1

    def __init__(self, cause: str, remedy: str = "", *, setting: Setting = (), place: str = "") -> None:
        super().__init__(cause)
        self.cause = _printable(cause)
        self.remedy = _printable(remedy)
        # Deep code knows the setting at fault; only the config reader knows its file and line.
        self.setting = setting
        self.place = place

    def __str__(self) -> str:
        setting = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.setting).lstrip(".")
        where = "".join(f"{part}: " for part in (self.place, setting) if part)
        return _printable(f"{where}{self.cause}. {self.remedy}".rstrip())


def _printable(text: str) -> str:
    """Escape what cannot be encoded: a message may quote half a surrogate pair, from YAML or a file's name."""
    return text.encode(errors="backslashreplace").decode()


class FileError(TileartError):
    """A file could not be read or written."""


class ConfigError(TileartError, ValueError):
    """A setting, or a file that it names, makes no sense."""

    exit_status = 2


class Clash(ConfigError):
    """Two settings cannot go together. The cause names the one that is `beside` the setting at fault."""

    def __init__(self, cause: str, remedy: str = "", *, setting: Setting = (), beside: str = "") -> None:
        super().__init__(cause, remedy, setting=setting)
        self.beside = beside


class Impossible(TileartError):
    """It is proved that nothing meets the request."""

    exit_status = 3


class GaveUp(TileartError):
    """A search reached its limit with neither a result nor a proof that there is none."""

    exit_status = 4


class CountGaveUp(GaveUp):
    """A count reached its limit. There are `at_least` so many solutions."""

    def __init__(
        self, cause: str, remedy: str = "", *, setting: Setting = (), at_least: int = 0, searched: float | None = None
    ) -> None:
        super().__init__(cause, remedy, setting=setting)
        self.at_least = at_least
        # This is a rough share of the search, from 0 to 1. A SAT solver cannot tell.
        self.searched = searched


class CheckFailed(TileartError):
    """A result failed the independent checker."""


@contextmanager
def about(*setting: str | int) -> Iterator[None]:
    """Blame errors raised inside on this setting, or on the part of it that they name."""
    try:
        yield
    except TileartError as error:
        # Whatever was being done, it is the time limit that a user can change.
        if not error.place and not isinstance(error, GaveUp):
            error.setting = (*setting, *error.setting)
        raise


def suggest(word: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the closest choice, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    if closest := get_close_matches(word.lower(), by_lower_case, n=1):
        return f"Did you mean '{by_lower_case[closest[0]]}'?"
    names = list(by_lower_case.values())
    ending = ", …" if len(names) > _MOST_CHOICES_SHOWN else "."
    return f"Choose from: {', '.join(names[:_MOST_CHOICES_SHOWN])}{ending}"
