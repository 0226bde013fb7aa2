"""The pictures of a config's tiles, and switching and weighting them."""

from dataclasses import replace
from typing import Any

from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.model.tiles import Tile, TileSet, edge_as_data
from tileart.parts.cards import fit_picture
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import as_list
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.editing.settings import setting, settings_in, with_setting
from tileart.studio.tasks.jobs import Draft, job_of, written_children

NARROWING = ("include", "exclude", "weights")
_THUMBNAIL_MM = 16


def with_every_tile(workspace: Workspace, draft: Draft) -> Job:
    text = draft.text
    for key in NARROWING:
        text = with_setting(text, ("tileset", key), None)
    return job_of(workspace, Draft(text=text, path=draft.path))


def shows_tiles(job: Job) -> bool:
    """Whether the job has one set of tiles, all of one shape, to choose among."""
    if job.situation.is_stored or written_children(job) or not job.spec.tileset:
        return False
    return bool(LATTICES[job.situation.lattice].tile_shape)


def _written_out(tileset: TileSet, tile: Tile, weight: float) -> Json:
    """The tile as a config would list it among its own."""
    usual = {"weight": 1, "count": 1, "rotate": False, "links": ()}
    own = {
        "weight": weight,
        "count": tile.count,
        "rotate": tileset.may_turn(tileset.numbers[tile.id]),
        "links": tile.links,
    }
    unusual = {key: value for key, value in own.items() if value != usual[key]}
    return {"id": tile.id, "edges": [*map(edge_as_data, tile.edges)], **unusual}


def pictures(job: Job, whole: Job) -> list[Json]:
    """Each tile of the whole set, and what the job does with it."""
    from tileart.formats.svg import page_as_svg

    tileset, used = whole.spec.tiles, {tile.id: tile.weight for tile in job.spec.tiles.tiles}
    look = whole.look if job.look.style.fault_with(tileset) else job.look
    look = replace(look, options=look.options.model_copy(update={"colouring": None}))
    look = look if set(tileset.labels) <= set(look.context.labels) else look.with_context(labels=tileset.labels)
    box = Box(0, 0, _THUMBNAIL_MM, _THUMBNAIL_MM)
    return [
        {
            "id": tile.id,
            "written": None if tileset.has_art else _written_out(tileset, tile, used.get(tile.id, tile.weight)),
            "turns": tileset.sides if tileset.may_turn(tileset.numbers[tile.id]) else 1,
            "on": tile.id in used,
            "weight": used.get(tile.id, tile.weight),
            "svg": page_as_svg(
                Page(box.width, box.height, fit_picture(look.picture(tile), box)[:1], look.palette.paper)
            ),
        }
        for tile in tileset.tiles
    ]


def retiled(text: str, tileset: TileSet, tile: str, weight: str | None) -> str:
    """The text with the tile given this weight or, for None, switched over."""
    number, data = tileset.find(tile)[0], settings_in(text)
    listed: Any = [as_list(setting(data, "tileset", key)) for key in NARROWING[:2]]
    include, exclude = listed[0], listed[1] or []

    def others(names: list[str]) -> list[str]:
        return [name for name in names if tileset.find(str(name))[0] != number]

    weights = list(setting(data, "tileset", "weights") or {})
    spelling = next((name for name in weights if name not in others(weights)), tile)
    was_on = (include is None or others(include) != include) and others(exclude) == exclude
    if was_on and weight is None:
        off = {tileset.find(str(name))[0] for name in exclude}
        if all(tileset.find(name)[0] in off for name in others(include or list(tileset.numbers))):
            raise ConfigError("this is the last tile", "Switch another on first.")
        text = with_setting(text, ("tileset", "weights", spelling), None)
        key, names = ("exclude", [*exclude, tile]) if include is None else ("include", others(include))
        return with_setting(text, ("tileset", key), names)
    if not was_on:
        text = with_setting(text, ("tileset", "exclude"), others(exclude) or None)
        if include is not None and others(include) == include:
            text = with_setting(text, ("tileset", "include"), [*include, tile])
    usual = weight in (None, "", f"{tileset.tiles[number].weight:g}")
    return with_setting(text, ("tileset", "weights", spelling), None if usual else weight)
