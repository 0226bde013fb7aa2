"""Lattices that are made from a repeating pattern of polygons, read from their public outlines."""

import zlib
from collections import Counter, defaultdict
from typing import get_args

import numpy as np
import pytest
import shapely

from tests.support import job_of
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.lattices.periodic import Laid, periodic_lattice, regular_polygon
from tileart.geometry.shapes import ROOT3, turn
from tileart.geometry.symmetry import Symmetry, cell_images, moves_of, side_images

PATTERNS = [name for name, kind in LATTICES.items() if kind.is_of_polygons and kind.wrap_step]


def repeats_of(name, count):
    return lattice_of(name, tuple(count * step for step in LATTICES[name].wrap_step))


def outlines(lattice, cells):
    return [lattice.outline(tuple(cell)) for cell in np.argwhere(cells)]


@pytest.mark.parametrize("name", ["4.8.8", "3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12"])
def test_an_archimedean_lattice_has_the_polygons_of_its_name_at_every_vertex(name):
    lattice = repeats_of(name, 4)
    at_vertex = defaultdict(list)
    edges = []
    for corners in outlines(lattice, lattice.present):
        edges += np.hypot(*(corners - np.roll(corners, 1, axis=0)).T).tolist()
        assert np.ptp(np.hypot(*(corners - corners.mean(axis=0)).T)) < 1e-9
        for corner in corners:
            at_vertex[tuple(np.round(corner + 1e-5, 3))].append(len(corners))
    assert np.ptp(edges) < 1e-9
    surrounded = [sides for sides in at_vertex.values() if sum(180 - 360 / count for count in sides) == 360]
    assert len(surrounded) > 20
    assert {tuple(sorted(sides)) for sides in surrounded} == {tuple(sorted(map(int, name.split("."))))}


@pytest.mark.parametrize(
    ("name", "angles"),
    [
        ("cairo", [(90, 90, 120, 120, 120)]),
        ("decagon-bowtie", [(72, 72, 72, 72, 216, 216), (144,) * 10]),
    ],
)
def test_the_other_patterns_have_their_classic_angles(name, angles):
    lattice = repeats_of(name, 2)
    seen = set()
    for corners in outlines(lattice, lattice.present):
        edges = np.diff(corners @ [1, 1j], append=corners[0] @ [1, 1j])
        seen.add(tuple(sorted(np.rint(180 - np.angle(edges / np.roll(edges, 1), deg=True)).astype(int).tolist())))
    assert sorted(seen) == angles


@pytest.mark.parametrize("name", PATTERNS)
def test_a_wrapped_grid_leaves_no_side_without_a_neighbour(name):
    lattice = repeats_of(name, 3)
    middles, ways_out = lattice.doors_of(*lattice.cells)
    cells, sides = np.nonzero(ways_out)
    others = lattice.neighbours(wrap=True)[cells, sides]
    assert others.min() >= 0
    apart = middles[cells, sides] - middles[others, lattice.back[cells, sides]]
    in_periods = np.array([apart.real / lattice.period.real, apart.imag / lattice.period.imag])
    assert np.allclose(in_periods, np.rint(in_periods))


@pytest.mark.parametrize("name", PATTERNS)
def test_a_panel_is_one_piece_whose_left_mirrors_its_right(name):
    for shape in [(8, 8), (9, 10), (11, 9), (10, 11)]:
        lattice = lattice_of(name, shape)
        whole = shapely.union_all([shapely.Polygon(one).buffer(0.001) for one in outlines(lattice, lattice.panel)])
        assert not whole.interiors
        mirrored = shapely.affinity.scale(whole, -1, 1)
        assert whole.symmetric_difference(mirrored).area < 1e-3


