"""Where a config's settings were written, so that a message can name the file and the line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from tileart.runtime.errors import Setting, TileartError
from tileart.runtime.feedback import placing
from tileart.runtime.options import squash


@dataclass(frozen=True)
class Source:
    """Where each setting was written."""

    name: str = ""
    places: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def place(self, setting: Setting) -> str:
        """The place of the setting or, if it was left out, of the nearest one around it."""
        key = tuple(map(squash, setting))
        return next((self.places[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.places), self.name)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give errors and warnings from inside their file and line."""
        try:
            with placing(self.place):
                yield
        except TileartError as error:
            error.place = error.place or self.place(error.setting)
            raise
