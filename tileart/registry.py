"""A table of names whose entries are imported when they are first used, so that a job loads only what it needs."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar, cast

_Name = TypeVar("_Name", bound=str)
_Entry = TypeVar("_Entry")


class Registry(Mapping[_Name, _Entry]):
    """Each name stands for `attribute` of a module in `package`."""

    def __init__(self, package: str, attribute: str, modules: Mapping[_Name, str]) -> None:
        self._package, self._attribute, self._modules = package, attribute, modules

    def __getitem__(self, name: _Name) -> _Entry:
        return cast(_Entry, getattr(import_module(f"{self._package}.{self._modules[name]}"), self._attribute))

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[_Name]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)