@pytest.mark.parametrize("name", PATTERNS)
def test_each_symmetry_takes_doors_to_doors(name):
    lattice = repeats_of(name, 4)
    middles, ways_out = lattice.doors_of(*lattice.cells)
    for symmetry in get_args(Symmetry):
        if moves := moves_of(symmetry, lattice.kind):
            cells = cell_images(lattice, lattice.panel, False, moves)
            exists = ((cells[0] >= 0)[:, None] & (ways_out != 0)).ravel()
            doors = middles.ravel()[exists]
            assert len(doors) > 30
            for images in middles.ravel()[side_images(lattice, moves, cells)[1:, exists]]:
                assert not np.allclose(images, doors)
                assert np.allclose(np.abs(images - images[:, None]), np.abs(doors - doors[:, None]))


def test_each_pattern_has_its_own_symmetries():
    mirrors = {"left-right", "top-bottom", "both", "half-turn"}
    sixfold = mirrors | {"third-turn", "sixth-turn", "all"}
    expected = dict.fromkeys(["3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12"], sixfold)
    # The Cairo pavement's mirrors miss the points that it turns about by quarters.
    expected |= {"4.8.8": mirrors | {"quarter-turn", "all"}, "cairo": mirrors | {"quarter-turn"}}
    expected |= {"decagon-bowtie": mirrors | {"all"}}
    for name, symmetries in expected.items():
        assert {one for one in get_args(Symmetry) if moves_of(one, LATTICES[name])} == symmetries


@pytest.mark.parametrize(
    ("name", "sides", "tiles", "steps", "columns"),
    [
        ("square", 4, [Laid("tile", 0)], (1, 1j), 1),
        ("hex", 6, [Laid("tile", 0, 30)], (ROOT3, ROOT3 * turn(60)), 1),
        ("triangle", 3, [Laid("tile", 0, 60), Laid("tile", 0.5 - 0.5j / ROOT3)], (1, turn(60)), 2),
    ],
)
def test_the_regular_lattices_formulas_give_what_their_polygons_do(name, sides, tiles, steps, columns):
    kind = periodic_lattice(name, {"tile": regular_polygon(sides)}, tiles, steps, columns=columns, turns=1)
    general = kind.make(kind, 4, 6)
    quick = lattice_of(name, (4, 6))
    scale = quick.kind.cell_area**0.5
    # A row of triangles may start one column on, so compare the graphs and the outlines, whatever their numbers.
    assert general.period * scale == pytest.approx(quick.period)

    def shapes_and_steps(lattice, scale):
        centres = lattice.centres.ravel() * scale
        cells = Counter()
        for cell, others in enumerate(lattice.neighbours(wrap=True)):
            corners = lattice.corners_of(*np.divmod([cell], 6))[0] * scale - centres[cell]
            steps = (centres[others] - centres[cell]) * 2 * np.pi
            on_a_torus = [np.exp(1j * steps.real / quick.period.real), np.exp(1j * steps.imag / quick.period.imag)]
            cells[frozenset(corners.round(5)), frozenset(zip(*np.round(on_a_torus, 5), strict=True))] += 1
        return cells

    assert shapes_and_steps(general, scale) == shapes_and_steps(quick, 1)


@pytest.mark.parametrize("spelling", ["octagon-square", "Octagon Square", "4.8.8"])
def test_a_pattern_goes_by_any_of_its_names(spelling):
    assert job_of(grid={"lattice": spelling}).situation.lattice == "4.8.8"


def test_the_order_of_a_patterns_cells_never_changes():
    """Layout files and maze codes hold only rows, columns and side numbers."""
    pinned = {
        "4.8.8": 2519749760,
        "3.6.3.6": 2883762802,
        "3.4.6.4": 1322208728,
        "3.12.12": 1301390609,
        "4.6.12": 1431037998,
        "cairo": 705895104,
        "decagon-bowtie": 934347561,
    }
    for name, expected in pinned.items():
        lattice = lattice_of(name, (13, 11))
        tables = [lattice.neighbours().astype("<i4").tobytes(), lattice.panel.tobytes()]
        assert zlib.crc32(b"".join(tables)) == expected, name
