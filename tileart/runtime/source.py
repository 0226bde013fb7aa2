"""Where a config's settings were written, so that a message can name the file and the line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from tileart.runtime.errors import Setting, TileartError
from tileart.runtime.feedback import locate_warnings
from tileart.runtime.options import normalise_name


@dataclass(frozen=True)
class ConfigSource:
    """A config's name, and the file and line of each setting, by its normalised keys."""

    name: str = ""
    places: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def place(self, setting: Setting) -> str:
        """The place of the setting or, if it was left out, of the nearest one around it."""
        keys = tuple(map(normalise_name, setting))
        while keys and keys not in self.places:
            keys = keys[:-1]
        return self.places[keys] if keys else self.name

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Give errors and warnings from inside their file and line."""
        try:
            with locate_warnings(self.place):
                yield
        except TileartError as error:
            error.place = error.place or self.place(error.setting)
            raise
