"""Tiles and tilesets. Built-in sets and users' sets are the same plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, bits_type
from tileart.geometry.shapes import CellShape, Move, regular_shape
from tileart.model.grid import Border
from tileart.model.usual_layouts import UsualLayouts, no_layouts
from tileart.runtime.errors import ConfigError, suggest

Edge = tuple[str, ...]
"""The labels along one side, read clockwise. Two edges match when one is the other backwards."""

Links = tuple[tuple[int, int], ...]
BLANK = "0"
"""The label of a closed border, and of a side that no path crosses."""
PATH = "1"
THIRDS = (BLANK, PATH, BLANK)
"""An edge of Carlson's multi-scale Truchet tiles, whose middle third a band crosses."""
FLIPPED, UPSIDE_DOWN = " flipped", " upside down"
"""What follows a tile's id in those of its mirror images."""
_MOST_LISTED = 16
_HEAVIEST = 2**16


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
    """One design of tile, with the labels on its edges that say what it may lie beside."""

    id: str
    edges: tuple[Edge, ...]
    """One for each side, clockwise from twelve o'clock."""
    weight: float = 1.0
    """How often a random fill picks it, against the others."""
    count: int = 1
    """How many of it a puzzle has."""
    art: Art | None = None
    rotate: bool | None = None
    """Whether it may turn. None leaves that to its set."""
    mirrored: bool = False
    """Whether its artwork is shown in a mirror."""

    links: Links = ()
    """Pairs of sides, each joined by a path of its own. With none, all of the tile's paths meet."""

    @property
    def shape(self) -> CellShape:
        """The regular polygon with its number of sides."""
        return regular_shape(len(self.edges))

    def after_move(self, move: Move) -> "Tile":
        """The tile whose edges and links are this one's after a move."""
        links = []
        for link in self.links:
            first, last = sorted(move.side(side, len(self.edges)) for side in link)
            links.append((first, last))
        return replace(self, edges=move.edges(self.edges), links=tuple(sorted(links)))

    def mirror_image(self) -> "Tile":
        """Its mirror image, from left to right. A real tile has one face, so the image is a tile of its own."""
        return replace(self.after_move(self.shape.mirror), id=self.id + FLIPPED, mirrored=not self.mirrored)

    def edges_after_turns(self, turns: int) -> tuple[Edge, ...]:
        """The edges after turning clockwise by so many sides."""
        first = -turns % len(self.edges)
        return self.edges[first:] + self.edges[:first]

    def path_sides(self, turns: int = 0) -> int:
        """The sides that a path leaves by, as bits. For a square, north is 1, east 2, south 4 and west 8."""
        return sum(1 << side for side, edge in enumerate(self.edges_after_turns(turns)) if edge == (PATH,))


@dataclass(frozen=True)
class TilesetDefaults:
    """What shows a set at its best when the config does not say."""

    generator: str = "random"
    style: str | None = None
    palette: str | None = None
    layouts: UsualLayouts = no_layouts
    """What is tried before the plain `generator`, if the set is whole."""
    border: Border | None = None
    board: tuple[int, int] | None = None
    """The columns and rows of a puzzle's board, where the squarest is not the one that is meant."""


@dataclass(frozen=True, eq=False)
class Poses:
    """Every way to lay a tile of a set, as the arrays that solvers work on."""

    tiles: Ints
    turns: Ints
    codes: Ints
    """For each pose and side, a number for its edge."""
    facing: Ints
    """For each pose and side, the code that a neighbour must have there. It equals `codes` on squares and hexagons."""
    edges: tuple[Edge, ...]
    """The edge that each code stands for, as read on side 0."""
    weights: NDArray[np.int64]
    """Whole numbers, so that every machine picks alike."""

    def __len__(self) -> int:
        return len(self.tiles)

    def only(self, kept: Ints) -> "Poses":
        """Just these poses."""
        return Poses(
            self.tiles[kept], self.turns[kept], self.codes[kept], self.facing[kept], self.edges, self.weights[kept]
        )

    @property
    def blank(self) -> Bools:
        """For each pose and side, whether its edge may lie on a closed border."""
        is_blank = np.array([set(edge) == {BLANK} for edge in self.edges])
        return np.asarray(is_blank[self.codes])


