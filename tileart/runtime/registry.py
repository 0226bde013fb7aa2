"""A table of names whose entries are imported when they are first used, so that a job loads only what it needs."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar, cast

_Name = TypeVar("_Name", bound=str)
_Entry = TypeVar("_Entry")


_homes: dict[int, tuple[str, str]] = {}


def _entry(module: str, attribute: str) -> object:
    found = getattr(import_module(module), attribute)
    _homes[id(found)] = module, attribute
    return found


class Registered:
    """An entry that is pickled by its address, as functions are."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _entry, _homes[id(self)]


class Registry(Mapping[_Name, _Entry]):
    """Each name stands for `attribute` of a module in `package`, or for `module:attribute`.

    An `unlisted` name can be looked up, but is not offered to users.
    """

    def __init__(
        self, package: str, attribute: str, modules: Mapping[_Name, str], unlisted: Mapping[_Name, str] = {}
    ) -> None:
        self._package, self._attribute, self._modules, self._unlisted = package, attribute, modules, unlisted

    def __getitem__(self, name: _Name) -> _Entry:
        module, _, attribute = (self._unlisted.get(name) or self._modules[name]).partition(":")
        return cast(_Entry, _entry(f"{self._package}.{module}", attribute or self._attribute))

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[_Name]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)
