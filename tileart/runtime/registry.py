"""A table of names whose entries are imported when they are first used, so that a job loads only what it needs."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar, cast

_Name = TypeVar("_Name", bound=str)
_Entry = TypeVar("_Entry")


_addresses: dict[int, tuple[str, str]] = {}
"""The module and attribute of each entry that has been loaded, by its `id`."""


def _load_entry(module: str, attribute: str) -> object:
    entry = getattr(import_module(module), attribute)
    _addresses[id(entry)] = module, attribute
    return entry


class Registered:
    """A base for entries, which has them pickled by module and name, as functions are."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_entry, _addresses[id(self)]


class Registry(Mapping[_Name, _Entry]):
    """A mapping from names to entries that imports an entry's module when it is looked up.

    `modules` gives each name's module within `package`. The entry is that module's `attribute`, unless the module is
    written as `module:other_attribute`.

    An `unlisted` name can be looked up, but is not offered to users.
    """

    def __init__(
        self, package: str, attribute: str, modules: Mapping[_Name, str], unlisted: Mapping[_Name, str] = {}
    ) -> None:
        self._package = package
        self._attribute = attribute
        self._modules = modules
        self._unlisted = unlisted

    def __getitem__(self, name: _Name) -> _Entry:
        address = self._unlisted.get(name) or self._modules[name]
        module, _, attribute = address.partition(":")
        return cast(_Entry, _load_entry(f"{self._package}.{module}", attribute or self._attribute))

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[_Name]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)
