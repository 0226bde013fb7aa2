"""Solids for a 3D printer: tiles with a raised or sunk pattern, a puzzle's pieces, and their tray."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Page, Solid, Text
from tileart.drawing.pictures import Picture
from tileart.geometry import paths, polyforms
from tileart.geometry.shapes import CENTRE, xy
from tileart.geometry.units import show_mm
from tileart.parts.aperiodic import marks_of
from tileart.parts.cards import cards_that_fit, draw_list
from tileart.parts.cutouts import Cutout, tile_about
from tileart.parts.part import Part, as_table
from tileart.products.base import Defaults
from tileart.products.sheet import fittings, marbles
from tileart.products.sheet.marbles import Links
from tileart.products.sheet.options import ReliefOptions, SolidOptions
from tileart.products.sheet.process import TRAY_CLEARANCE, PartSet, Process
from tileart.runtime.errors import ConfigError, about
from tileart.styles.courses import open_sides
from tileart.typeset.lines import depth, further_room, shrink_or_wrap, stacked
from tileart.typeset.paper import Paper, roomy

_ALIKE = 2e-4
"""The share of a tile by which two patterns may differ and be one."""
_FLOOR = 2.0
_SUNK = 0.7
"""The share of a piece that lies within the tray. The rest stands proud, to be picked up by."""
_LEAST_MOVE = 0.005
"""Cells that meet at a corner would share one edge of the mesh, which is not watertight, so they never quite do."""
_OVERSHOOT = 1.0
"""The pocket runs on past the tile, since faces that coincide leave slivers."""
_WELD = 0.004
"""Shapes that touch at a point would meet along one edge of the mesh, which is not watertight. They are swollen."""
_MARBLE_TILE_TOP = 1.0
"""How much of a marble tile's top has the second colour. The grooves show the first, for one change of filament."""


class _Model(NamedTuple):
    """One shape to print, which stands for all the tiles that have it."""

    part: Part
    ids: str
    links: Links


def relief(
    name: str, picture: Picture, size: float, outline: paths.Path, options: ReliefOptions, tabs: float = 0
) -> Solid:
    """A tile of `size` with its pattern. `outline` is measured from the picture's origin."""
    from tileart.drawing import areas

    if options.relief == "sunk":
        _require_floor(options.depth, options.thickness)
    shape = picture.shape
    larger = size * shape.grown((_OVERSHOOT + tabs) / size)
    area = areas.pattern(areas.reframed(picture, _OVERSHOOT + tabs, size), larger)
    area = area.buffer(_WELD, join_style="bevel").simplify(_WELD / 4)
    if options.relief == "raised":
        frame = paths.scaled(shape.outline, shape.grown(-_OVERSHOOT / 2 / larger))
        area = areas.filled(paths.placed(frame, (0, 0), larger)).difference(area)
    corner, shift = paths.bounds(outline), (size - larger) / 2
    pocket = paths.placed(areas.as_path(area), (shift - corner.left, shift - corner.top))
    height = options.thickness + options.depth * (options.relief == "raised")
    return Solid(name, _at_origin(outline), height, pocket, options.depth, options.relief == "raised")


def _require_floor(depth: float, thickness: float) -> None:
    if depth >= thickness:
        cause = f"a pattern sunk by {show_mm(depth)} would go right through {show_mm(thickness)}"
        raise ConfigError(cause, "Make it shallower, or the tile thicker.", setting=("product", "depth"))


def _at_origin(outline: paths.Path) -> paths.Path:
    corner = paths.bounds(outline)
    return paths.placed(outline, (-corner.left, -corner.top))


def _tile(part: Part, made: PartSet, options: SolidOptions, links: Links) -> Solid:
    outline = (
        tile_about(part, CENTRE * made.size, made.size).grown(-options.clearance / 2).outline(0, options.corner_radius)
    )
    if options.connectors == "tabs":
        outline = fittings.with_tabs(made, options)
    corner = paths.bounds(outline)
    if options.marble:
        grooves = marbles.grooves(made, options.marble, options.thickness, links, (-corner.left, -corner.top))
        solid = Solid(part.id, _at_origin(outline), options.thickness, (), _MARBLE_TILE_TOP, True, grooves)
    else:
        solid = relief(part.id, part.picture, made.size, outline, options, _reach(options, made))
    if options.connectors == "magnets":
        slots = paths.placed(fittings.magnet_slots(made, options), (-corner.left, -corner.top))
        solid = replace(solid, slots=slots, slot_height=options.magnet[0] + options.clearance)
    return solid


