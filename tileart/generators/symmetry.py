"""What a symmetric layout asks of its grid and its tiles.

Tiles are images of each other when their edges are. So a symmetric layout is first a fill of *edge patterns*, each of
which stands for all the poses that have the same edges and links. The set's own poses are chosen last.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import get_args

import numpy as np
from pydantic import Field

from tileart.generators.base import GeneratorOptions
from tileart.generators.path_tiles import pick_by_weight, pinned_poses
from tileart.geometry.arrays import Bools, Ints, number_of, show_cell
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import Symmetry, can_repeat, cell_images, moves_of, own_moves_of
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import Poses, Tile, TileSet
from tileart.runtime.conditions import Condition, clash, refused
from tileart.runtime.feedback import note
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.orbits import Orbits

_SETTING = "generator.symmetry"
_MOST_RAGGED = 0.15
"""The share of a traced shape that may have to be added to make it symmetric."""


class SymmetryOptions(GeneratorOptions):
    """The settings of a method whose layouts can be symmetric."""

    symmetry: Symmetry | None = Field(
        None,
        description="Mirror the layout `left-right`, `top-bottom` or `both`, make it the same after a `half-turn`, "
        "`third-turn`, `quarter-turn` or `sixth-turn`, or `all` of these.",
    )

    @property
    def wanted_symmetry(self) -> Symmetry | None:
        return self.symmetry


def lattice_has(symmetry: Symmetry, lattice: str) -> bool:
    """Whether a layout on this lattice can have this symmetry."""
    return bool(moves_of(symmetry, LATTICES[lattice]))


def symmetries_of(lattice: str) -> Iterator[Symmetry]:
    """The symmetries that the lattice has."""
    return (symmetry for symmetry in get_args(Symmetry) if lattice_has(symmetry, lattice))


def needs_square(symmetry: Symmetry) -> bool:
    """Whether it turns by less than a half, and so suits a grid that is as tall as it is wide."""
    return symmetry in ("third-turn", "quarter-turn", "sixth-turn", "all")


def _lacks_symmetry(options: SymmetryOptions, situation: Situation) -> bool:
    """Whether the lattice lacks the symmetry that is asked for or, if none is, has none at all."""
    if options.symmetry:
        return not lattice_has(options.symmetry, situation.lattice)
    return next(symmetries_of(situation.lattice), None) is None


def use_another_symmetry(lattice: str) -> str:
    """A remedy that lists the symmetries that the lattice has."""
    known = " or ".join(symmetries_of(lattice))
    return f"Use {known}." if known else "Remove it, or use another lattice."


ON_THE_LATTICE: Condition[[SymmetryOptions, Situation]] = refused(
    _SETTING,
    beside="grid.lattice",
    when=_lacks_symmetry,
    because="the lattice does not have that symmetry",
    remedy=lambda options, situation: use_another_symmetry(situation.lattice),
)


# The grid


def _cell_images(grid: Grid, symmetry: Symmetry) -> Ints:
    return cell_images(grid.geometry, grid.inside, grid.wraps, moves_of(symmetry, grid.geometry.kind))


def _images_inside(grid: Grid, symmetry: Symmetry) -> Bools:
    """For each move, row and column, whether the cell's image is inside the shape."""
    is_inside = np.append(grid.inside, False)  # -1 picks the last
    return np.asarray(is_inside[_cell_images(grid, symmetry)].reshape(-1, grid.rows, grid.columns))


def with_images(grid: Grid, symmetry: Symmetry) -> Grid:
    """The grid with every image of its cells."""
    return replace(grid, inside=np.asarray(_images_inside(grid, symmetry).any(axis=0)))


def symmetric_part(grid: Grid, symmetry: Symmetry) -> Grid:
    """The grid with only the cells whose images are all inside it, about the pivot that is nearest its middle."""
    inside = np.asarray(_images_inside(grid, symmetry).all(axis=0))
    is_joined = grid.geometry.exits(inside) > 0
    return replace(grid, inside=is_joined if is_joined.any() else inside)


def as_at_leaders(values: Ints, grid: Grid, symmetry: Symmetry) -> Ints:
    """A value for each cell, made symmetric: all the images of a cell take that of the first of them."""
    leaders = _cell_images(grid, symmetry).min(axis=0)
    return np.asarray(np.where(leaders >= 0, values.ravel()[leaders], values.ravel()).reshape(values.shape))


