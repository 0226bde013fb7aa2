"""The five girih tiles as a source of polygons. Each seed lays them another way, as `girih_panels.py` explains.

A grid that does not wrap is the tiles nearest to the middle of an endless panel, as on the floors that never repeat.
One that wraps is a rectangle of a panel that repeats. Such rectangles come in only some sizes, so it is one with no
more tiles than the array has entries, and the entries that are left over at the ends of the rows are no cells.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import multigrid
from tileart.geometry.lattices.aperiodic import floor_of
from tileart.geometry.lattices.base import NUDGE, LatticeKind, Laying, number_points
from tileart.geometry.lattices.girih_panels import MOULDS, SCAFFOLD_EDGE, Tile, lay_quarter
from tileart.geometry.lattices.girih_shapes import EDGE, SIDES, classes_of, every_shape, join_tiles, own_moves
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.lattices.polygons import Patch, Polygons, Surroundings
from tileart.geometry.shapes import CellShape, xy
from tileart.runtime.randomness import Rng

_SCAFFOLD_EDGE = SCAFFOLD_EDGE * EDGE
_MARGIN = 3 + 3j
"""Room for the neighbours of the outermost cells."""
_RAGGED_BORDER = 3 * _SCAFFOLD_EDGE * (1 + 1j)
"""The scaffold's own border may be so far from where its multigrid ends."""
_SEED_STREAM = 0x6769726968
_LEAST_WRAPPED_SIDE = 5
"""The smallest rectangle that repeats has 20 tiles."""
_USUAL_CELLS_IN_A_REPEAT = 420
"""Enough for four medallions."""
_LEAST_SHARE_KEPT = 0.85
"""A floor that would lose more of its cells by being made symmetric is left whole."""
_MEDALLION_RADIUS = 2.2
_LEAST_SIDE_FOR_PENTAGONS = 8
"""A smaller panel is taken as it comes, with pentagons or without."""
_LEAST_SIDE_FOR_WHOLE_MEDALLIONS = 13
"""Four whole ones would take over a smaller panel, so its border may cut them."""
_ROOM_TO_SPARE = 1.1
"""A panel with few medallions has larger cells than the mean, and so must be wider to hold as many."""
_CLEAR_OF_THE_BORDER = 0.75 + 0.75j
_ENDLESS_TRIES = 12
_REPEATING_TRIES = 30
"""How many panels are looked at for one that has pentagons."""
_USUAL_FILL = 0.98
"""A repeat is sought a little small, since one with too many tiles is of no use."""
_MOST_HANDICAP = 0.4
"""In scaffold edges. It lets the seed choose among repeats that fit about as well."""
_LARGEST_MEAN_AREA = 1.12
"""No repeat has larger cells, so one that is too large even for these need not be laid."""
_TINY = 1e-6


