"""`method: wiring`: a circuit board, laid out in the order that an engineer would follow.

1. *Packages* are placed, the largest first, with room between them. On squares a package is a block of cells whose
   inner sides are all open. On other lattices it is one cell.
2. From each *port*, which is an outer side of a package, a *bus* takes the cheapest way to another package nearby.
   Bends cost more than length, and no bus crosses another.
3. A port that is left over gets a *stub*, a short bus that ends by itself.
4. Free cells that remain get stubs that branch off a bus, or else stubs of their own.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.named_shapes import ShapeName
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, clash
from tileart.runtime.randomness import Rng

_MOST_CELLS = 12_000
_BLOCKS = (((3, 3), 130), ((2, 4), 260), ((4, 2), 260), ((2, 3), 200), ((3, 2), 200), ((2, 2), 80))
"""The rows and columns of each kind of package on squares, and how many cells the grid has for each one of them."""
_CELLS_TO_A_SMALL_PACKAGE = 8
_BETWEEN_BLOCKS, _BETWEEN_CELLS = 2, 1
"""The fewest cells between two packages of each sort."""
_STEP_COST, _BEND_COST, _DEAREST_BUS = 10, 14, 150
"""A bend's cost is for a right angle."""
_MOST_BUSES_TO_A_PAIR = 3
_LONGEST_STUB = 4
_NONE = -1


class _Port(NamedTuple):
    """A side by which a path may leave a cell."""

    cell: int
    side: int


class _Board:
    """A grid that is being wired. Cells are numbered in reading order."""

    def __init__(self, grid: Grid) -> None:
        lattice = grid.geometry
        inside = np.append(grid.inside, False)  # -1 picks the last
        neighbours = lattice.neighbours(grid.wraps)
        self.neighbours: list[list[int]] = np.where(inside[neighbours], neighbours, _NONE).tolist()
        self.back: list[list[int]] = lattice.back.tolist()
        self.ways_out: list[list[complex]] = lattice.doors_of(*lattice.cells)[1].tolist()
        self.is_free: list[bool] = inside.tolist()
        self.package_at = [_NONE] * (lattice.size + 1)
        self.sides = [0] * lattice.size

    def ports_of(self, cell: int) -> Iterator[_Port]:
        """The cell's sides that have a neighbour."""
        return (_Port(cell, side) for side, beyond in enumerate(self.neighbours[cell]) if beyond != _NONE)

    def beyond(self, port: _Port) -> int:
        return self.neighbours[port.cell][port.side]

    def bend_cost(self, way_in: _Port, way_out: _Port) -> int:
        """What it costs to come into a cell by one side and leave by another."""
        entry = self.ways_out[way_out.cell][self.back[way_in.cell][way_in.side]]
        cosine = -(self.ways_out[way_out.cell][way_out.side] / entry).real
        return round(_BEND_COST * (1 - cosine) * max(1 - cosine, 1) + 1e-6)

    def join(self, ports: Sequence[_Port]) -> None:
        """Open these sides, and take the cells on both sides of them."""
        for port in ports:
            beyond = self.beyond(port)
            self.sides[port.cell] |= 1 << port.side
            self.sides[beyond] |= 1 << self.back[port.cell][port.side]
            self.is_free[port.cell] = self.is_free[beyond] = False

    def cells_near(self, cells: Sequence[int], steps: int) -> set[int]:
        """These cells, and those within so many steps of them."""
        near = set(cells)
        for _ in range(steps):
            near |= {self.beyond(port) for cell in near for port in self.ports_of(cell)}
        return near


def generate(request: Request, options: GeneratorOptions) -> Tiling:
    """A tiling whose paths are the packages and buses of a board."""
    grid = request.grid
    rng = Rng(request.seed)
    board = _Board(grid)
    packages = _place_packages(board, grid, rng)
    ports = [port for cells in packages for cell in cells for port in board.ports_of(cell)]
    ports = [ports[place] for place in rng.order(len(ports))]

    buses = Counter[frozenset[int]]()
    for port in ports:
        if bus := _cheapest_bus(board, port, buses):
            board.join(bus)
            buses[frozenset({board.package_at[port.cell], board.package_at[board.beyond(bus[-1])]})] += 1
    for port in ports:
        board.join(_stub(board, port, 1 + rng.below(_LONGEST_STUB)))
    for cell in rng.order(grid.inside.size).tolist():
        _fill_beside_a_bus(board, cell)
    for cell in rng.order(grid.inside.size).tolist():
        if board.is_free[cell]:
            board.join(_longest_stub(board, cell))
    return path_tiles.lay_tiles(request, np.reshape(board.sides, grid.inside.shape), rng)


def check(request: Request, options: GeneratorOptions) -> None:
    """Refuse a set that lacks some tile, and a grid that is too large to wire."""
    path_tiles.require_every_path(request.tileset, "a board")
    if request.grid.inside.size > _MOST_CELLS:
        because = f"a board has at most {_MOST_CELLS:,} cells"
        remedy = "Use a smaller grid, or method: random."
        raise clash("generator.method", beside="grid.columns", because=because, remedy=remedy)


