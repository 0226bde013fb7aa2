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
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.lattices.polygons import Mesh, Mould, Moulds, Patch, Polygons, Surroundings, join_polygons
from tileart.geometry.shapes import CellShape, turn, xy
from tileart.runtime.randomness import Rng

_EDGE = 0.57
"""With edges this long, a cell's mean area is about 1."""
_SCAFFOLD_EDGE = SCAFFOLD_EDGE * _EDGE
_MOULDS = Moulds(
    {name: tuple(corner * _EDGE for corner in mould) for name, mould in MOULDS.items()},
    sides=10,
    passage=0.39,
    narrowest=0.217,  # a bow tie's waist
)
_TURNS_ONTO_ITSELF = (10, 2, 2, 5, 2)
"""For each mould, in how many ways it can lie in one place."""
_CORNERS_OF_A_WAIST = ((*range(10),), (0, 2, 3, 5), (2, 5), (), ())
"""For each mould, the corners that are a bow tie's waist or fit into one. Two edges form one side there."""
_MARGIN = 3 + 3j
"""Room for the neighbours of the outermost cells."""
_RAGGED_BORDER = 3 * _SCAFFOLD_EDGE * (1 + 1j)
"""The scaffold's own border may be so far from where its multigrid ends."""
_SEED_STREAM = 0x6769726968
_LEAST_WRAPPED_SIDE = 5
"""The smallest rectangle that repeats has 20 tiles."""
_USUAL_CELLS_IN_A_REPEAT = 420
"""Enough for four medallions."""
_LEAST_SHARE_KEPT = 0.75
_MEDALLION_RADIUS = 2.2
_LEAST_SIDE_FOR_WHOLE_MEDALLIONS = 13
"""Four whole ones would take over a smaller panel, so its border may cut them."""
_ROOM_TO_SPARE = 1.1
"""A panel with few medallions has larger cells than the mean, and so must be wider to hold as many."""
_CLEAR_OF_THE_BORDER = 0.75 + 0.75j
_ENDLESS_TRIES = 12
_REPEATING_TRIES = 30
_USUAL_FILL = 0.98
"""A repeat is sought a little small, since one with too many tiles is of no use."""
_MOST_HANDICAP = 0.4
"""In scaffold edges. It lets the seed choose among repeats that fit about as well."""
_LARGEST_MEAN_AREA = 1.12
_TINY = 1e-6


class _Girih:
    """The source of polygons."""

    @cached_property
    def shapes(self) -> dict[Surroundings, CellShape]:
        """A shape for each way in which bow ties can clasp a tile, since no sample of seeds is sure to have all."""
        return {surroundings: _MOULDS.shape_for(surroundings) for surroundings in _every_surroundings()}

    def patch(self, rows: int, columns: int, laying: Laying) -> Patch:
        rng = Rng(laying.seed ^ _SEED_STREAM)
        if laying.repeat:
            return self._repeating_patch(*laying.repeat, rng)
        polygons, size = _first_with_pentagons(islice(_endless_panels(complex(columns, rows), rng), _ENDLESS_TRIES))
        return floor_of(_join(polygons), self.shapes, size / 2, rows, columns)

    def _repeating_patch(self, rows: int, columns: int, rng: Rng) -> Patch:
        """One repeat, amid the nearest tiles of the eight round it."""
        block, repeat = _first_with_pentagons(islice(_repeating_panels(rows, columns, rng), _REPEATING_TRIES))
        cells = _sort_into_rows(block, rows, columns)
        _, first_entries = np.unique(cells, return_index=True)
        within_block = np.column_stack(np.divmod(first_entries, columns))

        copies = np.array([*product((0, -1, 1, -2, 2), repeat=2)])
        shifts = copies[:, 1] * repeat.real + 1j * copies[:, 0] * repeat.imag
        centres = np.add.outer(shifts, block.centres)
        reach = repeat / 2 + _MARGIN
        copy_numbers, originals = np.nonzero((np.abs(centres.real) < reach.real) & (np.abs(centres.imag) < reach.imag))
        polygons = _select(block, originals)._replace(centres=centres[copy_numbers, originals])
        addresses = copies[copy_numbers] * cells.shape + within_block[originals]
        is_cell = np.ones(len(addresses), dtype=bool)
        return Patch(_join(polygons), self.shapes, cells, addresses, is_cell, -repeat / 2, repeat)

    def panel(self, lattice: PolygonLattice) -> Bools:
        """The cells whose mirror images are cells too, less any that dangle. A tiny floor is left whole."""
        if lattice.laying.repeat:
            return lattice.present
        offsets = lattice.centres - lattice.middle
        images = number_points(np.abs(offsets.real) + 1j * np.abs(offsets.imag))
        wanted = (1 + (np.abs(offsets.real) > _TINY)) * (1 + (np.abs(offsets.imag) > _TINY))
        is_mirrored = np.asarray(np.bincount(images.ravel())[images] == wanted)
        kept = np.asarray(np.bitwise_count(lattice.exits(is_mirrored)) > 1)
        return kept if kept.mean() >= _LEAST_SHARE_KEPT else lattice.present

    def mask_box(self, lattice: PolygonLattice) -> Box:
        """The panel's box, so that masks are centred on its mirrors."""
        return lattice.bounds(lattice.panel)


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
            yield _Panel(_mirror_both_ways(lay_quarter(rhombs, corner / _EDGE, room / _EDGE, rng)), size)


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
    centres = np.array([tile.centre for tile in quarter]) * _EDGE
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