class _Girih:
    """The source of polygons."""

    @property
    def shapes(self) -> dict[Surroundings, CellShape]:
        return every_shape()

    def patch(self, rows: int, columns: int, laying: Laying) -> Patch:
        rng = Rng(laying.seed ^ _SEED_STREAM)
        if laying.repeat:
            return self._repeating_patch(*laying.repeat, rng)
        tries = _ENDLESS_TRIES if min(rows, columns) >= _LEAST_SIDE_FOR_PENTAGONS else 1
        polygons, size = _first_with_pentagons(islice(_endless_panels(complex(columns, rows), rng), tries))
        return floor_of(join_tiles(polygons), self.shapes, size / 2, rows, columns)

    def _repeating_patch(self, rows: int, columns: int, rng: Rng) -> Patch:
        """One repeat, amid the nearest tiles of the eight round it."""
        block, repeat = _first_with_pentagons(islice(_repeating_panels(rows, columns, rng), _REPEATING_TRIES))
        cells = _sort_into_rows(block, rows, columns)
        _, first_entries = np.unique(cells, return_index=True)
        within_block = np.column_stack(np.divmod(first_entries, columns))

        # The block itself comes first, so that its polygons keep their numbers.
        copies = np.array([*product((0, -1, 1, -2, 2), repeat=2)])
        shifts = copies[:, 1] * repeat.real + 1j * copies[:, 0] * repeat.imag
        centres = np.add.outer(shifts, block.centres)
        reach = repeat / 2 + _MARGIN
        copy_numbers, originals = np.nonzero((np.abs(centres.real) < reach.real) & (np.abs(centres.imag) < reach.imag))
        polygons = _select(block, originals)._replace(centres=centres[copy_numbers, originals])
        addresses = copies[copy_numbers] * cells.shape + within_block[originals]
        is_cell = np.ones(len(addresses), dtype=bool)
        return Patch(join_tiles(polygons), self.shapes, cells, addresses, is_cell, -repeat / 2, repeat)

    def panel(self, lattice: PolygonLattice) -> Bools:
        """The cells whose mirror images are cells too, less any that dangle. A tiny floor is left whole."""
        if lattice.laying.repeat:
            return lattice.present
        assert lattice.pivot is not None
        offsets = lattice.centres - lattice.pivot
        images = number_points(np.abs(offsets.real) + 1j * np.abs(offsets.imag))
        wanted = (1 + (np.abs(offsets.real) > _TINY)) * (1 + (np.abs(offsets.imag) > _TINY))
        is_mirrored = np.asarray(np.bincount(images.ravel())[images] == wanted)
        kept = np.asarray(np.bitwise_count(lattice.exits(is_mirrored)) > 1)
        return kept if kept.mean() >= _LEAST_SHARE_KEPT else lattice.present

    def mask_box(self, lattice: PolygonLattice) -> Box:
        """The panel's box, so that masks are centred on its mirrors."""
        if lattice.laying.repeat:
            return Box(0, 0, *xy(lattice.period))
        return lattice.bounds(lattice.panel)


class _GirihLattice(PolygonLattice):
    """Its cells have classes, though it has no repeat of its own, and it knows where its mirrors cross."""

    @cached_property
    def classes(self) -> Ints:
        return classes_of(self.shapes_of(*self.cells), self.turns_of(*self.cells))

    @property
    def pivot(self) -> complex:
        return -self._patch.origin


def _covering(width: float, height: float) -> tuple[float, float]:
    """The ragged border stands out by about half a tile all round."""
    return width - 1, height - 1


# Panels


class _Panel(NamedTuple):
    """Tiles about the origin, and the width and height of the box that they are to fill."""

    polygons: Polygons
    size: complex

    @property
    def has_pentagons(self) -> bool:
        """Whether some lie well within the box, and so whether it has all five tiles."""
        centres = self.polygons.centres[self.polygons.moulds == list(MOULDS).index("pentagon")]
        corner = self.size / 2 - _CLEAR_OF_THE_BORDER
        return bool(((np.abs(centres.real) < corner.real) & (np.abs(centres.imag) < corner.imag)).any())


def _first_with_pentagons(panels: Iterable[_Panel]) -> _Panel:
    """The first of these panels that has pentagons or, if there is no room for any, the very first."""
    tried = []
    for panel in panels:
        if panel.has_pentagons:
            return panel
        tried.append(panel)
    return tried[0]


def _endless_panels(size: complex, rng: Rng) -> Iterator[_Panel]:
    """Panels that reach well past a box of this size."""
    corner = size / 2 * _ROOM_TO_SPARE + _MARGIN
    reach = (corner + _RAGGED_BORDER) / _SCAFFOLD_EDGE
    room = complex(*map(_room_for_medallions, xy(size)))
    while True:
        if rhombs := multigrid.rhombs_in_quarter(multigrid.endless_families(reach, rng), reach):
            yield _Panel(_mirror_both_ways(lay_quarter(rhombs, corner / EDGE, room / EDGE, rng)), size)


