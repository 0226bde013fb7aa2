"""Minimum seeding. In reading order a tile meets only its north and west neighbours, so with one tile for each
(north, west) pair, the top row and the left column decide the whole grid.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.errors import ConfigError, about
from tileart.feedback import note
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.grid import EAST, NORTH, SOUTH, WEST, Ints, opposite
from tileart.options import Name, Names, shown_as
from tileart.randomness import Rng
from tileart.solvers.fill.sweep import diagonals
from tileart.tiles import TileSet
from tileart.tiling import Tiling, tiling_of_poses

_Pair = tuple[int, int]
_Seeding = Annotated[str | tuple[Name, ...], shown_as("string", "integer", "array")]


class SeededOptions(GeneratorOptions):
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
    codes = tileset.poses.codes
    # A stream of its own, so that naming the tiles that were picked gives the same layout again.
    picking = Rng(rng.below(2**31))
    with about(*(("generator", "tiles") if options.tiles is not None else ("tileset",))):
        chosen = _pick(tileset, picking) if options.tiles is None else _given(tileset, options.tiles)
    lookup = np.zeros((len(tileset.poses.edges),) * 2, dtype=np.int32)
    for pair, pose in chosen.items():
        lookup[pair] = pose

    fronts, wanted = {}, {}
    for side, key, length in ((NORTH, "top", grid.columns), (WEST, "left", grid.rows)):
        with about("generator", key):
            fronts[side], wanted[key] = _front(tileset, chosen, getattr(options, key), side, length, rng)
    for side, key, other in ((WEST, "top", options.left), (NORTH, "left", options.top)):
        if (asked := wanted[key]) is not None and _is_random(other):
            fronts[side][0] = codes[asked[0], side]

    poses = np.empty(grid.inside.shape, dtype=np.int32)
    for rows, columns in diagonals(grid.rows, grid.columns):
        laid = poses[rows, columns] = lookup[fronts[NORTH][columns], fronts[WEST][rows]]
        fronts[NORTH][columns], fronts[WEST][rows] = codes[laid, SOUTH], codes[laid, EAST]
    for key, line in (("top", poses[0]), ("left", poses[:, 0])):
        if (asked := wanted[key]) is not None and (wrong := np.flatnonzero(line != asked)).size:
            raise ConfigError(
                f"tile {_spell(tileset, asked[wrong[0]])} cannot be in place {wrong[0]}, counting from 0: "
                f"the edge that it meets there calls for tile {_spell(tileset, line[wrong[0]])}",
                "Change it, or give edge labels such as 0110 in place of tiles.",
                setting=("generator", key),
            )
    return tiling_of_poses(tileset, np.where(grid.inside, poses, -1), "open", request.seed)


def _pose(tileset: TileSet, name: str) -> int:
    turned = None if name in tileset.numbers else re.fullmatch(r"(.+) \(turned ([123])\)", name)
    number, turns = tileset.find(turned[1] if turned else name)
    turns = (turns + (int(turned[2]) if turned else 0)) % 4
    if turns and not tileset.rotate:
        raise ConfigError(f"'{name}' is a turned tile, and these tiles do not turn", "Name it unturned.")
    return number * 4 + turns if tileset.rotate else number


def _spell(tileset: TileSet, pose: int) -> str:
    """A name that also says which way the tile lies, where the set has such names."""
    laid = tileset.tiles[tileset.poses.tiles[pose]].id, int(tileset.poses.turns[pose])
    turned = f"{laid[0]} (turned {laid[1]})" if laid[1] else laid[0]
    return next((name for name, meaning in tileset.spellings.items() if meaning == laid), turned)


def _by_pair(tileset: TileSet, poses: list[int]) -> dict[_Pair, list[int]]:
    """The poses that have each (north, west) pair that a grid of this tileset can ask for."""
    codes = tileset.poses.codes
    norths, wests = (np.unique(codes[:, [side, opposite(side)]]).tolist() for side in (NORTH, WEST))
    found: dict[_Pair, list[int]] = {pair: [] for pair in product(norths, wests)}
    for pose in poses:
        found[codes[pose, NORTH], codes[pose, WEST]].append(pose)
    return found


def _show(tileset: TileSet, pair: _Pair) -> str:
    north, west = ("".join(tileset.poses.edges[code]) for code in pair)
    return f"(north {north}, west {west})"


def _require_every_pair(tileset: TileSet, found: dict[_Pair, list[int]]) -> None:
    if missing := [pair for pair, poses in found.items() if not poses]:
        others = _by_pair(tileset, list(range(len(tileset.poses))))[missing[0]]
        such = f"one of {', '.join(_spell(tileset, pose) for pose in others[:4])}" if others else "a tile"
        raise ConfigError(
            f"no tile has the pair {' or '.join(_show(tileset, pair) for pair in missing[:4])}, so seeding would stall",
            f"Seeding takes one tile for each of the {len(found)} pairs: add {such} for {_show(tileset, missing[0])}.",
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
        chosen[pair] = unused[rng.weighted(poses.weights[None, unused])[0]]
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


GENERATOR = Generator(
    "One tile for each (north, west) pair: the top row and left column decide the rest",
    SeededOptions,
    generate,
    borders=("open",),
)
