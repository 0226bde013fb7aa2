"""Switches: the settings that decide what others mean, such as the method, the lattice or the product's kind.

Changing a switch should leave a config that works, and changing it back should lose nothing. So after a change:

1. Settings that were meant for the old choice are *set aside*. They leave the text, and the page keeps them.
2. Any that were set aside earlier, and apply again, are brought back.
3. While the config has an error that the switch can have caused, the setting to blame is set aside too.

A layer or a chapter is a *child*, with sections and switches of its own. Each step works within the switch's child.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field, JsonValue

from tileart.config.sections import GENERATOR, PRODUCT, STYLE
from tileart.generators import GENERATORS
from tileart.runtime.errors import ConfigError, Setting, TileartError
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.runtime.options import Options, normalise_name
from tileart.studio.tasks.design.tiles import TILE_CHOICE_KEYS
from tileart.studio.tasks.editing.comments import split_off_comment, with_comment
from tileart.studio.tasks.editing.settings import settings_in, value_at, with_setting

_INNER_MENUS: dict[str, Menu] = {
    kind: entry.options.menu for kind, entry in PRODUCT.entries.items() if issubclass(entry.options, OptionsWithMenu)
}
"""The menus within products, such as a sheet's processes."""
_MENUS: dict[Setting, Menu] = {(menu.section, menu.key): menu for menu in (GENERATOR, STYLE, PRODUCT)}
"""Each section's menu, by the setting that picks from it."""

_LATTICE = ("grid", "lattice")
_PINS = ("grid", "pins")
_STYLE = ("style",)
_TILESET = ("tileset",)
_TILESET_NAME = ("tileset", "name")
_TILES = ("tileset", "tiles")
_GIVES_WAY_TO: dict[Setting, tuple[Setting, ...]] = {
    **{(menu.section, menu.key): () for menu in (*_MENUS.values(), *_INNER_MENUS.values())},
    ("generator", "method"): (_TILESET, _STYLE, _PINS),
    _LATTICE: (_TILESET, _STYLE, _PINS),
    _TILESET_NAME: (_STYLE, _PINS),
    _TILES: (_STYLE, _PINS),
    ("product", "kind"): (("layers",),),
}
"""Each switch, and what may give way to it besides the other keys of its own section."""
_LISTS_OF_CHILDREN = (("layers",), ("product", "chapters"))

ShortText = Annotated[str, Field(min_length=1, max_length=100)]
_Index = Annotated[int, Field(strict=True, ge=0)]
SettingPath = Annotated[tuple[_Index | ShortText, ...], Field(max_length=12)]
"""A `Setting` that the page sends, within limits."""


class SetAside(Options):
    """A setting that a switch took out of the text."""

    switch: SettingPath
    under: JsonValue = None
    """The value that the switch had while the setting applied."""
    setting: SettingPath
    value: JsonValue = None
    comment: str = ""


class Outcome(NamedTuple):
    """What a change comes to."""

    text: str
    still_aside: tuple[SetAside, ...]
    newly_aside: tuple[SetAside, ...] = ()
    fault: TileartError | None = None
    """What is still wrong after a switch."""


def child_path_of(setting: Setting) -> Setting:
    """The path of the layer or chapter that a setting is in. It is empty for the config's own settings."""
    for list_path in _LISTS_OF_CHILDREN:
        depth = len(list_path) + 1  # with the child's number
        if setting[: len(list_path)] == list_path and len(setting) > depth:
            return setting[:depth]
    return ()


def switch_of(setting: Setting) -> Setting | None:
    """The path of the switch that a setting is, or is part of. None if it is no switch."""
    child_path = child_path_of(setting)
    section_and_key = setting[len(child_path) :][:2]
    return child_path + section_and_key if section_and_key in _GIVES_WAY_TO else None


def settle_switch(
    old_text: str,
    text: str,
    switch: Setting,
    aside: tuple[SetAside, ...],
    find_fault: Callable[[str], TileartError | None],
) -> Outcome:
    """Take the three steps above. `text` is `old_text` with the switch changed, and `find_fault` reads a text."""
    child_path = switch[:-2]
    section_and_key = switch[-2:]
    old_child = value_at(settings_in(old_text), *child_path)
    old_choice = value_at(old_child, *section_and_key)
    newly_aside = []

    def child_in(text: str) -> Any:
        return value_at(settings_in(text), *child_path)

    def set_aside(text: str, setting_in_child: Setting) -> str:
        setting = child_path + setting_in_child
        value = value_at(settings_in(text), *setting)
        text, comment = split_off_comment(text, setting)
        newly_aside.append(SetAside(switch=switch, under=old_choice, setting=setting, value=value, comment=comment))
        return with_setting(text, setting, None)

    for leftover in _leftovers(old_child, child_in(text), section_and_key):
        if value_at(child_in(text), *leftover) is not None:
            text = set_aside(text, leftover)

    text, still_aside = _bring_back(text, switch, aside)

    fault = find_fault(text)
    while culprit := _setting_to_blame(child_in(text), section_and_key, fault):
        text = set_aside(text, culprit)
        fault = find_fault(text)

    # Of two values for one setting, only the newer is kept.
    newer_settings = [entry.setting for entry in newly_aside]
    still_aside = [entry for entry in still_aside if entry.setting not in newer_settings]
    return Outcome(text, tuple(still_aside), tuple(newly_aside), fault)


