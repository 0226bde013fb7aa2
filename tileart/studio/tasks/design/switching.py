"""Settings that decide what others mean. What a switch leaves with no meaning is set aside until it applies again."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field, JsonValue

from tileart.config.sections import GENERATOR, PRODUCT, STYLE
from tileart.generators import GENERATORS
from tileart.runtime.errors import ConfigError, Setting, TileartError
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.runtime.options import Options, normalise_name
from tileart.studio.tasks.design.tiles import NARROWING
from tileart.studio.tasks.editing.settings import setting, settings_in, with_comment, with_setting, without_comment

_INNER_MENUS = [entry.options.menu for entry in PRODUCT.entries.values() if issubclass(entry.options, OptionsWithMenu)]
_MENUS: dict[Setting, Menu] = {(menu.section, menu.key): menu for menu in (GENERATOR, STYLE, PRODUCT, *_INNER_MENUS)}
_TILES, _PINS = ("tileset", "tiles"), ("grid", "pins")
_OVERRULES: dict[Setting, tuple[Setting, ...]] = {
    **dict.fromkeys(_MENUS, ()),
    ("generator", "method"): (("tileset",), ("style",), _PINS),
    ("grid", "lattice"): (("tileset",), ("style",), _PINS),
    ("tileset", "name"): (("style",), _PINS),
    _TILES: (("style",), _PINS),
    ("product", "kind"): (("layers",),),
}
"""Each switch, and what may give way to it besides the other keys of its own section."""
Key = Annotated[str, Field(min_length=1, max_length=100)]
Steps = Annotated[tuple[Annotated[int, Field(strict=True, ge=0)] | Key, ...], Field(max_length=12)]


class Aside(Options):
    """A setting that a switch took out."""

    switch: Steps
    under: JsonValue = None
    """What the switch stood at."""
    setting: Steps
    value: JsonValue = None
    comment: str = ""


class Outcome(NamedTuple):
    text: str
    still_aside: tuple[Aside, ...]
    taken: tuple[Aside, ...] = ()
    """What this change sets aside."""
    fault: TileartError | None = None
    """What is still wrong after a switch."""


def member_of(path: Setting) -> Setting:
    """The way to the layer or chapter that a setting is in. It is empty for the config's own settings."""
    depth = 2 if path[0] == "layers" else 3 if path[:2] == ("product", "chapters") else 0
    return path[:depth] if len(path) > depth else ()


def switch_in(path: Setting) -> Setting | None:
    """The switch that this setting is, or is part of."""
    depth = len(member_of(path))
    return path[: depth + 2] if path[depth : depth + 2] in _OVERRULES else None


def switched(
    before: str, text: str, switch: Setting, aside: tuple[Aside, ...], fault_in: Callable[[str], TileartError | None]
) -> Outcome:
    """The text after a switch, less what no longer applies and with what applies again."""
    old, taken = settings_in(before), list[Aside]()

    def without(misfit: Setting, text: str) -> str:
        value, (text, comment) = setting(settings_in(text), *misfit), without_comment(text, misfit)
        taken.append(Aside(switch=switch, under=setting(old, *switch), setting=misfit, value=value, comment=comment))
        return with_setting(text, misfit, None)

    member = switch[:-2]
    for misfit in _misfits(setting(old, *member), setting(settings_in(text), *member), switch[-2:]):
        if setting(settings_in(text), *member, *misfit) is not None:
            text = without((*member, *misfit), text)
    text, rest = _brought_back(text, switch, aside)
    while blamed := _blamed(setting(settings_in(text), *member), switch[-2:], fault := fault_in(text)):
        text = without((*member, *blamed), text)
    newer = [one.setting for one in taken]
    return Outcome(text, tuple(one for one in rest if one.setting not in newer), tuple(taken), fault)


def _misfits(old: Any, new: Any, switch: Setting) -> Iterator[Setting]:
    """What would be no error, and yet was meant for what the switch stood at."""
    if switch == ("tileset", "name"):
        yield from (("tileset", key) for key in (*NARROWING, "tiles"))
    if switch == _TILES and _all_have_art(new) and not _all_have_art(old):
        yield from _style_keys(new)
    if menu := _MENUS.get(switch):
        name, keys = menu.split(setting(new, switch[0]))
        name = name or menu.usual
        yield from ((switch[0], key) for key in keys if name and menu.owners(key) and name not in menu.owners(key))
    if menu is PRODUCT and normalise_name(setting(new, *switch)) == "book":
        yield ("page",)  # a book has a trim size instead
    if menu is GENERATOR and _is_puzzle(new) and not _is_puzzle(old) and not setting(new, "grid", "mask"):
        yield from (("grid", "columns"), ("grid", "rows"))  # a puzzle's pieces set its size


def _all_have_art(config: Any) -> bool:
    tiles = setting(config, *_TILES)
    return isinstance(tiles, list) and all(setting(tile, "art") for tile in tiles)


def _is_puzzle(config: Any) -> bool:
    method = normalise_name(setting(config, "generator", "method"))
    return method in GENERATORS and bool(GENERATORS[method].puzzles)


def _style_keys(config: Any) -> list[Setting]:
    """The style's name, and then its options. The palette suits any style, so it stays."""
    section = setting(config, "style")
    keys = [key for key in section if normalise_name(key) != "palette"] if isinstance(section, dict) else []
    return [("style", key) for key in ("name", *keys)]


def _blamed(config: Any, switch: Setting, error: TileartError | None) -> Setting | None:
    """The setting that may go to mend this fault, if the switch can have caused it."""
    if not isinstance(error, ConfigError):
        return None
    blamed = tuple(map(str, error.setting[:2]))
    suspects = [one for one in _OVERRULES[switch] if blamed[: len(one)] == one]
    if blamed == switch == ("grid", "lattice"):
        suspects = [("tileset",)]
    elif suspects == [("style",)]:
        suspects = _style_keys(config)
    elif len(blamed) == 2 and blamed[0] == switch[0] != "grid" and normalise_name(blamed[1]) != switch[1]:
        suspects = [blamed]
    return next((one for one in suspects if setting(config, *one) is not None), None)


def _brought_back(text: str, switch: Setting, aside: tuple[Aside, ...]) -> tuple[str, list[Aside]]:
    """The text with what was set aside and may apply again, and the rest of what was set aside."""
    rest, menu = [], _MENUS.get(switch[-2:])
    for one in aside:
        data = settings_in(text)
        now, is_beside = setting(data, *switch), one.setting[:-1] == switch[:-1]
        applies = (now or menu.usual) in menu.owners(one.setting[-1]) if menu and is_beside else False
        if one.switch != switch or not (applies or normalise_name(now) == normalise_name(one.under)):
            rest.append(one)
        elif setting(data, *one.setting) is None:
            text = with_comment(with_setting(text, one.setting, one.value), one.setting, one.comment)
    return text, rest
