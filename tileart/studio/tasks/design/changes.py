"""What a control asks for: one setting changed, and those that then no longer apply dropped."""

from typing import Annotated

from pydantic import Field

from tileart.config.sections import GENERATOR, PRODUCT, STYLE, Menu
from tileart.runtime.errors import ConfigError, TileartError
from tileart.runtime.options import squash
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.editing import edited, setting, settings_in
from tileart.studio.tasks.design.tiles import NARROWING, retiled, with_every_tile
from tileart.studio.tasks.jobs import Draft, job_of

_MENUS: dict[tuple[str, ...], Menu] = {(menu.section, menu.key): menu for menu in (GENERATOR, STYLE, PRODUCT)}
_Key = Annotated[str, Field(min_length=1, max_length=100)]
_Text = Annotated[str, Field(max_length=2**18)]


class Change(Draft):
    setting: tuple[_Key, ...] = Field(min_length=1, max_length=6)
    value: _Text | list[_Text] | None = None
    is_yaml: bool = False
    """The value is a list or mapping, still to be read."""
    bare: _Key | None = None


class TileChange(Draft):
    tile: _Key
    weight: _Key | None = None


def _misfit(workspace: Workspace, draft: Draft, switched: tuple[str, ...]) -> tuple[str, ...] | None:
    """A setting that the switch has left with no meaning."""
    data, section = settings_in(draft.text), switched[0]
    if switched == ("tileset", "name"):
        return next(((section, key) for key in (*NARROWING, "tiles") if setting(data, section, key)), None)
    if (menu := _MENUS.get(switched)) and (parts := menu.split(setting(data, section)))[0]:
        for key in parts[1]:
            if menu.owners(key) and parts[0] not in menu.owners(key):
                return section, key
    try:
        job_of(workspace, draft)
    except TileartError as error:
        blamed = tuple(map(str, error.setting[:2]))
        own = len(blamed) == 2 and blamed[0] == section and squash(blamed[1]) != switched[1]
        # Polyominoes take neither a tileset nor a style for tiles.
        foreign = section == "generator" and blamed in (("tileset",), ("style", "name"))
        if isinstance(error, ConfigError) and (own or foreign) and setting(data, *blamed) is not None:
            return blamed if own else blamed[:1]
    return None


def change(workspace: Workspace, asked: Change) -> Json:
    value = settings_in(f"value: {asked.value}", "the value").get("value") if asked.is_yaml else asked.value
    text, dropped = edited(asked.text, asked.setting, value, asked.bare), []
    if text != asked.text and asked.setting in (*_MENUS, ("product", "process"), ("tileset", "name")):
        while misfit := _misfit(workspace, Draft(text=text, path=asked.path), asked.setting):
            text, before = edited(text, misfit, None), text
            if text == before:
                break
            dropped.append(".".join(misfit))
    return {"text": text, "dropped": dropped}


def change_tile(workspace: Workspace, asked: TileChange) -> Json:
    tileset = with_every_tile(workspace, asked).spec.tileset
    return {"text": retiled(asked.text, tileset, asked.tile, asked.weight), "dropped": []}