def _leftovers(old_config: Any, config: Any, switch: Setting) -> Iterator[Setting]:
    """The settings that were meant for a switch's old choice, although they may cause no error. Not all need be set."""
    if switch == _TILESET_NAME:
        for key in (*TILE_CHOICE_KEYS, "tiles"):
            yield "tileset", key
    if switch == _TILES and _all_tiles_have_art(config) and not _all_tiles_have_art(old_config):
        yield from _style_settings(config)  # any other style would hide the art

    menu = _menu_of(switch, config)
    if menu:
        name, keys = menu.split(value_at(config, menu.section))
        name = name or menu.usual
        for key in keys:
            owners = menu.owners(key)
            if name and owners and name not in owners:
                yield menu.section, key
    if menu is PRODUCT and normalise_name(value_at(config, *switch)) == "book":
        yield ("page",)  # a book has a trim size instead
    if menu is GENERATOR:
        has_become_a_puzzle = _is_puzzle(config) and not _is_puzzle(old_config)
        if has_become_a_puzzle and not value_at(config, "grid", "mask"):  # its pieces then set its size
            yield "grid", "columns"
            yield "grid", "rows"


def _menu_of(switch: Setting, config: Any) -> Menu | None:
    """The menu that a switch picks from, if it has one. Several products have a `process`, each with its own menu."""
    if switch in _MENUS or switch[0] != PRODUCT.section:
        return _MENUS.get(switch)
    kind = normalise_name(value_at(config, PRODUCT.section, PRODUCT.key))
    return _INNER_MENUS.get(kind, _INNER_MENUS[PRODUCT.owners(switch[1])[0]])


def _all_tiles_have_art(config: Any) -> bool:
    tiles = value_at(config, *_TILES)
    return isinstance(tiles, list) and all(value_at(tile, "art") for tile in tiles)


def _is_puzzle(config: Any) -> bool:
    method = normalise_name(value_at(config, "generator", "method"))
    return method in GENERATORS and bool(GENERATORS[method].puzzles)


def _style_settings(config: Any) -> list[Setting]:
    """The style's name, and then its options. The palette suits any style, so it is left out."""
    keys = ["name"]
    section = value_at(config, "style")
    if isinstance(section, dict):
        keys += [key for key in section if normalise_name(key) != "palette"]
    return [("style", key) for key in keys]


def _bring_back(text: str, switch: Setting, aside: tuple[SetAside, ...]) -> tuple[str, list[SetAside]]:
    """Put back what this switch set aside and applies again. Return the text, and what stays aside."""
    still_aside = []
    for entry in aside:
        config = settings_in(text)
        if entry.switch != switch or not _applies_again(entry, config):
            still_aside.append(entry)
        elif value_at(config, *entry.setting) is None:  # or else the user has given it a newer value
            text = with_setting(text, entry.setting, entry.value)
            text = with_comment(text, entry.setting, entry.comment)
    return text, still_aside


def _applies_again(entry: SetAside, config: Any) -> bool:
    """Whether a setting's switch is back where it was, or is at another choice that has the same option."""
    choice = value_at(config, *entry.switch)
    if normalise_name(choice) == normalise_name(entry.under):
        return True
    menu = _menu_of(entry.switch[-2:], value_at(config, *entry.switch[:-2]))
    is_in_same_section = entry.setting[:-1] == entry.switch[:-1]
    if not menu or not is_in_same_section:
        return False
    return (choice or menu.usual) in menu.owners(entry.setting[-1])


def _setting_to_blame(config: Any, switch: Setting, fault: TileartError | None) -> Setting | None:
    """The setting that may go to mend a fault, if the switch can have caused that."""
    if not isinstance(fault, ConfigError):
        return None
    faulty_setting = tuple(map(str, fault.setting[:2]))
    for suspect in _suspects(config, switch, faulty_setting):
        if value_at(config, *suspect) is not None:
            return suspect
    return None


def _suspects(config: Any, switch: Setting, faulty_setting: tuple[str, ...]) -> list[Setting]:
    """What may give way to a switch when an error names this setting, in the order in which to try them."""
    if faulty_setting == switch == _LATTICE:
        return [_TILESET]  # its tiles do not fit the new cells
    if len(faulty_setting) == 2:
        section, key = faulty_setting
        is_beside_switch = section == switch[0] and normalise_name(key) != switch[1]
        if is_beside_switch and section != "grid":  # a grid's size and mask are the user's, whatever the lattice
            return [faulty_setting]
    suspects = [setting for setting in _GIVES_WAY_TO[switch] if faulty_setting[: len(setting)] == setting]
    return _style_settings(config) if suspects == [_STYLE] else suspects
