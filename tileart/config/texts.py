"""Finding the setting that an unprintable text came from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tileart.runtime.errors import Setting
from tileart.runtime.options import Options
from tileart.runtime.pupils import Pupil
from tileart.runtime.source import ConfigSource
from tileart.text.stand_ins import Unprintable


@contextmanager
def blame_unprintable_text(*products: tuple[Options, ConfigSource]) -> Iterator[None]:
    """Blame a character that cannot be printed on the first setting of these products that holds it.

    A printed line is put together from several settings, such as a title and a pupil's name, so the code that sets
    it cannot tell which is at fault.
    """
    try:
        yield
    except Unprintable as error:
        for options, source in products:
            for setting, text in _texts_in(options, ("product",)):
                if letters := "".join(letter for letter in error.letters if letter in text):
                    blamed = Unprintable(text, letters)
                    blamed.setting = setting
                    blamed.place = source.place(setting)
                    raise blamed from None
        raise


def _texts_in(value: object, setting: Setting) -> Iterator[tuple[Setting, str]]:
    """Every text within a setting's value, each with its own setting."""
    if isinstance(value, str):
        yield setting, value
    elif isinstance(value, Pupil):
        yield setting, value.name
    elif isinstance(value, Options | Mapping):
        for key, inner in dict(value).items():
            yield from _texts_in(inner, (*setting, key))
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value):
            yield from _texts_in(inner, (*setting, number))
