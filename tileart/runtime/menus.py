"""Menus: a key that picks an entry of a registry, whose options then stand beside that key.

    style: {name: pipes, width: 0.4}                      `name` picks a style, and `width` is that style's
    product: {kind: sheet, process: laser, kerf: 0.2}     a menu within a menu
    {"style": {"name": draw_tile, "petals": 5}}           from Python, a function in place of a name

An entry has a `summary`, an `options` model and `conditions`. For a menu within a menu, a model names it:

    class SheetOptions(ProductOptions, OptionsWithMenu):
        menu = Menu("product", "process", PROCESSES, usual="home", description="How the tiles will be made.")

The model has no field for that key. Its instances have the pick as `chosen`: its name, its entry and its options.
A key that only other entries have is warned of and left out, since one config often serves several of them.
"""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import PrivateAttr

from tileart.runtime.conditions import Verdict, conditions_of, obey, settle, verdicts
from tileart.runtime.errors import ConfigError, about, suggest
from tileart.runtime.feedback import warn_unused
from tileart.runtime.options import Folder, Options, describe, normalise_name, pick, validate
from tileart.runtime.plugins import load_plugin

_Model = TypeVar("_Model", bound=Options)
_FUNCTION = "function"
"""The unlisted entry that stands for a Python function that is given in place of a name, or that a plugin offers."""


class Choice(NamedTuple):
    """The entry that a section names, if it names one, and its other keys as they were written."""

    name: str | None
    keys: dict[str, object]


@dataclass(frozen=True)
class Menu:
    """The key of a config's section that picks one of some entries."""

    section: str
    """The section, such as `style`."""
    key: str
    """The key that picks, such as `name`."""
    entries: Mapping[str, Any]
    usual: str = ""
    """For a menu within a menu, the entry when the config names none."""
    description: str = ""
    takes_functions: bool = False
    """Whether a function may stand in for an entry, be it a program's own or another package's."""

    def split(self, given: object) -> Choice:
        """Split a section into the name of its entry and its other keys. A bare word is a name."""
        keys = dict(given) if isinstance(given, Mapping) else {self.key: given}
        names = [keys.pop(key) for key in list(keys) if normalise_name(key) == self.key]
        with about(self.section, self.key):
            if len(names) > 1:
                raise ConfigError(f"'{self.key}' is given twice", "Remove one of them.")
            if names in ([], [None]):
                return Choice(None, keys)
            name, function = self._look_up(names[0])
        if function is None:
            return Choice(name, keys)
        with about(self.section):
            return Choice(_FUNCTION, self._bind(function, keys))

    def _look_up(self, value: object) -> tuple[str, Any]:
        """The entry's name and, if it is not one of ours, the function that it stands for."""
        if not self.takes_functions:
            return pick(value, self.entries, self.key), None
        if callable(value):
            return _FUNCTION, value
        noun = self.section if self.key == "name" else self.key
        return load_plugin(value, self.entries, noun, self.section)

    def _bind(self, function: Any, keys: Mapping[str, object]) -> dict[str, object]:
        """A function's options. The keys that tileart has no use for become its keyword arguments."""
        if not callable(function):
            raise ConfigError(f"another package offers {describe(function)} here, not a function", "Mend that package.")
        ours = {key: value for key, value in keys.items() if self._has_key(_FUNCTION, key)}
        parameters = inspect.signature(function).parameters.values()
        keywords = [parameter.name for parameter in parameters if parameter.default is not parameter.empty]
        arguments = {}
        for key in keys.keys() - ours.keys():
            with about(key):
                keyword = pick(key, (*keywords, *self._keys_of(_FUNCTION)), "key")
            arguments[keyword] = keys[key]
        return ours | {"function": partial(function, **arguments)}

    def has_keys(self, name: str, keys: Iterable[object]) -> bool:
        """Whether an entry has all of these keys."""
        return all(self._has_key(name, key) for key in keys)

    def owners(self, *keys: object) -> list[str]:
        """The entries that have all of these keys."""
        return [name for name in self.entries if self.has_keys(name, keys)]

    def implied_entry(self, keys: Mapping[str, object], usual: str) -> str:
        """The entry for a section that names none: the usual one, unless the keys that are given belong to another."""
        if self.has_keys(usual, keys):
            return usual
        return next(iter(self.owners(*keys)), usual)

    def read_options(
        self, name: str, keys: Mapping[str, object], folder: Folder, model: type[Options] | None = None
    ) -> Any:
        """An entry's options, read from these keys, less those that the model's own conditions leave unused.

        `model` is a subclass of the entry's own to read them with.
        """
        options = self._read(name, keys, folder, model or self.entries[name].options)
        return settle_section(options, self.section, {f"{self.section}.{self.key}": name})

    def _read(self, name: str, keys: Mapping[str, object], folder: Folder, model: type[Options]) -> Options:
        """Validate the keys. With a menu within this one, they are first shared out between the two models."""
        if not issubclass(model, OptionsWithMenu):
            kept = self._drop_foreign_keys(name, keys)
            with about(self.section):
                return validate(model, kept, folder)
        inner = model.menu
        # The inner name is read first, since a slip in it is the likely cause of any unknown key.
        inner_name, kept = inner.split(keys)
        inner_name = inner_name or inner.usual
        kept = self._drop_foreign_keys(name, kept)
        outer_keys = {key: value for key, value in kept.items() if _has_field(model, key)}
        inner_keys = {key: value for key, value in kept.items() if key not in outer_keys}
        with about(self.section):
            outer_options = validate(model, outer_keys, folder)
        inner_options = inner._read(inner_name, inner_keys, folder, inner.entries[inner_name].options)
        return outer_options.with_chosen(inner_name, inner_options)

    def _drop_foreign_keys(self, name: str, keys: Mapping[str, object]) -> dict[str, object]:
        """The keys that this entry has. Another entry's is warned of, and an unknown one is refused."""
        kept = {}
        for key, value in keys.items():
            if self._has_key(name, key):
                kept[key] = value
            elif owners := self.owners(key):
                remedy = f"Remove it, or use {' or '.join(owners)}."
                warn_unused((self.section, key), f"it is no setting of {self.key}: {name}", remedy)
            else:
                remedy = suggest(str(key), dict.fromkeys((self.key, *self._keys_of(name))))
                raise ConfigError(f"unknown key '{key}'", remedy, setting=(self.section, key))
        return kept

    def _has_key(self, name: str, key: object) -> bool:
        model = self.entries[name].options
        if _has_field(model, key):
            return True
        if not issubclass(model, OptionsWithMenu):
            return False
        # Entries are imported as they are asked, so this stops at the first that has the key.
        inner = model.menu
        return normalise_name(key) == inner.key or any(inner._has_key(entry, key) for entry in inner.entries)

    def _keys_of(self, name: str) -> list[str]:
        """All of an entry's keys, with those of any menu within it."""
        model = self.entries[name].options
        keys = list(model.model_fields)
        if issubclass(model, OptionsWithMenu):
            keys.append(model.menu.key)
            for entry in model.menu.entries:
                keys += model.menu._keys_of(entry)
        return keys