# Shapes. A tile is turned to the first of the ways in which it can lie, so that few shapes serve for all.


def _least_turned(corners: Sequence[int], mould: int) -> tuple[tuple[int, ...], int]:
    """These corners of a mould, as they are numbered from the start that makes them least, and that start."""
    count = len(_MOULDS.outlines[mould])
    starts = range(0, count, count // _TURNS_ONTO_ITSELF[mould])
    return min((tuple(sorted((corner - start) % count for corner in corners)), start) for start in starts)


def _every_surroundings() -> Iterator[Surroundings]:
    for mould, waists in enumerate(_CORNERS_OF_A_WAIST):
        count = len(_MOULDS.outlines[mould])
        choices: list[tuple[int, ...]] = [()]
        for waist in waists:
            beside = {(waist - 1) % count, (waist + 1) % count}
            choices += [(*joints, waist) for joints in choices if beside.isdisjoint(joints)]
        for joints in sorted({_least_turned(joints, mould)[0] for joints in choices}):
            starts = tuple(corner for corner in range(count) if corner not in joints)
            ends = (*starts[1:], starts[0])
            yield Surroundings(mould, starts, tuple(zip(starts, ((end - 1) % count for end in ends), strict=True)))


def _join(polygons: Polygons) -> Mesh:
    """The mesh of these polygons, each turned to the first of its ways to lie."""
    mesh = join_polygons(polygons, _MOULDS.outlines)
    turns = polygons.turns.copy()
    for mould, outline in enumerate(_MOULDS.outlines):
        members = np.flatnonzero(polygons.moulds == mould)
        beyond = mesh.beyond[members, : len(outline)]
        patterns, places = np.unique(beyond == np.roll(beyond, 1, axis=1), axis=0, return_inverse=True)
        starts = [_least_turned(np.flatnonzero(is_joint).tolist(), mould)[1] for is_joint in patterns]
        turns[members] *= np.array([turn(360 * start / len(outline)) for start in starts])[places.ravel()]
    return join_polygons(polygons._replace(turns=turns), _MOULDS.outlines, choose_door=_whole_side)


def _whole_side(side: range, mould: Mould, their_mould: Mould, their_edges: list[int]) -> tuple[int, int]:
    """A door that takes in both edges at a waist, and so keeps the panel's mirrors."""
    return side[0], side[-1] % len(mould)


LATTICE = LatticeKind(
    "girih",
    partial(PolygonLattice, source=_Girih()),
    _covering,
    sides=_MOULDS.sides,
    forward_sides=tuple(range(_MOULDS.sides)),
    gauge=_EDGE,
    is_of_polygons=True,
    is_seeded=True,
    least_wrapped_side=_LEAST_WRAPPED_SIDE,
    usual_wrapped_cells=_USUAL_CELLS_IN_A_REPEAT,
    most_cells=100_000,
    most_side=1_000,
)
