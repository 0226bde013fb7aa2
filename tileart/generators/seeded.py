"""`method: seeded`: the top row and the left column decide the whole grid.

In reading order, a square meets earlier tiles only on its north and its west. Those are its *entry sides*, and a
hexagon has three. A *minimum set* has just one tile for each *pair* of edges that the entry sides can be offered, so
once the edges along the top and the left are given, no cell has any choice.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice, product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from tileart.generators.base import DensityOptions, Generator, Request
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import LATTICES
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import Condition, as_clash, refused, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import note
from tileart.runtime.options import Name, Names, shown_as
from tileart.runtime.randomness import Rng

_Pair = tuple[int, ...]
"""The codes of the edges on a tile's entry sides."""
_MinimumSet = dict[_Pair, int]
"""The pose for each pair."""
_Seeding = Annotated[str | tuple[Name, ...], shown_as("string", "integer", "array")]
_MOST_NAMED = 4
"""A message names no more tiles or pairs than this."""


class SeededOptions(DensityOptions):
    """The settings of `method: seeded`."""

    tiles: Names | None = Field(
        None, description="One tile for each (north, west) pair. If left out, the seed picks them from the tileset."
    )
    top: _Seeding = Field(
        "random",
        description="The edge labels along the top, such as `0110`, which repeats, or `10...`, which carries on with "
        "its last label. Or a list of the top row's tile ids, or `random`.",
    )
    left: _Seeding = Field("random", description="The same for the left side, from the top down.")


class _Seeds(NamedTuple):
    """What `top` or `left` says of its side of the grid."""

    codes: Ints
    """The edge that each cell there is offered from outside."""
    poses: Ints | None
    """The pose that each of them must have, if the setting names tiles."""


def generate(request: Request, options: SeededOptions) -> Tiling:
    """The one tiling that follows from a minimum set and the edges along the top and the left."""
    tileset, grid = request.tileset, request.grid
    rng = Rng(request.seed)
    # A stream of its own, so that naming the tiles that were picked gives the same layout again.
    picking = Rng(rng.below(2**31))
    minimum_set = _pick_set(tileset, picking) if options.tiles is None else _read_set(tileset, options.tiles)

    top_side, left_side = _entry_sides(tileset)[:2]
    with about("generator", "top"):
        top = _read_seeds(tileset, minimum_set, options.top, top_side, grid.columns, rng)
    with about("generator", "left"):
        left = _read_seeds(tileset, minimum_set, options.left, left_side, grid.rows, rng)
    # The first cell is on both sides. If one side names its tile, a random edge on the other gives way.
    if top.poses is not None and _is_random(options.left):
        left.codes[0] = tileset.poses.codes[top.poses[0], left_side]
    if left.poses is not None and _is_random(options.top):
        top.codes[0] = tileset.poses.codes[left.poses[0], top_side]

    poses = _lay(tileset, grid, minimum_set, top.codes, left.codes)
    _require_named_tiles(tileset, "top", top, poses[0])
    _require_named_tiles(tileset, "left", left, poses[:, 0])
    return tiling_of_poses(tileset, np.where(grid.inside, poses, -1), "open", request.seed)


def check(request: Request, options: SeededOptions) -> None:
    """Refuse tiles that hold no minimum set. `top` and `left` must wait for the set that the seed picks."""
    if options.tiles is None:
        with as_clash("generator.method", beside="tileset.name"):
            _candidates(request.tileset)
    else:
        with about("generator", "tiles"):
            _read_set(request.tileset, options.tiles)


def _entry_sides(tileset: TileSet) -> tuple[int, ...]:
    return LATTICES[tileset.lattice].entry_sides