def require_symmetric(grid: Grid, symmetry: Symmetry) -> None:
    """Refuse a grid that is not its own image. A traced shape need only be nearly so."""
    kind = LATTICES[grid.lattice]
    if grid.wraps and grid.inside.all() and not can_repeat(symmetry, kind):
        able = [name for name in symmetries_of(grid.lattice) if can_repeat(name, kind)]
        because = f"a grid with border: wrap repeats as a rectangle, which cannot have symmetry: {symmetry}"
        remedy = f"Use {' or '.join(able)}, or add `mask: hexagon` to the grid."
        raise clash(_SETTING, beside="grid.border", because=because, remedy=remedy)
    # Kept for old seeds: squares turn about the middle of their whole grid. So does any repeat.
    if needs_square(symmetry) and (kind.is_rectangular or (grid.wraps and grid.inside.all())):
        period = grid.geometry.period
        if not np.isclose(period.real, period.imag):
            because = f"symmetry: {symmetry} needs a square grid, and this one is {grid.columns} × {grid.rows}"
            rows, columns = kind.wrap_step or (1, 1)
            sizes = "equal" if rows == columns else f"as {columns} to {rows}"
            remedy = f"Make the columns and rows {sizes}, or use half-turn or both."
            raise clash(_SETTING, beside="grid.rows", because=because, remedy=remedy)
    if kind.is_rectangular and grid.inside.all():
        return  # for speed: a whole block of squares is its own image, however large
    changed = _cells_to_change(grid, symmetry)
    most_changed = _MOST_RAGGED * grid.inside.sum() if grid.traced else 0
    if changed.sum() > most_changed:
        cell = show_cell(divmod(int(changed.argmax()), grid.columns))
        because = f"the mask does not have symmetry: {symmetry}; cell {cell} and an image of it are not both inside"
        remedy = "Use a centred, symmetric shape such as `mask: hexagon`, or another symmetry."
        raise clash("grid.mask", beside=_SETTING, because=because, remedy=remedy)


def is_symmetric(grid: Grid, symmetry: Symmetry) -> bool:
    """Whether the grid's shape is exactly its own image."""
    return not _cells_to_change(grid, symmetry).any()


def note_added_cells(grid: Grid, symmetry: Symmetry) -> None:
    """Say so if a traced shape has to grow."""
    count = _cells_to_change(grid, symmetry).sum() if grid.traced else 0
    if count:
        note(f"{count:,} cells were added to the shape to make it symmetric")


def _cells_to_change(grid: Grid, symmetry: Symmetry) -> Bools:
    """The images of the shape's cells that lie outside it, and its cells that have an image off the grid."""
    return with_images(grid, symmetry).inside ^ grid.inside


# The tiles


@dataclass(frozen=True, eq=False)
class EdgePatterns:
    """A set's poses, with those that have the same edges and links counted as one."""

    poses: Poses
    """A pose for each pattern, which has the weight of all that it stands for."""
    tiles: list[Tile]
    """For each pattern, a nameless tile that lies so."""
    of_pose: Ints
    """The pattern of each of the set's poses."""


@lru_cache(maxsize=2)  # the check and the fill both ask, and a set may have thousands of tiles
def patterns_of(tileset: TileSet) -> EdgePatterns:
    """The set's edge patterns, in the order of their first poses."""
    poses = tileset.poses
    nameless = [Tile("", tile.edges, links=tile.links) for tile in tileset.tiles]
    as_laid = [
        nameless[tile].after_move(Move(False, turns)) if turns or nameless[tile].links else nameless[tile]
        for tile, turns in zip(poses.tiles.tolist(), poses.turns.tolist(), strict=True)
    ]
    number_of_tile = {tile: number for number, tile in enumerate(dict.fromkeys(as_laid))}
    of_pose = np.array([number_of_tile[tile] for tile in as_laid])
    _, first_poses = np.unique(of_pose, return_index=True)
    weights = np.bincount(of_pose, poses.weights).astype(np.int64)
    return EdgePatterns(replace(poses.only(first_poses), weights=weights), list(number_of_tile), of_pose)


def _own_moves(symmetry: Symmetry, lattice: str) -> list[Move]:
    return own_moves_of(moves_of(symmetry, LATTICES[lattice]), LATTICES[lattice])


@lru_cache(maxsize=2)
def _pattern_images(patterns: EdgePatterns, symmetry: Symmetry, lattice: str) -> Ints:
    """For each own move, what each pattern becomes, or -1 if the set has no such pattern."""
    tiles = patterns.tiles
    sides = len(tiles[0].edges)
    # Edges are numbered, so that a move is made on all the patterns at once.
    edges = {edge for tile in tiles for edge in tile.edges}
    number_of_edge = {edge: number for number, edge in enumerate(edges | {edge[::-1] for edge in edges})}
    reversed_edge = np.array([number_of_edge[edge[::-1]] for edge in number_of_edge])
    rows = np.array([[number_of_edge[edge] for edge in tile.edges] for tile in tiles])
    pattern_with = {
        (row.tobytes(), tile.links): number for number, (row, tile) in enumerate(zip(rows, tiles, strict=True))
    }

    @cache
    def images_by(move: Move) -> list[int]:
        moved_rows = np.empty_like(rows)
        moved_rows[:, [move.side(side, sides) for side in range(sides)]] = reversed_edge[rows] if move.mirror else rows
        return [
            pattern_with.get((row.tobytes(), tile.links and tile.after_move(move).links), -1)
            for row, tile in zip(moved_rows, tiles, strict=True)
        ]

    return np.array([images_by(move) for move in _own_moves(symmetry, lattice)])