def _has_field(model: type[Options], key: object) -> bool:
    return normalise_name(key) in map(normalise_name, model.model_fields)


class MenuPick(NamedTuple):
    """What a menu within a menu has picked."""

    name: str
    entry: Any
    options: Any


class OptionsWithMenu(Options):
    """Options of which one key picks an entry that has further options."""

    menu: ClassVar[Menu]
    _chosen_name: str = PrivateAttr()
    _chosen_options: Options = PrivateAttr()

    @property
    def chosen(self) -> MenuPick:
        return MenuPick(self._chosen_name, self.menu.entries[self._chosen_name], self._chosen_options)

    def with_chosen(self, name: str, options: Options) -> Self:
        """A copy that has picked this entry, with these options."""
        copy = self.model_copy()
        copy._chosen_name = name
        copy._chosen_options = options
        return copy


def names_in(options: Options) -> dict[str, str]:
    """What a menu within these options has picked, by its setting."""
    if not isinstance(options, OptionsWithMenu):
        return {}
    return {f"{options.menu.section}.{options.menu.key}": options.chosen.name}


def verdicts_of_model(options: Options) -> list[Verdict]:
    """What the conditions of these options' model say, and those of any that its menu has picked."""
    all_verdicts = verdicts(conditions_of(type(options)), options)
    if isinstance(options, OptionsWithMenu):
        all_verdicts += verdicts_of_model(options.chosen.options)
    return all_verdicts


def verdicts_of_entry(entry: Any, options: Options, situation: object) -> list[Verdict]:
    """What all the conditions of an entry say in this situation: its own, its model's, and any inner entry's."""
    all_verdicts = verdicts(entry.conditions, options, situation)
    if isinstance(options, OptionsWithMenu):
        all_verdicts += verdicts(options.chosen.entry.conditions, options.chosen.options, situation)
    return all_verdicts + verdicts_of_model(options)


def obey_in_section(options: _Model, section: str, verdict: Verdict, names: Mapping[str, str]) -> _Model:
    """`obey`, for a section whose keys may be shared between these options and those that their menu has picked."""
    obeyed = obey(options, section, verdict, names)
    if obeyed is not options or not isinstance(options, OptionsWithMenu):
        return obeyed
    name, _, inner_options = options.chosen
    obeyed_inner = obey(inner_options, section, verdict, names)
    return options if obeyed_inner is inner_options else options.with_chosen(name, obeyed_inner)


def settle_section(options: _Model, section: str, names: Mapping[str, str] = {}) -> _Model:
    """A section's options, once they have obeyed their model's conditions."""
    names = {**names, **names_in(options)}
    return settle(options, verdicts_of_model, lambda given, verdict: obey_in_section(given, section, verdict, names))