def _lay(tileset: TileSet, grid: Grid, minimum_set: _MinimumSet, top: Ints, left: Ints) -> Ints:
    """A pose for every cell, given the codes that are offered along the top and down the sides."""
    lattice = grid.geometry
    entry_sides = _entry_sides(tileset)
    pose_for_pair = np.zeros((len(tileset.poses.edges),) * len(entry_sides), dtype=np.int32)
    for pair, pose in minimum_set.items():
        pose_for_pair[pair] = pose
    poses = np.zeros(grid.inside.shape, dtype=np.int32)

    def codes_offered(rows: Ints, columns: Ints, side: int) -> Ints:
        beyond = lattice.centres_of(rows, columns) + lattice.shapes[0].outward(side)
        rows_beyond, columns_beyond = lattice.cells_at(beyond)
        is_above = rows_beyond < 0
        is_outside = is_above | (columns_beyond < 0) | (columns_beyond >= grid.columns)
        from_outside = np.where(is_above, top[columns], left[rows])
        neighbours = poses[rows_beyond, columns_beyond % grid.columns]
        return np.where(is_outside, from_outside, tileset.poses.codes[neighbours, lattice.back[0, side]])

    # The cells of a wave depend only on earlier waves, so they are laid all at once.
    for rows, columns in lattice.waves():
        pairs = tuple(codes_offered(rows, columns, side) for side in entry_sides)
        poses[rows, columns] = pose_for_pair[pairs]
    return poses


def _require_named_tiles(tileset: TileSet, key: str, seeds: _Seeds, laid: Ints) -> None:
    """Refuse the tiles that `top` or `left` names, if the edges have made others be laid there."""
    if seeds.poses is None or np.array_equal(seeds.poses, laid):
        return
    place = int((seeds.poses != laid).argmax())
    raise ConfigError(
        f"tile {_name_of(tileset, seeds.poses[place])} cannot be in place {place}, counting from 0: "
        f"the edge that it meets there calls for tile {_name_of(tileset, laid[place])}",
        "Change it, or give edge labels such as 0110 in place of tiles.",
        setting=("generator", key),
    )


# The names of poses


def _pose_named(tileset: TileSet, name: str) -> int:
    """The pose of a tile's name, which may end as `_name_of` ends it: `curve (turned 2)`."""
    further_turns = 0
    match = re.fullmatch(r"(.+) \(turned ([1-5])\)", name)
    if match and name not in tileset.numbers:
        tile, turns = tileset.find(match[1])
        further_turns = int(match[2])
    else:
        tile, turns = tileset.find(name)
    turns = (turns + further_turns) % tileset.sides
    if turns and not tileset.may_turn(tile):
        raise ConfigError(f"'{name}' is a turned tile, and these tiles do not turn", "Name it unturned.")
    unturned_pose = int(np.searchsorted(tileset.poses.tiles, tile))
    return unturned_pose + turns


def _name_of(tileset: TileSet, pose: int) -> str:
    """A name that also says which way the tile lies. It is one of the set's own, if it has such names."""
    tile_id = tileset.tiles[tileset.poses.tiles[pose]].id
    turns = int(tileset.poses.turns[pose])
    for name, meaning in tileset.spellings.items():
        if meaning == (tile_id, turns):
            return name
    return f"{tile_id} (turned {turns})" if turns else tile_id


def _list_names(tileset: TileSet, poses: Iterable[int]) -> str:
    return ", ".join(_name_of(tileset, pose) for pose in poses)


def _show_pair(tileset: TileSet, pair: _Pair) -> str:
    names = (tileset.tiles[0].shape.side_names[side] for side in _entry_sides(tileset))
    sides = (f"{name} {''.join(tileset.poses.edges[code])}" for name, code in zip(names, pair, strict=True))
    return f"({', '.join(sides)})"


# Minimum sets


def minimum_sets(tileset: TileSet) -> Iterator[tuple[str, ...]]:
    """Every choice of one tile for each pair, as `tiles` would name it."""
    names_by_pair = [[_name_of(tileset, pose) for pose in poses] for poses in _candidates(tileset).values()]
    return product(*names_by_pair)