def _reach(options: SolidOptions, made: PartSet) -> float:
    return fittings.tab_reach(made) if options.connectors == "tabs" and made.tileset else 0


def _models(made: PartSet, options: SolidOptions) -> list[_Model]:
    """One for each different shape, however it is turned, and then any cups for a marble."""
    assert made.tileset
    links = {tile.id: tile.links or [open_sides(tile)] for tile in made.tileset.tiles}
    groups = _alike_in_grooves(made, links) if options.marble else _alike_in_pattern(made)
    models = []
    for group in groups:
        merged = replace(group[0], needed=sum(part.needed for part in group), spare=sum(part.spare for part in group))
        models.append(_Model(merged, " = ".join(part.id for part in group), links[merged.id]))
    for cup_links, count in _cups(made, options, models).items():
        cup = marbles.cup_part(cup_links, count, made)
        models.append(_Model(cup, cup.id, cup_links))
    return models


def _alike_in_grooves(made: PartSet, links: Mapping[str, Links]) -> list[list[Part]]:
    groups: dict[Links, list[Part]] = {}
    for part in made.parts:
        groups.setdefault(marbles.canonical_links(links[part.id], made.shape.sides), []).append(part)
    return list(groups.values())


def _alike_in_pattern(made: PartSet) -> list[list[Part]]:
    from shapely.affinity import rotate

    from tileart.drawing.areas import pattern

    found: list[tuple[Any, list[Part]]] = []
    for part in made.parts:
        area, sides = pattern(part.picture, made.size), made.shape.sides
        views = [rotate(area, 360 / sides * n, xy(CENTRE * made.size)) for n in range(sides)]
        near = (
            own
            for other, own in found
            if abs(other.area - area.area) < _ALIKE * made.size**2
            and any(other.symmetric_difference(view.buffer(0)).area < _ALIKE * made.size**2 for view in views)
        )
        if same := next(near, None):
            same.append(part)
        else:
            found.append((area, [part]))
    return [group for _, group in found]


def _cups(made: PartSet, options: SolidOptions, models: Sequence[_Model]) -> Counter[Links]:
    """The further tiles that a marble needs to come to rest in: how many of each kind."""
    if not options.marble:
        return Counter()
    if made.layouts:
        has_own_tray = options.tray is True and len(made.layouts) == 1  # whose rim closes every open end
        return Counter() if has_own_tray else marbles.cups_for_open_ends(made.layouts)
    has_dead_ends = any(len(model.links[0]) == 1 for model in models)
    return Counter() if has_dead_ends else Counter({((0,),): 2})  # for the start and the end


def _solid(part: Part, size: float, options: SolidOptions) -> Solid:
    move, radius = options.clearance / 2, options.corner_radius
    move, own = max(move, _LEAST_MOVE), Cutout(part, part.cells, (0, 0), size)
    if part.face and (marks := marks_of(part.face, size)):
        # The pattern is swollen, so that where it meets the edge it cuts right through.
        from tileart.drawing.areas import as_path, filled

        outline = own.outline(move, radius)
        depth = options.depth if "depth" in options.model_fields_set else min(options.depth, options.thickness / 2)
        _require_floor(depth, options.thickness)
        pocket, box = as_path(filled(marks).buffer(10 * _WELD, join_style="bevel")), paths.bounds(outline)
        return Solid(
            part.id, _at_origin(outline), options.thickness, paths.placed(pocket, (-box.left, -box.top)), depth, False
        )
    if not part.rim:
        return Solid(part.id, _at_origin(own.outline(move, radius)), options.thickness, (), 0)
    tray, depth = replace(own, at=(-own.box.left, -own.box.top)), _SUNK * options.thickness
    return Solid(part.id, tray.edge(), _FLOOR + depth, tray.outline(-move, radius), depth)


