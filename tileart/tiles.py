"""Tiles and tilesets. Built-in sets and users' sets are the same plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tileart.errors import ConfigError, suggest
from tileart.grid import SIDES, SOUTH, Ints

Edge = tuple[str, ...]
"""The labels along one side, read clockwise. Two edges match when one is the other backwards."""

BLANK = "0"
"""The label of a closed border, and of a side that no path crosses."""
PATH = "1"


@dataclass(frozen=True)
class Art:
    """A tile's own artwork, checked and free of links, so that it can be stored as it is."""

    kind: str
    """The media type."""
    data: bytes = field(repr=False)
    name: str = field(compare=False)
    """What messages call it."""


@dataclass(frozen=True)
class Tile:
    id: str
    edges: tuple[Edge, ...]
    """North, east, south, west."""
    weight: float = 1.0
    count: int = 1
    art: Art | None = None

    def turned(self, turns: int) -> tuple[Edge, ...]:
        """The edges after this many clockwise quarter turns."""
        return tuple(self.edges[(side - turns) % 4] for side in SIDES)

    def path_sides(self, turns: int = 0) -> int:
        """The sides that a path leaves by, summed: north 1, east 2, south 4, west 8."""
        return sum(1 << side for side, edge in enumerate(self.turned(turns)) if edge == (PATH,))


@dataclass(frozen=True)
class Suits:
    """What shows a set at its best when the config does not say."""

    generator: str = "random"
    style: str | None = None
    palette: str | None = None
    one_piece: bool = False
    """With no generator named, close the border and join all the paths."""


@dataclass(frozen=True, eq=False)
class Poses:
    """Every way to lay a tile of a set, as the arrays that solvers work on."""

    tiles: Ints
    turns: Ints
    codes: Ints
    """For each pose and side, a number that equals the number of any edge that it may touch."""
    edges: tuple[Edge, ...]
    """The edge that each code stands for, as read on a north or east side."""
    weights: NDArray[np.int64]
    """Whole numbers, so that every machine picks alike."""

    def __len__(self) -> int:
        return len(self.tiles)


@dataclass(frozen=True)
class TileSet:
    name: str
    tiles: tuple[Tile, ...]
    rotate: bool = False
    summary: str = field(default="", compare=False)
    suits: Suits = field(default=Suits(), compare=False)
    spellings: Mapping[str, tuple[str, int]] = field(default_factory=dict, compare=False, repr=False)
    """Other names for tiles, each with the id and the turns that it stands for."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Every edge label, the blank one first and numbers in order."""
        found = {label for tile in self.tiles for edge in tile.edges for label in edge}
        return tuple(sorted(found, key=lambda label: (label != BLANK, label.zfill(9) if label.isdigit() else label)))

    @cached_property
    def has_paths(self) -> bool:
        """Whether each edge says only that a path crosses it or that none does."""
        return all(edge in ((BLANK,), (PATH,)) for tile in self.tiles for edge in tile.edges)

    @cached_property
    def has_art(self) -> bool:
        return any(tile.art for tile in self.tiles)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each id's place in `tiles`."""
        return {tile.id: number for number, tile in enumerate(self.tiles)}

    def find(self, name: str) -> tuple[int, int]:
        """The place of the named tile, and the turns that this spelling of it implies."""
        for spelling in (name, name.lstrip("0") or "0"):
            tile_id, turns = self.spellings.get(spelling, (spelling, 0))
            if tile_id in self.numbers:
                return self.numbers[tile_id], turns
            if spelling in self.spellings:
                break
        else:
            if len(alike := [n for n, tile in enumerate(self.tiles) if _loosely(tile.id) == _loosely(name)]) == 1:
                return alike[0], 0
        ids = list(self.numbers)
        remedy = f"Its tiles are {', '.join(ids)}." if len(ids) <= 16 else suggest(name, ids)
        raise ConfigError(f"{self.name} has no tile '{name}'", remedy)

    @cached_property
    def poses(self) -> Poses:
        laid = [(number, turns) for number in range(len(self.tiles)) for turns in range(4 if self.rotate else 1)]
        facing = [
            [edge[::-1] if side >= SOUTH else edge for side, edge in enumerate(self.tiles[number].turned(turns))]
            for number, turns in laid
        ]
        codes = {edge: code for code, edge in enumerate(sorted({edge for edges in facing for edge in edges}))}
        weights = np.array([self.tiles[number].weight for number, _ in laid])
        return Poses(
            tiles=np.array([number for number, _ in laid], dtype=np.int16),
            turns=np.array([turns for _, turns in laid], dtype=np.int8),
            codes=np.array([[codes[edge] for edge in edges] for edges in facing], dtype=np.int32),
            edges=tuple(codes),
            weights=np.ceil(weights / (weights.max() or 1) * 2**16).astype(np.int64),
        )

    @cached_property
    def path_sides(self) -> NDArray[np.uint8]:
        """`Tile.path_sides` for each tile and number of turns."""
        return np.array([[tile.path_sides(turns) for turns in range(4)] for tile in self.tiles], dtype=np.uint8)


def _loosely(name: str) -> str:
    """An id without its case, its leading zeros or the separators between its words."""
    words = name.casefold().replace("_", " ").replace("-", " ").split()
    return "".join(word.lstrip("0") or "0" for word in words) if name[:1].isalnum() else name


def edge_as_data(edge: Edge) -> object:
    """An edge as configs and layout files write it."""
    labels = [int(label) if label.isdecimal() and label == str(int(label)) else label for label in edge]
    return labels[0] if len(labels) == 1 else labels