def orbits_of(patterns: EdgePatterns, grid: Grid, symmetry: Symmetry) -> Orbits:
    """How a symmetry moves this grid's cells and these patterns. A cell with an image off the grid stays put."""
    images = _cell_images(grid, symmetry)
    images = np.where(images >= 0, images, np.arange(grid.inside.size))
    moves = moves_of(symmetry, grid.geometry.kind)
    return Orbits(grid.geometry, moves, images, _pattern_images(patterns, symmetry, grid.lattice))


def _first_missing_image(patterns: EdgePatterns, symmetry: Symmetry, lattice: str) -> tuple[Move, int] | None:
    """A move and a usable pattern whose image by it is not usable, if there are such."""
    is_usable = patterns.poses.weights > 0
    is_blank = patterns.poses.blank
    images = _pattern_images(patterns, symmetry, lattice)
    for move, image_of in zip(_own_moves(symmetry, lattice), images, strict=True):
        fits_the_cell = is_blank[:, move.cell_sides :].all(axis=1) if move.cell_sides else True
        has_image = (image_of >= 0) & is_usable[image_of]
        is_missing = is_usable & fits_the_cell & ~has_image
        if is_missing.any():
            return move, int(is_missing.argmax())
    return None


def require_every_image(tileset: TileSet, symmetry: Symmetry) -> None:
    """Refuse a set that lacks an image of one of its tiles."""
    patterns = patterns_of(tileset)
    lattice = tileset.lattice
    missing = _first_missing_image(patterns, symmetry, lattice)
    if not missing:
        return
    move, pattern = missing
    tile = tileset.tiles[patterns.poses.tiles[pattern]]
    edges = ", ".join(" ".join(edge) for edge in move.edges(patterns.tiles[pattern].edges))
    able = [name for name in symmetries_of(lattice) if not _first_missing_image(patterns, name, lattice)]
    or_another = f", or use symmetry: {' or '.join(able)}" if able else ""
    raise clash(
        _SETTING,
        beside="tileset.name",
        because=f"no tile in use of {tileset.name} is tile {tile.id} {'mirrored' if move.mirror else 'turned'}",
        remedy=f"Add a tile with the edges [{edges}]{or_another}.",
    )


def choose_poses(tileset: TileSet, patterns: EdgePatterns, laid: Ints, orbits: Orbits, grid: Grid, rng: Rng) -> Ints:
    """For each cell a pose of the pattern `laid` there, of the same tile as at its images wherever that can be."""
    if len(patterns.tiles) == len(tileset.poses):
        return laid  # each pattern is just one pose
    poses: Ints = np.full(laid.size, -1, dtype=np.int32)
    for pattern in np.unique(laid[laid >= 0]):
        members = np.flatnonzero(patterns.of_pose == pattern)
        cells = np.flatnonzero(laid == pattern)
        picks = pick_by_weight(tileset.poses.weights[members], len(cells), rng)
        poses[cells] = members[picks % len(members)]  # where only pins have it, nothing has any weight

    own_moves = own_moves_of(orbits.moves, orbits.lattice.kind)
    twins = [_twins(tileset, patterns, move, images) for move, images in zip(own_moves, orbits.poses, strict=True)]
    orbits_of_poses = replace(orbits, poses=np.array(twins))
    pinned = {
        number_of(cell, grid.columns): int((allowed & (patterns.of_pose == laid[cell])).argmax())
        for cell, allowed in pinned_poses(tileset, grid).items()
    }
    for cell, pose in pinned.items():
        move_to_leader = int(orbits.cells[:, cell].argmin())
        poses[orbits.leader[cell]] = orbits_of_poses.pose_images(move_to_leader, cell)[pose]
    poses = orbits_of_poses.unfold(poses)
    for cell, pose in pinned.items():
        poses[cell] = pose
    return poses.reshape(laid.shape)


def _twins(tileset: TileSet, patterns: EdgePatterns, move: Move, pattern_images: Ints) -> list[int]:
    """For each pose, its image by this move.

    That is the same tile if its edges allow, or else the pose that has the same rank among those of its pattern.
    """
    poses = tileset.poses
    is_usable = poses.weights > 0
    twins = []
    for pose, pattern in enumerate(patterns.of_pose):
        fits = patterns.of_pose == pattern_images[pattern]
        of_the_same_tile = np.flatnonzero(fits & (poses.tiles == poses.tiles[pose])).tolist()
        if of_the_same_tile:
            turns = move.side(int(poses.turns[pose]), tileset.sides)
            turned_with_the_move = (twin for twin in of_the_same_tile if poses.turns[twin] == turns)
            twins.append(next(turned_with_the_move, of_the_same_tile[0]))
            continue
        candidates = np.flatnonzero(fits & is_usable).tolist() or np.flatnonzero(fits).tolist() or [-1]
        rank = int((is_usable & (patterns.of_pose == pattern))[:pose].sum())
        twins.append(candidates[rank % len(candidates)])
    return twins