def _room_for_medallions(side: float) -> float:
    """How far from the middle of a panel with this side their centres may lie."""
    return side / 2 + (_MEDALLION_RADIUS if side < _LEAST_SIDE_FOR_WHOLE_MEDALLIONS else -_MEDALLION_RADIUS)


def _repeating_panels(rows: int, columns: int, rng: Rng) -> Iterator[_Panel]:
    """Repeats with no more tiles than the array has entries. Those nearest its size come first."""
    wanted = complex(columns, rows) * _USUAL_FILL / _SCAFFOLD_EDGE
    repeats = list(multigrid.repeats_near(wanted))
    handicaps = (rng.words(len(repeats)) / 2**32 * _MOST_HANDICAP).tolist()
    misfits = [abs(repeat.size - wanted) + handicap for repeat, handicap in zip(repeats, handicaps, strict=True)]
    for number in np.argsort(misfits, kind="stable").tolist():
        size = repeats[number].size
        if size.real * size.imag * _SCAFFOLD_EDGE**2 > rows * columns * _LARGEST_MEAN_AREA:
            continue
        rhombs = multigrid.rhombs_in_quarter(multigrid.repeating_families(repeats[number], rng), size / 2)
        if not rhombs:
            continue
        corner = size / 2 * SCAFFOLD_EDGE
        polygons = _mirror_both_ways(lay_quarter(rhombs, corner, corner, rng))
        size *= _SCAFFOLD_EDGE
        # The tiles on the right and at the foot are those on the left and at the top of the next repeats.
        is_in_block = (polygons.centres.real < size.real / 2 - _TINY) & (polygons.centres.imag < size.imag / 2 - _TINY)
        if is_in_block.sum() <= rows * columns:
            yield _Panel(_select(polygons, np.flatnonzero(is_in_block)), size)


def _mirror_both_ways(quarter: Sequence[Tile]) -> Polygons:
    """A quarter's tiles with their mirror images, at the lattice's scale."""
    names = list(MOULDS)
    moulds = np.array([names.index(tile.mould) for tile in quarter])
    centres = np.array([tile.centre for tile in quarter]) * EDGE
    turns = np.array([tile.turn for tile in quarter], dtype=complex)
    # A tile's images are one supertile with it, and its role is just its mould.
    supertiles = np.arange(len(quarter))
    for sign in (1, -1):  # top to bottom, and then left to right
        has_image = np.abs(sign * centres.conj() - centres) > _TINY
        centres = np.append(centres, sign * centres[has_image].conj())
        turns = np.append(turns, sign * turns[has_image].conj())
        moulds = np.append(moulds, moulds[has_image])
        supertiles = np.append(supertiles, supertiles[has_image])
    return Polygons(centres, turns, moulds, roles=moulds, supertiles=supertiles)


def _select(polygons: Polygons, numbers: Ints) -> Polygons:
    return Polygons._make(values[numbers] for values in polygons)


def _sort_into_rows(block: Polygons, rows: int, columns: int) -> Ints:
    """For each row and column, a polygon. Rows are about equally long, and a short one repeats its last."""
    centres = np.round(block.centres + NUDGE * (1 + 1j), 6)
    cells = np.zeros((rows, columns), dtype=np.intp)
    for number, row in enumerate(np.array_split(np.lexsort((centres.real, centres.imag)), rows)):
        rightwards = row[np.argsort(centres[row].real, kind="stable")]
        cells[number] = np.pad(rightwards, (0, columns - len(row)), mode="edge") if len(row) else cells[0, 0]
    return cells


LATTICE = LatticeKind(
    "girih",
    partial(_GirihLattice, source=_Girih()),
    _covering,
    sides=SIDES,
    forward_sides=tuple(range(SIDES)),
    gauge=EDGE,
    turns=2,
    own_moves=own_moves,
    is_of_polygons=True,
    is_seeded=True,
    least_wrapped_side=_LEAST_WRAPPED_SIDE,
    usual_wrapped_cells=_USUAL_CELLS_IN_A_REPEAT,
    most_cells=100_000,
    most_side=1_000,
)