def _blocks_of(grid: Grid, rows: int, columns: int) -> Ints:
    """A row of cells for each block of this size that the grid holds."""
    if rows > grid.rows or columns > grid.columns:
        return np.empty((0, rows * columns), dtype=np.int64)
    numbers = np.arange(grid.inside.size).reshape(grid.inside.shape)
    return np.lib.stride_tricks.sliding_window_view(numbers, (rows, columns)).reshape(-1, rows * columns)


def _place_packages(board: _Board, grid: Grid, rng: Rng) -> list[list[int]]:
    """The cells of each package. None touches the border, so that buses can pass all round it."""
    lattice = grid.geometry
    outer_sides = lattice.outer_sides(grid.inside, grid.wraps)
    is_clear = (grid.inside & (outer_sides == 0)).ravel()
    kinds = _BLOCKS if lattice.is_rectangular else (((1, 1), _CELLS_TO_A_SMALL_PACKAGE),)
    spacing = _BETWEEN_BLOCKS if lattice.is_rectangular else _BETWEEN_CELLS
    side_counts = np.bitwise_count(lattice.real_sides()).ravel().astype(np.int64)
    packages: list[list[int]] = []
    for (rows, columns), cells_to_one in kinds:
        blocks = _blocks_of(grid, rows, columns)
        blocks = blocks[rng.order(len(blocks))]
        # Where cells differ, those with the most sides have the most room for a package.
        blocks = blocks[np.argsort(-side_counts[blocks[:, 0]], kind="stable")]
        last = len(packages) + max(round(grid.inside.sum() / cells_to_one), 1)
        for block in blocks.tolist():
            if len(packages) < last and is_clear[block].all():
                _mount(board, block, number=len(packages))
                is_clear[list(board.cells_near(block, spacing))] = False
                packages.append(block)
    return packages


def _mount(board: _Board, cells: list[int], number: int) -> None:
    """Make these cells one package."""
    for cell in cells:
        board.package_at[cell] = number
        board.is_free[cell] = False
        board.join([port for port in board.ports_of(cell) if board.beyond(port) in cells])


def _cheapest_bus(board: _Board, start: _Port, buses: Counter[frozenset[int]]) -> list[_Port]:
    """The sides that a bus crosses from this port to another package, by Dijkstra's search, or none if all are far."""
    if not board.is_free[board.beyond(start)]:
        return []
    source = board.package_at[start.cell]
    reached = set()
    queue = [(0, [start])]
    while queue:
        cost, bus = heapq.heappop(queue)
        cell = board.beyond(bus[-1])
        package = board.package_at[cell]
        if package not in (_NONE, source) and buses[frozenset({source, package})] < _MOST_BUSES_TO_A_PAIR:
            return bus
        if cell in reached or not board.is_free[cell] or cost > _DEAREST_BUS:
            continue
        reached.add(cell)
        for port in board.ports_of(cell):
            heapq.heappush(queue, (cost + _STEP_COST + board.bend_cost(bus[-1], port), [*bus, port]))
    return []


def _stub(board: _Board, start: _Port, length: int) -> list[_Port]:
    """The sides that a stub of up to so many cells crosses from this port, as straight as it can be."""
    stub: list[_Port] = []
    visited = {start.cell}
    ways = [start]
    while len(stub) < length:
        ways = [port for port in ways if board.is_free[board.beyond(port)] and board.beyond(port) not in visited]
        if stub:
            ways = [port for port in ways if board.bend_cost(stub[-1], port) <= _BEND_COST]
        if not ways:
            break
        stub.append(min(ways, key=lambda port: board.bend_cost(stub[-1], port) if stub else 0))
        visited.add(board.beyond(stub[-1]))
        ways = list(board.ports_of(board.beyond(stub[-1])))
    return stub


def _longest_stub(board: _Board, cell: int) -> list[_Port]:
    return max((_stub(board, port, _LONGEST_STUB) for port in board.ports_of(cell)), key=len, default=[])


def _fill_beside_a_bus(board: _Board, cell: int) -> None:
    """Branch a stub off this cell, if it is part of a bus, is clear of other forks, and has room beside it."""
    if board.sides[cell].bit_count() != 2 or board.package_at[cell] != _NONE:
        return
    if any(board.sides[near].bit_count() > 2 for near in board.cells_near([cell], 1)):
        return
    stub = _longest_stub(board, cell)
    if len(stub) > 1:
        board.join(stub)


def _usual_cells(lattice: LatticeKind, shape: ShapeName | None) -> int:
    """Squares need more, to make large packages of."""
    return 280 if lattice.is_rectangular else 190


_CONDITIONS: Sequence[Condition[[GeneratorOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "a board"),
)
GENERATOR = Generator(
    "The packages of a circuit board, and buses that join them",
    GeneratorOptions,
    generate,
    borders=("closed", "wrap"),
    own_conditions=_CONDITIONS,
    check=check,
    usual_cells=_usual_cells,
)