@dataclass(frozen=True)
class TileSet:
    """Tiles that are laid together on one lattice."""

    name: str
    tiles: tuple[Tile, ...]
    rotate: bool = False
    """Whether its tiles may turn, unless a tile says otherwise."""
    summary: str = field(default="", compare=False)
    defaults: TilesetDefaults = field(default=TilesetDefaults(), compare=False)
    spellings: Mapping[str, tuple[str, int]] = field(default_factory=dict, compare=False, repr=False)
    """Other names for tiles, each with the id and the turns that it stands for."""
    lattice: str = "square"
    tiled_file: Path | None = field(default=None, compare=False)
    """The Tiled tileset that it was read from, which a map may refer to."""

    @property
    def sides(self) -> int:
        """How many sides its tiles have."""
        return len(self.tiles[0].edges)

    @cached_property
    def has_links(self) -> bool:
        """Whether some tile has paths that keep apart."""
        return any(tile.links for tile in self.tiles)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Every edge label, the blank one first and numbers in order."""
        labels = {label for edge in self._distinct_edges for label in edge}
        return tuple(sorted(labels, key=lambda label: (label != BLANK, label.zfill(9) if label.isdigit() else label)))

    @cached_property
    def _distinct_edges(self) -> frozenset[Edge]:
        return frozenset(edge for tile in self.tiles for edge in tile.edges)

    @cached_property
    def has_paths(self) -> bool:
        """Whether each edge says only that a path crosses it or that none does. Blank tiles count."""
        return self._distinct_edges <= {(BLANK,), (PATH,)}

    @property
    def has_some_path(self) -> bool:
        """Whether it has paths, and is not all blank, as a plain floor is."""
        return self.has_paths and PATH in self.labels

    @property
    def has_meeting_paths(self) -> bool:
        """Whether it has paths, and all those in a tile meet, as a maze's must."""
        return self.has_paths and not self.has_links

    @cached_property
    def has_corners(self) -> bool:
        """Whether each corner has one label, which both of its sides carry."""
        return all(
            len(edge) > 1 and edge[0] == tile.edges[side - 1][-1]
            for tile in self.tiles
            for side, edge in enumerate(tile.edges)
        )

    @cached_property
    def is_terrain(self) -> bool:
        """Whether its labels are kinds of ground: it has corners, and some tile is all of the lowest kind."""
        if not self.has_corners:
            return False
        return any({label for edge in tile.edges for label in edge} == {self.labels[0]} for tile in self.tiles)

    @cached_property
    def is_winged(self) -> bool:
        """Whether these are Carlson's tiles: squares with a band across the middle third of every side."""
        return self.sides == 4 and self._distinct_edges == {THIRDS}

    @cached_property
    def scales_freely(self) -> bool:
        """Whether a line crosses every side of its squares, so that they can be drawn to meet at any size."""
        changes_halfway = all(sorted(edge) == [BLANK, PATH] for edge in self._distinct_edges)
        return self.is_winged or (self.sides == 4 and changes_halfway)

    @property
    def weights_only_set_odds(self) -> bool:
        """Whether its weights differ, and none is 0. A weight of 0 does more than set odds: it leaves a tile out."""
        weights = self.poses.weights
        return bool(weights.all() and (weights != weights[0]).any())

    @cached_property
    def has_art(self) -> bool:
        """Whether some tile has artwork of its own."""
        return any(tile.art for tile in self.tiles)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each id's index in `tiles`."""
        return {tile.id: number for number, tile in enumerate(self.tiles)}

    def may_turn(self, number: int) -> bool:
        """Whether the tile at this index in `tiles` may be turned."""
        rotate = self.tiles[number].rotate
        return self.rotate if rotate is None else rotate

    @cached_property
    def turning(self) -> Bools:
        """`may_turn` for each tile."""
        return np.array([self.may_turn(number) for number in range(len(self.tiles))])

    def find(self, name: str) -> tuple[int, int]:
        """The place of the named tile, and the turns that this spelling of it implies."""
        for spelling in (name, name.lstrip("0") or "0"):
            tile_id, turns = self.spellings.get(spelling, (spelling, 0))
            if tile_id in self.numbers:
                return self.numbers[tile_id], turns
            if spelling in self.spellings:  # it is a true name, of a tile that was left out
                raise self._no_such_tile(name)
        alike = [number for number, tile in enumerate(self.tiles) if _loose_spelling(tile.id) == _loose_spelling(name)]
        if len(alike) != 1:
            raise self._no_such_tile(name)
        return alike[0], 0

    def _no_such_tile(self, name: str) -> ConfigError:
        ids = list(self.numbers)
        remedy = f"Its tiles are {', '.join(ids)}." if len(ids) <= _MOST_LISTED else suggest(name, ids)
        return ConfigError(f"{self.name} has no tile '{name}'", remedy)

    @cached_property
    def poses(self) -> Poses:
        """Every way to lay one of its tiles."""
        pose_counts = [self.sides if self.may_turn(number) else 1 for number in range(len(self.tiles))]
        poses = [(number, turns) for number, count in enumerate(pose_counts) for turns in range(count)]
        shown = [self.tiles[number].edges_after_turns(turns) for number, turns in poses]
        if self.sides % 2 == 0:
            # Each side meets the opposite one, so reading the second half backwards gives both edges one code.
            half = self.sides // 2
            shown = [(*edges[:half], *(edge[::-1] for edge in edges[half:])) for edges in shown]
            facing = shown
        else:
            facing = [tuple(edge[::-1] for edge in edges) for edges in shown]
        distinct = sorted({edge for edges in shown + facing for edge in edges})
        codes = {edge: code for code, edge in enumerate(distinct)}
        # A tile's weight is shared among its poses.
        most_poses = max(pose_counts)
        weights = np.array([self.tiles[number].weight * (most_poses // pose_counts[number]) for number, _ in poses])
        return Poses(
            tiles=np.array([number for number, _ in poses], dtype=np.int16),
            turns=np.array([turns for _, turns in poses], dtype=np.int8),
            codes=np.array([[codes[edge] for edge in edges] for edges in shown], dtype=np.int32),
            facing=np.array([[codes[edge] for edge in edges] for edges in facing], dtype=np.int32),
            edges=tuple(codes),
            weights=np.ceil(weights / (weights.max() or 1) * _HEAVIEST).astype(np.int64),
        )

    @cached_property
    def path_sides(self) -> Ints:
        """`Tile.path_sides` for each tile and number of turns."""
        unturned = np.array([[tile.path_sides()] for tile in self.tiles])
        turns = np.arange(self.sides)
        turned = (unturned << turns | unturned >> (self.sides - turns)) % 2**self.sides
        return np.asarray(turned, dtype=bits_type(self.sides))


def _loose_spelling(name: str) -> str:
    """An id without its case, its leading zeros or the separators between its words."""
    words = name.casefold().replace("_", " ").replace("-", " ").split()
    return "".join(word.lstrip("0") or "0" for word in words) if name[:1].isalnum() else name


def with_corners(corners: Sequence[str], edges: Sequence[Edge] = ()) -> tuple[Edge, ...]:
    """Edges that carry the corners at their ends. Corner n ends side n, so the first is at the top right."""
    return tuple((corners[side - 1], *(edges[side] if edges else ()), corner) for side, corner in enumerate(corners))


def edge_as_data(edge: Edge) -> object:
    """An edge as configs and layout files write it."""
    labels = [int(label) if label.isdecimal() and label == str(int(label)) else label for label in edge]
    return labels[0] if len(labels) == 1 else labels
