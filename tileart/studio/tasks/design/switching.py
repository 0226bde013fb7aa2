"""Switches: the settings that decide what others mean, such as the method, the lattice or the product's kind.

Changing a switch should leave a config that works, and changing it back should lose nothing. So after a change:

1. Settings that were meant for the old choice are *set aside* (`aside.py`).
2. Any that were set aside earlier, and may apply again, are brought back.
3. What the old product said is carried to its counterparts in the new one (`counterparts.py`).
4. While the config has an error that the switch can have caused, the setting to blame is set aside too.
5. So are the settings beside the switch that it has left with no effect.

A layer or a chapter is a *child*, with sections and switches of its own. Each step works within the switch's child.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tileart.config.job import Job
from tileart.config.sections import GENERATOR, PRODUCT, STYLE
from tileart.generators import GENERATORS
from tileart.runtime.errors import ConfigError, Setting, TileartError
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.runtime.options import normalise_name
from tileart.studio.tasks.design.aside import SetAside, put_back, take_out
from tileart.studio.tasks.design.counterparts import Carried, carry_over
from tileart.studio.tasks.design.tiles import TILE_CHOICE_KEYS
from tileart.studio.tasks.editing.settings import settings_in, value_at

_INNER_MENUS: dict[str, Menu] = {
    kind: entry.options.menu for kind, entry in PRODUCT.entries.items() if issubclass(entry.options, OptionsWithMenu)
}
"""The menus within products, such as a sheet's processes."""
_MENUS: dict[Setting, Menu] = {(menu.section, menu.key): menu for menu in (GENERATOR, STYLE, PRODUCT)}
"""Each section's menu, by the setting that picks from it."""

_KIND = ("product", "kind")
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
    _KIND: (("layers",),),
}
"""Each switch, and what may give way to it besides the other keys of its own section."""
_LISTS_OF_CHILDREN = (("layers",), ("product", "chapters"))


_Read = Callable[[str], Job | TileartError]
"""Gives the job of a config's text, or else its error."""


class Outcome(NamedTuple):
    """What a change comes to."""

    text: str
    aside: tuple[SetAside, ...]
    """All that is now set aside, with the newest last."""
    dropped: tuple[Setting, ...] = ()
    """The settings that this change took out, and that have no counterpart."""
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


def settle_switch(old_text: str, text: str, switch: Setting, aside: tuple[SetAside, ...], read: _Read) -> Outcome:
    """Take the steps above. `text` is `old_text` with the switch changed."""
    child_path = switch[:-2]
    section_and_key = switch[-2:]
    old_config = settings_in(old_text)
    old_choice = value_at(old_config, *switch)
    newly_aside = []

    def child_in(text: str) -> Any:
        return value_at(settings_in(text), *child_path)

    def set_aside(text: str, setting_in_child: Setting) -> str:
        if value_at(child_in(text), *setting_in_child) is None:
            return text
        text, entry = take_out(text, child_path + setting_in_child, switch, old_choice)
        newly_aside.append(entry)
        return text

    for leftover in _leftovers(value_at(old_config, *child_path), child_in(text), section_and_key):
        text = set_aside(text, leftover)

    text, still_aside = _bring_back(text, switch, aside)

    carried = Carried(text)
    if switch == _KIND:
        carried = carry_over(old_config, text, _kind_of(old_config), _kind_of(settings_in(text)))
    text = carried.text

    result = read(text)
    while culprit := _setting_to_blame(child_in(text), section_and_key, result):
        text = set_aside(text, culprit)
        result = read(text)

    if idle_settings := _idle_beside(switch, result, text):
        idle_before = _idle_beside(switch, read(old_text), old_text)
        for setting in idle_settings:
            if setting not in idle_before:
                text = set_aside(text, setting)

    # Of two values for one setting, only the newer is kept.
    newer_settings = [entry.setting for entry in newly_aside]
    kept_aside = [entry for entry in still_aside if entry.setting not in newer_settings]
    kept_aside += [entry for entry in newly_aside if entry.setting not in carried.implied or entry.has_comments]
    # One that came back only to go again was never seen to leave.
    dropped = [setting for setting in newer_settings if value_at(old_config, *setting) is not None]
    dropped = [setting for setting in dropped if setting not in carried.kept]
    return Outcome(text, tuple(kept_aside), tuple(dropped), None if isinstance(result, Job) else result)


def _kind_of(config: Any) -> str:
    """The product that a config names, or that its keys imply."""
    if kind := value_at(config, *_KIND):
        return normalise_name(kind)
    _, keys = PRODUCT.split(value_at(config, PRODUCT.section))
    return PRODUCT.implied_entry(keys, "poster")


def _idle_beside(switch: Setting, result: Job | TileartError, text: str) -> list[Setting]:
    """The settings in a switch's section that the text gives, and that have no effect on its job."""
    *child_path, section, _ = switch
    if not isinstance(result, Job) or section == "grid":
        return []
    job = result.children[int(child_path[-1])] if child_path else result
    config = value_at(settings_in(text), *child_path)
    idle: list[Setting] = [tuple(name.split(".")) for name in job.idle if name.startswith(f"{section}.")]
    if section == PRODUCT.section and isinstance(job.options, OptionsWithMenu):
        _, keys = PRODUCT.split(value_at(config, section))
        idle += [(section, key) for key in keys if not _takes_key(job.options, key)]
    return [setting for setting in idle if setting not in _GIVES_WAY_TO and value_at(config, *setting) is not None]


def _takes_key(options: OptionsWithMenu, key: str) -> bool:
    """Whether a key belongs to a product itself or to the process that it has picked, and not only to another."""
    is_own_key = normalise_name(key) in map(normalise_name, type(options).model_fields)
    return is_own_key or options.menu.has_keys(options.chosen.name, [key])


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
    """Put back what was set aside and may apply again. Return the text, and what stays aside."""
    still_aside = []
    for entry in aside:
        config = settings_in(text)
        if not _may_apply_again(entry, switch, config):
            still_aside.append(entry)
        elif value_at(config, *entry.setting) is None:  # or else the user has given it a newer value
            text = put_back(text, entry)
    return text, still_aside


def _may_apply_again(entry: SetAside, switch: Setting, config: Any) -> bool:
    """Whether a setting's switch is back where it was, or its section now names an entry that has the same option."""
    is_same_switch = entry.switch == switch
    if is_same_switch and normalise_name(value_at(config, *switch)) == normalise_name(entry.under):
        return True
    section_path = switch[:-1]
    if entry.switch[:-1] != section_path or entry.setting[: len(section_path)] != section_path:
        return False
    if entry.setting == switch:
        return False  # the user has just chosen
    key = entry.setting[len(section_path)]
    menus = [menu for menu in _MENUS.values() if menu.section == switch[-2]]
    return any(value_at(config, *section_path, menu.key) in menu.owners(key) for menu in menus)


def _setting_to_blame(config: Any, switch: Setting, fault: Job | TileartError) -> Setting | None:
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
