"""The pictures of a config's tiles, and switching them off and on and weighting them.

A tile is on unless the tileset's `exclude` lists it, or it has an `include` that does not. A config may spell a tile's
name in several ways, so names are always compared by the tile that they find.
"""

from dataclasses import replace
from typing import Any

from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import Tile, TileSet, edge_as_data
from tileart.parts.cards import fit_picture
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import as_list
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.editing.settings import settings_in, value_at, with_setting
from tileart.studio.tasks.jobs import Draft, job_of, written_children
from tileart.styles.look import Look

TILE_CHOICE_KEYS = ("include", "exclude", "weights")
"""The keys of the tileset's section that choose among its tiles."""
_THUMBNAIL = Box(0, 0, 16, 16)
"""In millimetres."""


def job_with_every_tile(workspace: Workspace, draft: Draft) -> Job:
    """The job that the draft would have if it used its whole tileset, with the usual weights."""
    text = draft.text
    for key in TILE_CHOICE_KEYS:
        text = with_setting(text, ("tileset", key), None)
    return job_of(workspace, Draft(text=text, path=draft.path))


def shows_tiles(job: Job) -> bool:
    """Whether the job has one set of tiles, all of one shape, to choose among."""
    if job.situation.is_stored or written_children(job) or not job.spec.tileset:
        return False
    return bool(LATTICES[job.situation.lattice].tile_shape)


# Showing


def describe_tiles(job: Job, whole_job: Job) -> list[Json]:
    """Each tile of `whole_job`, which has every tile, and what `job` does with it."""
    tileset = whole_job.spec.tiles
    weights_in_use = {tile.id: tile.weight for tile in job.spec.tiles.tiles}
    look = _look_for_thumbnails(job, whole_job)
    descriptions = []
    for number, tile in enumerate(tileset.tiles):
        weight = weights_in_use.get(tile.id, tile.weight)
        may_turn = tileset.may_turn(number)
        descriptions.append(
            {
                "id": tile.id,
                "written": None if tileset.has_art else _as_config_entry(tile, weight, may_turn),
                "turns": tileset.sides if may_turn else 1,
                "on": tile.id in weights_in_use,
                "weight": weight,
                "svg": _draw_thumbnail(tile, look),
            }
        )
    return descriptions


def _look_for_thumbnails(job: Job, whole_job: Job) -> Look:
    """The job's look, as far as it can draw the tiles that are off too. A lone tile has no colouring."""
    tileset = whole_job.spec.tiles
    look = whole_job.look if job.look.style.fault_with(tileset) else job.look
    look = replace(look, options=look.options.model_copy(update={"colouring": None}))
    if not set(tileset.labels) <= set(look.context.labels):
        look = look.with_context(labels=tileset.labels)
    return look


def _draw_thumbnail(tile: Tile, look: Look) -> str:
    picture, _ = fit_picture(look.picture(tile), _THUMBNAIL)
    return page_as_svg(Page(_THUMBNAIL.width, _THUMBNAIL.height, (picture,), look.palette.paper))


def _as_config_entry(tile: Tile, weight: float, may_turn: bool) -> Json:
    """A tile as a config would list it under `tiles`, without the keys that have their defaults."""
    entry: Json = {"id": tile.id, "edges": [edge_as_data(edge) for edge in tile.edges]}
    if weight != 1:
        entry["weight"] = weight
    if tile.count != 1:
        entry["count"] = tile.count
    if may_turn:
        entry["rotate"] = True
    if tile.links:
        entry["links"] = tile.links
    return entry


# Changing. In each of these, `tileset` has every tile, and `name` is the one that was clicked.


def toggle_tile(text: str, tileset: TileSet, name: str) -> str:
    """Switch a tile off if it is on, and on if it is off. Either way, it loses any weight that it was given."""
    tiles_on = _tiles_on(text, tileset)
    number = _number_of(tileset, name)
    if number not in tiles_on:
        return with_weight(text, tileset, name, "")
    if tiles_on == {number}:
        raise ConfigError("this is the last tile", "Switch another on first.")
    include, exclude = _include_and_exclude(text)
    text = _set_weight(text, tileset, name, None)
    if include is None:
        return with_setting(text, ("tileset", "exclude"), [*exclude, name])
    return with_setting(text, ("tileset", "include"), _without_tile(include, tileset, number))


def with_weight(text: str, tileset: TileSet, name: str, weight: str) -> str:
    """The text with a tile on, and given this weight. An empty weight is the tile's usual one."""
    number = _number_of(tileset, name)
    if number not in _tiles_on(text, tileset):
        include, exclude = _include_and_exclude(text)
        text = with_setting(text, ("tileset", "exclude"), _without_tile(exclude, tileset, number) or None)
        if include is not None and number not in _numbers_of(tileset, include):
            text = with_setting(text, ("tileset", "include"), [*include, name])
    is_usual = weight in ("", f"{tileset.tiles[number].weight:g}")
    return _set_weight(text, tileset, name, None if is_usual else weight)


def _set_weight(text: str, tileset: TileSet, name: str, weight: str | None) -> str:
    """Write or remove a tile's weight, under the spelling that the config already has for it."""
    number = _number_of(tileset, name)
    weights = value_at(settings_in(text), "tileset", "weights") or {}
    spellings = [key for key in weights if _number_of(tileset, key) == number]
    return with_setting(text, ("tileset", "weights", spellings[0] if spellings else name), weight)


def _include_and_exclude(text: str) -> tuple[list[str] | None, list[str]]:
    """The names in the config's two lists. With no `include`, the first is None."""
    config = settings_in(text)
    include: Any = as_list(value_at(config, "tileset", "include"))
    exclude: Any = as_list(value_at(config, "tileset", "exclude"))
    return include, exclude or []


def _tiles_on(text: str, tileset: TileSet) -> set[int]:
    include, exclude = _include_and_exclude(text)
    included = set(range(len(tileset.tiles))) if include is None else _numbers_of(tileset, include)
    return included - _numbers_of(tileset, exclude)


def _number_of(tileset: TileSet, name: object) -> int:
    number, _ = tileset.find(str(name))
    return number


def _numbers_of(tileset: TileSet, names: list[str]) -> set[int]:
    return {_number_of(tileset, name) for name in names}


def _without_tile(names: list[str], tileset: TileSet, number: int) -> list[str]:
    return [name for name in names if _number_of(tileset, name) != number]
