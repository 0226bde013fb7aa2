"""Minimum seeding. In reading order a tile meets only its north and west neighbours, so with one tile for each
(north, west) pair, the top row and the left column decide the whole grid. A hexagon meets three.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.generators.base import DensityOptions, Generator, Request
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import LATTICES
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import Condition, as_clash, refused, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import note
from tileart.runtime.options import Name, Names, shown_as
from tileart.runtime.randomness import Rng

_Pair = tuple[int, ...]
"""The codes of the sides on which a tile meets those before it."""
_Seeding = Annotated[str | tuple[Name, ...], shown_as("string", "integer", "array")]


class SeededOptions(DensityOptions):
    tiles: Names | None = Field(
        None, description="One tile for each (north, west) pair. If left out, the seed picks them from the tileset."
    )
    top: _Seeding = Field(
        "random",
        description="The edge labels along the top, such as `0110`, which repeats, or `10...`, which carries on with "
        "its last label. Or a list of the top row's tile ids, or `random`.",
    )
    left: _Seeding = Field("random", description="The same for the left side, from the top down.")


def generate(request: Request, options: SeededOptions) -> Tiling:
    tileset, grid, rng = request.tileset, request.grid, Rng(request.seed)
    codes, lattice, entries = tileset.poses.codes, grid.geometry, _entry_sides(tileset)
    # A stream of its own, so that naming the tiles that were picked gives the same layout again.
    picking = Rng(rng.below(2**31))
    chosen = _pick(tileset, picking) if options.tiles is None else _given(tileset, options.tiles)
    lookup = np.zeros((len(tileset.poses.edges),) * len(entries), dtype=np.int32)
    for pair, pose in chosen.items():
        lookup[pair] = pose

    # What is offered where a cell has no neighbour: by `top` along the first row, and by `left` down the sides.
    top_side, left_side = entries[:2]
    fronts, wanted = {}, {}
    for side, key, length in ((top_side, "top", grid.columns), (left_side, "left", grid.rows)):
        with about("generator", key):
            fronts[side], wanted[key] = _front(tileset, chosen, getattr(options, key), side, length, rng)
    for side, key, other in ((left_side, "top", options.left), (top_side, "left", options.top)):
        if (asked := wanted[key]) is not None and _is_random(other):
            fronts[side][0] = codes[asked[0], side]
    poses = np.zeros(grid.inside.shape, dtype=np.int32)
    for rows, columns in lattice.waves():
        offered = []
        for side in entries:
            down, across = lattice.cells_at(lattice.centres_of(rows, columns) + lattice.shapes[0].outward(side))
            laid = poses[down, across % grid.columns]
            from_outside = np.where(down < 0, fronts[top_side][columns], fronts[left_side][rows])
            is_outside = (down < 0) | (across < 0) | (across >= grid.columns)
            offered.append(np.where(is_outside, from_outside, codes[laid, lattice.back[0, side]]))
        poses[rows, columns] = lookup[tuple(offered)]
    for key, line in (("top", poses[0]), ("left", poses[:, 0])):
        if (asked := wanted[key]) is not None and (wrong := np.flatnonzero(line != asked)).size:
            raise ConfigError(
                f"tile {_spell(tileset, asked[wrong[0]])} cannot be in place {wrong[0]}, counting from 0: "
                f"the edge that it meets there calls for tile {_spell(tileset, line[wrong[0]])}",
                "Change it, or give edge labels such as 0110 in place of tiles.",
                setting=("generator", key),
            )
    return tiling_of_poses(tileset, np.where(grid.inside, poses, -1), "open", request.seed)


def check(request: Request, options: SeededOptions) -> None:
    """Refuse tiles that hold no minimum set. `top` and `left` must wait for the set that the seed picks."""
    if options.tiles is None:
        with as_clash("generator.method", beside="tileset.name"):
            _candidates(request.tileset)
    else:
        with about("generator", "tiles"):
            _given(request.tileset, options.tiles)


def _entry_sides(tileset: TileSet) -> tuple[int, ...]:
    """The sides on which a cell meets those before it."""
    return LATTICES[tileset.lattice].entry_sides


def _pose(tileset: TileSet, name: str) -> int:
    turned = None if name in tileset.numbers else re.fullmatch(r"(.+) \(turned ([1-5])\)", name)
    number, turns = tileset.find(turned[1] if turned else name)
    turns = (turns + (int(turned[2]) if turned else 0)) % tileset.sides
    if turns and not tileset.may_turn(number):
        raise ConfigError(f"'{name}' is a turned tile, and these tiles do not turn", "Name it unturned.")
    return int(np.searchsorted(tileset.poses.tiles, number)) + turns


def _spell(tileset: TileSet, pose: int) -> str:
    """A name that also says which way the tile lies, where the set has such names."""
    laid = tileset.tiles[tileset.poses.tiles[pose]].id, int(tileset.poses.turns[pose])
    turned = f"{laid[0]} (turned {laid[1]})" if laid[1] else laid[0]
    return next((name for name, meaning in tileset.spellings.items() if meaning == laid), turned)


def _by_pair(tileset: TileSet, poses: list[int]) -> dict[_Pair, list[int]]:
    """The poses that have each (north, west) pair that a grid of this tileset can ask for."""
    codes = tileset.poses.codes
    sides = list(_entry_sides(tileset))
    offered = (np.unique(codes[:, [side, (side + tileset.sides // 2) % tileset.sides]]).tolist() for side in sides)
    found: dict[_Pair, list[int]] = {pair: [] for pair in product(*offered)}
    for pose in poses:
        found[tuple(codes[pose, sides].tolist())].append(pose)
    return found


def _show(tileset: TileSet, pair: _Pair) -> str:
    names = (tileset.tiles[0].shape.side_names[side] for side in _entry_sides(tileset))
    sides = (f"{name} {''.join(tileset.poses.edges[code])}" for name, code in zip(names, pair, strict=True))
    return f"({', '.join(sides)})"


def _require_every_pair(tileset: TileSet, found: dict[_Pair, list[int]]) -> None:
    if missing := [pair for pair, poses in found.items() if not poses]:
        others = _by_pair(tileset, list(range(len(tileset.poses))))[missing[0]]
        such = f"one of {', '.join(_spell(tileset, pose) for pose in others[:4])}" if others else "a tile"
        raise ConfigError(
            f"no tile has the pair {' or '.join(_show(tileset, pair) for pair in missing[:4])}, so seeding would stall",
            f"Seeding takes one tile for each of the {len(found)} pairs: add {such} for {_show(tileset, missing[0])}, "
            "or use method: random.",
        )


def _given(tileset: TileSet, names: tuple[str, ...]) -> dict[_Pair, int]:
    found = _by_pair(tileset, [_pose(tileset, name) for name in names])
    _require_every_pair(tileset, found)
    for pair, poses in found.items():
        if len(poses) > 1:
            twins = " and ".join(_spell(tileset, pose) for pose in poses)
            raise ConfigError(f"tiles {twins} share the pair {_show(tileset, pair)}", "Keep one of them.")
    return {pair: poses[0] for pair, poses in found.items()}


def _candidates(tileset: TileSet) -> dict[_Pair, list[int]]:
    poses = tileset.poses
    found = _by_pair(tileset, np.flatnonzero((poses.weights > 0) & (poses.turns == 0)).tolist())
    if not all(found.values()):
        found = _by_pair(tileset, np.flatnonzero(poses.weights).tolist())
    _require_every_pair(tileset, found)
    return found


def minimum_sets(tileset: TileSet) -> Iterator[tuple[str, ...]]:
    """Every choice of one tile for each pair, as `tiles` would name it."""
    return product(*([_spell(tileset, pose) for pose in poses] for poses in _candidates(tileset).values()))


def _pick(tileset: TileSet, rng: Rng) -> dict[_Pair, int]:
    poses, found = tileset.poses, _candidates(tileset)
    chosen: dict[_Pair, int] = {}
    for pair, options in found.items():
        unused = [pose for pose in options if poses.tiles[pose] not in poses.tiles[list(chosen.values())]] or options
        chosen[pair] = unused[rng.weighted_choices(poses.weights[None, unused])[0]]
    if any(len(options) > 1 for options in found.values()):
        names = ", ".join(_spell(tileset, pose) for pose in chosen.values())
        note(f"picked this minimum set from {tileset.name}: tiles: [{names}]")
    return chosen


def _is_random(given: str | tuple[str, ...]) -> bool:
    return isinstance(given, str) and given.strip().lower() == "random"


def _front(
    tileset: TileSet, chosen: dict[_Pair, int], given: str | tuple[str, ...], side: int, length: int, rng: Rng
) -> tuple[Ints, Ints | None]:
    """The edge codes along the top or the left and, if the user named tiles, those tiles."""
    poses = tileset.poses
    known = np.unique(poses.codes[list(chosen.values()), side])
    drawn = known[rng.words(length) * len(known) >> 32]
    if _is_random(given):
        return drawn, None
    carry_on = isinstance(given, str) and given.rstrip().endswith(("...", "…"))
    words = list(given) if isinstance(given, tuple) else re.findall(r"[^\s,]+", given.rstrip(".… "))
    if isinstance(given, str) and set("".join(words)) <= set(tileset.labels):
        words = list("".join(words))
    are_labels = set(words) <= set(tileset.labels)
    per_cell = len(poses.edges[known[0]]) if are_labels else 1
    if not 0 < len(words) <= length * per_cell:
        raise ConfigError(
            f"{len(words)} entries are given", f"Give from 1 to {length * per_cell}, or enlarge the grid."
        )
    words += words[-1:] * (length * per_cell if carry_on else 0)
    words = [words[place % len(words)] for place in range(length * per_cell)]
    if are_labels:
        code_of = {poses.edges[code]: code for code in known}
        edges = [tuple(words[first : first + per_cell]) for first in range(0, len(words), per_cell)]
        if unknown := [edge for edge in edges if edge not in code_of]:
            raise ConfigError(f"no tile has the edge {' '.join(unknown[0])} on this side", "Use other labels.")
        return np.array([code_of[edge] for edge in edges]), None
    tiles = np.array([_pose(tileset, word) for word in words])
    if strangers := [word for word, pose in zip(words, tiles, strict=True) if pose not in chosen.values()]:
        names = ", ".join(_spell(tileset, pose) for pose in chosen.values())
        raise ConfigError(f"tile {strangers[0]} is not in the minimum set", f"Use {names}, or set `tiles`.")
    return poses.codes[tiles, side], tiles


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
