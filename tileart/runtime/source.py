"""Where a config's settings were written, so that a message can name the file and the line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from tileart.runtime.errors import Setting, TileartError
from tileart.runtime.feedback import locate_warnings
from tileart.runtime.options import normalise_name


@dataclass(frozen=True)
class ConfigSource:
    """Where each setting was written."""

    name: str = ""
    places: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def place(self, setting: Setting) -> str:
        """The place of the setting or, if it was left out, of the nearest one around it."""
        key = tuple(map(normalise_name, setting))
        return next((self.places[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.places), self.name)

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Give errors and warnings from inside their file and line."""
        try:
            with locate_warnings(self.place):
                yield
        except TileartError as error:
            error.place = error.place or self.place(error.setting)
            raise