def _group_by_pair(tileset: TileSet, poses: Iterable[int]) -> dict[_Pair, list[int]]:
    """For each pair that a grid of this tileset can ask for, those of these poses that have it."""
    codes = tileset.poses.codes
    entry_sides = list(_entry_sides(tileset))
    codes_by_side = []
    for side in entry_sides:
        opposite = (side + tileset.sides // 2) % tileset.sides
        codes_by_side.append(np.unique(codes[:, [side, opposite]]).tolist())
    by_pair: dict[_Pair, list[int]] = {pair: [] for pair in product(*codes_by_side)}
    for pose in poses:
        by_pair[tuple(codes[pose, entry_sides].tolist())].append(pose)
    return by_pair


def _require_every_pair(tileset: TileSet, by_pair: dict[_Pair, list[int]]) -> None:
    missing = [pair for pair, poses in by_pair.items() if not poses]
    if not missing:
        return
    pairs = " or ".join(_show_pair(tileset, pair) for pair in missing[:_MOST_NAMED])
    would_do = _group_by_pair(tileset, range(len(tileset.poses)))[missing[0]]
    what_to_add = f"one of {_list_names(tileset, would_do[:_MOST_NAMED])}" if would_do else "a tile"
    raise ConfigError(
        f"no tile has the pair {pairs}, so seeding would stall",
        f"Seeding takes one tile for each of the {len(by_pair)} pairs: "
        f"add {what_to_add} for {_show_pair(tileset, missing[0])}, or use method: random.",
    )


def _read_set(tileset: TileSet, names: tuple[str, ...]) -> _MinimumSet:
    """The minimum set that these tiles make, if they make one."""
    by_pair = _group_by_pair(tileset, [_pose_named(tileset, name) for name in names])
    _require_every_pair(tileset, by_pair)
    for pair, poses in by_pair.items():
        if len(poses) > 1:
            twins = " and ".join(_name_of(tileset, pose) for pose in poses)
            raise ConfigError(f"tiles {twins} share the pair {_show_pair(tileset, pair)}", "Keep one of them.")
    return {pair: poses[0] for pair, poses in by_pair.items()}


def _candidates(tileset: TileSet) -> dict[_Pair, list[int]]:
    """The poses that a minimum set may have for each pair. Tiles are turned only if the unturned ones are too few."""
    poses = tileset.poses
    by_pair = _group_by_pair(tileset, np.flatnonzero((poses.weights > 0) & (poses.turns == 0)).tolist())
    if not all(by_pair.values()):
        by_pair = _group_by_pair(tileset, np.flatnonzero(poses.weights).tolist())
    _require_every_pair(tileset, by_pair)
    return by_pair


def _pick_set(tileset: TileSet, rng: Rng) -> _MinimumSet:
    """A minimum set picked by weight, which has no tile twice if that can be helped."""
    poses = tileset.poses
    by_pair = _candidates(tileset)
    minimum_set: _MinimumSet = {}
    for pair, candidates in by_pair.items():
        tiles_taken = poses.tiles[list(minimum_set.values())]
        choices = [pose for pose in candidates if poses.tiles[pose] not in tiles_taken] or candidates
        minimum_set[pair] = choices[rng.weighted_choices(poses.weights[None, choices])[0]]
    if any(len(candidates) > 1 for candidates in by_pair.values()):
        note(f"picked this minimum set from {tileset.name}: tiles: [{_list_names(tileset, minimum_set.values())}]")
    return minimum_set


# The top and the left


def _is_random(seeding: _Seeding) -> bool:
    return isinstance(seeding, str) and seeding.strip().lower() == "random"


def _read_seeds(
    tileset: TileSet, minimum_set: _MinimumSet, seeding: _Seeding, side: int, length: int, rng: Rng
) -> _Seeds:
    """What `top` or `left` offers to so many cells, on this side of each."""
    poses = tileset.poses
    possible_codes = np.unique(poses.codes[list(minimum_set.values()), side])
    # These are drawn in any case, so that stating `top` does not change a random `left`.
    random_codes = possible_codes[rng.many_below(length, len(possible_codes))]
    if _is_random(seeding):
        return _Seeds(random_codes, None)

    words = _split_into_words(seeding, tileset)
    keeps_its_last = isinstance(seeding, str) and seeding.rstrip().endswith(("...", "…"))
    if set(words) <= set(tileset.labels):
        labels_to_an_edge = len(poses.edges[possible_codes[0]])
        labels = _lengthen(words, length * labels_to_an_edge, keeps_its_last)
        return _Seeds(_codes_of_labels(tileset, labels, possible_codes), None)

    names = _lengthen(words, length, keeps_its_last)
    named_poses = np.array([_pose_named(tileset, name) for name in names])
    for name, pose in zip(names, named_poses, strict=True):
        if pose not in minimum_set.values():
            remedy = f"Use {_list_names(tileset, minimum_set.values())}, or set `tiles`."
            raise ConfigError(f"tile {name} is not in the minimum set", remedy)
    return _Seeds(poses.codes[named_poses, side], named_poses)


def _split_into_words(seeding: _Seeding, tileset: TileSet) -> list[str]:
    """Its labels or its tiles' names. Labels of one character need nothing between them."""
    if isinstance(seeding, tuple):
        return list(seeding)
    words = re.findall(r"[^\s,]+", seeding.rstrip(".… "))
    characters = list("".join(words))
    return characters if set(characters) <= set(tileset.labels) else words


def _lengthen(words: list[str], length: int, keeps_its_last: bool) -> list[str]:
    """The words brought up to this length, by repeating either the last or all of them."""
    if not 0 < len(words) <= length:
        raise ConfigError(f"{len(words)} entries are given", f"Give from 1 to {length}, or enlarge the grid.")
    if keeps_its_last:
        return words + words[-1:] * (length - len(words))
    return list(islice(cycle(words), length))


def _codes_of_labels(tileset: TileSet, labels: list[str], possible_codes: Ints) -> Ints:
    """The codes of the edges that these labels spell, one edge after another."""
    code_of = {tileset.poses.edges[code]: code for code in possible_codes}
    labels_to_an_edge = len(next(iter(code_of)))
    codes = []
    for first in range(0, len(labels), labels_to_an_edge):
        edge = tuple(labels[first : first + labels_to_an_edge])
        if edge not in code_of:
            raise ConfigError(f"no tile has the edge {' '.join(edge)} on this side", "Use other labels.")
        codes.append(code_of[edge])
    return np.array(codes)


def _leaves_no_choice(options: SeededOptions, tileset: TileSet) -> bool:
    """Whether there is only one minimum set: the one that is named, or the whole tileset."""
    pairs = tileset.poses.codes[:, _entry_sides(tileset)]
    return bool(options.tiles) or len(set(map(tuple, pairs.tolist()))) == len(pairs)


_CONDITIONS: Sequence[Condition[[SeededOptions, Situation]]] = (
    refused(
        "generator.method",
        beside="grid.lattice",
        when=lambda seeded, situation: not _entry_sides(situation.tiles),
        because="seeding needs cells that all meet earlier ones on the same sides",
        remedy="Use method: random, or squares or hexagons.",
    ),
    unused(
        "tileset.weights",
        when=lambda seeded, situation: (
            situation.tiles.weights_only_set_odds and _leaves_no_choice(seeded, situation.tiles)
        ),
        because="a minimum set has only one tile for each place",
        remedy="Remove it, or use method: random.",
        only=lambda weights: all(weights.values()),
    ),
)
GENERATOR = Generator(
    "One tile for each (north, west) pair: the top row and left column decide the rest",
    SeededOptions,
    generate,
    borders=("open",),
    own_conditions=_CONDITIONS,
    check=check,
)