def _tray_for_tiles(given: SolidOptions, tiles: PartSet, part: Part) -> Document:
    """A tray that fits the tiles closely, with a notch for each tab. For a marble, its rim stands above them."""
    import shapely

    from tileart.drawing.areas import as_path, filled

    play = given.clearance if "clearance" in given.model_fields_set else TRAY_CLEARANCE
    options = fittings.settled(given, tiles)
    tray = Cutout(part, part.cells, (0, 0), tiles.size)
    tray = replace(tray, at=(-tray.box.left, -tray.box.top))
    move = max(play / 2, _LEAST_MOVE)
    opening = tray.outline(-move, options.corner_radius)
    if options.connectors == "tabs":
        # The tiles' own outline lies half their clearance within the size that the tray is measured from.
        tabbed = as_path(filled(fittings.with_tabs(tiles, options)).buffer(move + options.clearance / 2))
        cells = set(part.cells)
        edge_cells = (cell for cell in part.cells if not cells.issuperset(polyforms.around(cell, part.lattice)))
        notched = [filled(replace(tray, cells=(cell,)).on_face(tabbed)) for cell in edge_cells]
        opening = as_path(shapely.union_all([filled(opening), *notched]).buffer(_WELD).simplify(_WELD))
    depth = _SUNK * options.thickness
    if options.marble:
        depth = options.thickness + marbles.rim_above_tiles(options.marble)
    solid = Solid(part.id, tray.edge(), _FLOOR + depth, opening, depth)
    return Document((), options.title or tiles.name, "-tray", solids=(solid,))


def lay_out(options: SolidOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    made.require_under(0.25, clearance=options.clearance)
    title = options.title or made.name
    if not made.are_tiles:
        replace(made, size=min(part.rim or made.size for part in made.parts)).require_under(
            1, clearance=options.clearance
        )
        details = f"{made.unit.title()}s of {show_mm(made.nominal)}, pieces {show_mm(options.thickness)} thick, "
        details += f"with {show_mm(options.clearance)} of play"
        solids = tuple(_solid(part, made.size, options) for part in made.parts)
        return (Document(tuple(checklist(options, paper, made.parts, title, details)), title, solids=solids),)
    options = fittings.settled(options, made)
    tile = tile_about(made.parts[0], 0j, made.size).grown(-options.clearance / 2)
    models = _models(made, options)
    replace(made, size=tile.size).require_under(0.5, corner_radius=options.corner_radius)
    top = (
        f"grooves for a {show_mm(options.marble)} marble"
        if options.marble
        else f"the pattern {options.relief} by {show_mm(options.depth)}"
    )
    tile_ids = {part.id for part in made.parts}
    cups = [model.part for model in models if model.part.id not in tile_ids]
    if cups and made.layouts:
        top += ", and a cup for each open end"
    count = sum(model.part.total for model in models)
    size = show_mm(tile.box.width, tile.box.height, options.thickness)
    listed = [replace(model.part, id=model.ids) for model in models]
    pages = checklist(options, paper, listed, title, f"{count} tiles of {size}, {top}")
    solids = (
        *(_tile(model.part, made, options, model.links) for model in models),
        *fittings.clearance_pieces(made, options),
    )
    return (Document(tuple(pages), title, solids=solids, table=as_table([*made.parts, *cups])),)


def checklist(options: SolidOptions, paper: Paper, parts: Sequence[Part], title: str, details: str) -> list[Page]:
    """Pages that say how many to print from each file."""
    area = paper.area
    title_text = Text(title, (area.left, area.top + 6), 7, BLACK, options.bold)
    with about("product", "title"):
        drop = further_room(title_text, area)
        heading = stacked(title_text, area.width, drop)
    summary = shrink_or_wrap(
        Text(details, (area.left, area.top + drop + 12.5), 3.5, BLACK, options.face()), area.width, 2.8
    )
    body = roomy(area.less(top=18 + drop + depth(summary)), paper, least=20)
    columns, rows = cards_that_fit(body)
    lists = (
        draw_list(parts[n : n + columns * rows], body, options.face(), options.bold)
        for n in range(0, len(parts), columns * rows)
    )
    return [Page(paper.width, paper.height, (*heading, *summary, *cards)) for cards in lists]


PROCESS = Process(
    SolidOptions,
    lay_out,
    Defaults("A4", ("stl", "pdf"), 10),
    only_for_tiles=("relief", "depth", "connectors", "magnet", "marble"),
    tray=_tray_for_tiles,
    reach=_reach,
    has_colours=False,
    needs_one_tone=True,
)
