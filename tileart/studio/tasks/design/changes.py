"""What a control asks for: one setting changed, and those that then no longer apply set aside until they do."""

from typing import Annotated, NamedTuple

from pydantic import Field, JsonValue

from tileart.config.members import INHERITED
from tileart.config.sections import GENERATOR, PRODUCT, STYLE, Menu
from tileart.runtime.errors import ConfigError, Setting, TileartError
from tileart.runtime.options import Options, squash
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.editing import edited, setting, settings_in
from tileart.studio.tasks.design.tiles import NARROWING, retiled, with_every_tile
from tileart.studio.tasks.jobs import Draft, job_of

_MENUS: dict[Setting, Menu] = {(menu.section, menu.key): menu for menu in (GENERATOR, STYLE, PRODUCT)}
_MAY_GO_WITH: dict[Setting, tuple[Setting, ...]] = {
    ("generator", "method"): (("tileset",), ("style",)),
    ("grid", "lattice"): (("tileset",),),
}
"""Polyominoes take neither a tileset nor a style for tiles, and each lattice has tilesets of its own."""
_SWITCHES = (*_MENUS, *_MAY_GO_WITH, ("product", "process"), ("tileset", "name"))
_Key = Annotated[str, Field(min_length=1, max_length=100)]
Steps = Annotated[tuple[Annotated[int, Field(strict=True, ge=0)] | _Key, ...], Field(max_length=12)]


class Aside(Options):
    """A setting that a switch took out."""

    switch: Steps
    under: JsonValue = None
    """What the switch stood at."""
    setting: Steps
    value: JsonValue = None


class Change(Draft):
    setting: Steps = Field(min_length=1)
    value: JsonValue = None
    """Text, or lists and mappings of text."""
    is_yaml: bool = False
    """The value is a list or mapping, still to be read."""
    bare: _Key | None = None
    aside: tuple[Aside, ...] = Field((), max_length=200)


class TileChange(Draft):
    tile: _Key
    weight: _Key | None = None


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


def _with_own_section(text: str, path: Setting) -> str:
    """A member's section stands in place of the config's, so it begins as a copy of that."""
    data, own = settings_in(text), path[: len(member_of(path)) + 1]
    is_inherited = len(own) > 1 and own[-1] in INHERITED and own != path and setting(data, *own) is None
    return edited(text, own, setting(data, own[-1])) if is_inherited else text


def _fault(workspace: Workspace, draft: Draft, text: str) -> TileartError | None:
    try:
        job_of(workspace, Draft(text=text, path=draft.path))
    except TileartError as error:
        return error
    return None


def _unknown_keys(text: str, switch: Setting) -> list[Setting]:
    """The keys beside the switch that belong to something other than what it now names."""
    data, section = settings_in(text), switch[:-1]
    if switch[-2:] == ("tileset", "name"):
        return [(*section, key) for key in (*NARROWING, "tiles") if setting(data, *section, key)]
    if not (menu := _MENUS.get(switch[-2:])):
        return []
    name, keys = menu.split(setting(data, *section))
    return [(*section, key) for key in keys if name and menu.owners(key) and name not in menu.owners(key)]


def _blamed(text: str, switch: Setting, error: TileartError | None) -> Setting | None:
    """The setting that may go to mend this fault, if the switch can have caused it."""
    if not isinstance(error, ConfigError):
        return None
    member, own, blamed = switch[:-2], switch[-2:], tuple(map(str, error.setting[:2]))
    suspects = [other for other in _MAY_GO_WITH.get(own, ()) if blamed in (own, other, (*other, "name"))]
    if len(blamed) == 2 and blamed[0] == own[0] != "grid" and squash(blamed[1]) != own[1]:
        suspects = [blamed]
    return next(((*member, *one) for one in suspects if setting(settings_in(text), *member, *one) is not None), None)


def _brought_back(text: str, switch: Setting, aside: tuple[Aside, ...]) -> tuple[str, list[Aside]]:
    """The text with what was set aside and may apply again, and the rest of what was set aside."""
    rest, menu = [], _MENUS.get(switch[-2:])
    for one in aside:
        data = settings_in(text)
        now, is_beside = setting(data, *switch), one.setting[:-1] == switch[:-1]
        applies = now in menu.owners(one.setting[-1]) if menu and is_beside else False
        if one.switch != switch or not (applies or squash(now) == squash(one.under)):
            rest.append(one)
        elif setting(data, *one.setting) is None:
            text = edited(text, one.setting, one.value)
    return text, rest


def _switched(workspace: Workspace, asked: Change, text: str) -> Outcome:
    switch, taken = asked.setting, list[Aside]()
    under = setting(settings_in(asked.text), *switch)

    def without(misfit: Setting, text: str) -> str:
        taken.append(Aside(switch=switch, under=under, setting=misfit, value=setting(settings_in(text), *misfit)))
        return edited(text, misfit, None)

    for misfit in _unknown_keys(text, switch):
        text = without(misfit, text)
    text, rest = _brought_back(text, switch, asked.aside)
    while blamed := _blamed(text, switch, fault := _fault(workspace, asked, text)):
        text = without(blamed, text)
    return Outcome(text, tuple(rest), tuple(taken), fault)


def _as_text(value: JsonValue) -> JsonValue:
    """A value as reading it back from YAML will give it."""
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def outcome_of(workspace: Workspace, asked: Change) -> Outcome:
    """What a change would come to."""
    value = settings_in(f"value: {asked.value}", "the value").get("value") if asked.is_yaml else _as_text(asked.value)
    text = edited(_with_own_section(asked.text, asked.setting), asked.setting, value, asked.bare)
    is_switch = text != asked.text and asked.setting[len(member_of(asked.setting)) :] in _SWITCHES
    return _switched(workspace, asked, text) if is_switch else Outcome(text, asked.aside)


def change(workspace: Workspace, asked: Change) -> Json:
    """The new text and its settings, and what is now set aside."""
    outcome = outcome_of(workspace, asked)
    return {
        "text": outcome.text,
        "settings": settings_in(outcome.text),
        "dropped": [".".join(map(str, one.setting)) for one in outcome.taken],
        "aside": [one.model_dump() for one in (*outcome.still_aside, *outcome.taken)][-100:],
    }


def change_tile(workspace: Workspace, asked: TileChange) -> Json:
    """The text with a tile switched over, or given a weight."""
    tileset = with_every_tile(workspace, asked).spec.tileset
    text = retiled(asked.text, tileset, asked.tile, asked.weight)
    return {"text": text, "settings": settings_in(text), "dropped": []}
