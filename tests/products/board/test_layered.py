"""Boards for a laser, cut on paper by following their DXF files and then stacked."""

import math

import pytest
import shapely

from tests.meshes import holes_in
from tests.products.board.rolling import at_origin, lines_of, pieces_cut, require_a_true_maze
from tests.support import files_of, mostly_slow, pdf_texts
from tileart.geometry.lattices import LATTICES

KERF = 0.2
BOLT = 3.2
GRIDS = [*({"lattice": name} for name in LATTICES), *({"mask": name} for name in ("heart", "ring", "cat"))]


def board_files(product=None, **config):
    product = {"kind": "board", "process": "laser", "size": 190, "kerf": KERF, **(product or {})}
    return files_of(product=product, page={"size": [1000, 420]}, output="dxf", **config)


def discs_in(piece, diameter):
    """The middles of a piece's round holes of this size."""
    area = math.pi * diameter**2 / 4
    return [hole.centroid for hole in holes_in(piece) if hole.area == pytest.approx(area, rel=0.03)]


@pytest.mark.parametrize("grid", mostly_slow(GRIDS, quick=3))
def test_each_layer_is_one_piece_and_the_stack_holds_the_ball(grid):
    files = board_files(grid=grid)
    floor, *walls = sorted(map(at_origin, pieces_cut(files[".dxf"], KERF)), key=lambda piece: -piece.area)
    assert len(walls) == 3  # two layers of 3 mm would pinch a ball of 6
    assert all(layer.hausdorff_distance(walls[0]) < 0.05 for layer in walls)
    (start,), (goal,) = discs_in(floor, 0.4 * 6), discs_in(floor, 0.64 * 6)
    bolts = shapely.MultiPoint(discs_in(floor, BOLT))
    assert len(bolts.geoms) >= 3
    assert shapely.MultiPoint(discs_in(walls[0], BOLT)).hausdorff_distance(bolts) < 0.02
    reach = require_a_true_maze(
        walls[0].union(bolts.buffer(BOLT)).intersection(shapely.Polygon(floor.exterior)), start, goal, 6, 3
    )

    (lid,) = pieces_cut(files["-lid.dxf"], KERF)
    lid_bolts = shapely.MultiPoint(discs_in(lid, BOLT))
    lid = shapely.transform(lid, lambda points: points - lid_bolts.bounds[:2] + bolts.bounds[:2])
    assert shapely.MultiPoint(discs_in(lid, BOLT)).hausdorff_distance(bolts) < 0.02
    assert lid.covers(reach.buffer(3))


def test_the_place_of_every_island_is_scored_on_the_floor():
    files = board_files({"thickness": 8}, generator={"braid": 0.5})
    floor, frame, *islands = sorted(pieces_cut(files[".dxf"], KERF), key=lambda piece: -piece.area)
    assert f"islands of wall, {len(islands)} to a layer" in pdf_texts(files["-guide.pdf"])[0]
    assert len(islands) > 2
    shift = [on_floor - in_frame for on_floor, in_frame in zip(floor.bounds[:2], frame.bounds[:2], strict=True)]
    scored = lines_of(files[".dxf"], "SCORE")
    for island in islands:
        shore = shapely.transform(island.exterior, lambda points: points + shift)
        assert min(shore.hausdorff_distance(line) for line in scored) < 0.05


def test_a_large_ball_does_not_reach_through_a_thin_floor():
    floor = max(
        pieces_cut(board_files({"marble": 20, "thickness": 2}, grid={"columns": 4, "rows": 4})["-01.dxf"], KERF),
        key=lambda piece: piece.area,
    )
    radius = math.sqrt(holes_in(floor)[0].area / math.pi)
    assert 1 < 10 - math.sqrt(10**2 - radius**2) < 2
