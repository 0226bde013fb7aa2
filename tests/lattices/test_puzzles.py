"""Polyhexes, polyiamonds and MacMahon's sets, against published counts."""

import numpy as np
import pytest
import shapely

import tileart
from tests.lattices.reading import assert_edges_match, polygon
from tests.support import files_of, job_of, pdf_texts
from tileart.generators import puzzles
from tileart.generators.polyomino.catalogue import family, one_sided_family
from tileart.geometry.arrays import bounding_slices, cells_of
from tileart.model.packing import Packing, Piece, Rules


@pytest.mark.parametrize(
    ("lattice", "free", "one_sided"),
    [
        ("hex", [1, 1, 3, 7, 22, 82], [1, 1, 3, 10, 33, 147]),  # OEIS A000228 and A006535
        ("triangle", [1, 1, 1, 3, 4, 12, 24], [1, 1, 1, 4, 6, 19, 43]),  # OEIS A000577 and A006534
    ],
)
def test_the_families_have_their_known_sizes(lattice, free, one_sided):
    assert [len(family(n + 1, lattice)) for n in range(len(free))] == free
    assert [len(one_sided_family(n + 1, lattice)) for n in range(len(free))] == one_sided


@pytest.mark.slow
@pytest.mark.parametrize(("pieces", "counts"), [("hexiamonds", (624, 156)), ("tetrahexes", (18, 9))])
def test_the_usual_boards_have_their_known_counts(pieces, counts):
    found = puzzles.count(job_of(generator={"pieces": pieces}).spec, 1)
    assert (found.count, found.distinct) == counts


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["search", "sat"])
@pytest.mark.parametrize("pieces", ["tetrahexes", "hexiamonds"])
def test_each_piece_is_laid_once_in_its_own_shape(pieces, engine):
    def measures(cells):
        shape = shapely.union_all([polygon(packing, cell).buffer(1e-6) for cell in cells])
        return round(shape.area, 3), round(shape.length, 3), round(shape.convex_hull.length, 3)

    packing = tileart.generate(job_of(generator={"pieces": pieces, "engine": engine}))
    assert {p.name: measures(p.cells) for p in packing.pieces} == {k.name: measures(k.cells) for k in packing.kinds}
    assert sorted(cell for piece in packing.pieces for cell in piece.cells) == cells_of(packing.inside)


@pytest.mark.slow
def test_no_checkerboard_is_held_against_hexagons():
    # Three hexagons that all touch would be two dark and one light on a checkerboard, or the other way.
    config = {"grid": {"lattice": "hex", "mask": "##./#../"}, "generator": {"pieces": {"mine": {"shape": "##/#."}}}}
    assert len(tileart.generate(job_of(**config)).pieces) == 1


def test_diamonds_cannot_fill_a_triangle_and_the_reason_says_why():
    config = {"grid": {"mask": "triangle", "rows": 4}, "generator": {"pieces": {"diamonds": "any"}}}
    with pytest.raises(tileart.Impossible, match=r"10.* 6|6.* 10"):
        tileart.generate(job_of(**config))


@pytest.mark.parametrize(("name", "shape"), [("macmahon-squares", (6, 4)), ("macmahon-triangles", (4, 7))])
def test_macmahon_s_puzzles_use_every_tile_within_one_colour(name, shape):
    tiling = tileart.generate(job_of(tileset=name))
    assert_edges_match(tiling)
    assert tiling.border == "closed"
    assert sorted(tiling.tiles[tiling.inside].tolist()) == list(range(24))
    assert tiling.inside[bounding_slices(tiling.inside)].shape == shape


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"tileset": "macmahon-triangles"}, "each empty triangle"),
        ({"tileset": "hex14", "generator": "puzzle"}, "each empty hexagon"),
        ({"generator": {"pieces": "tetrahexes"}}, "Pieces (5)"),
        ({"generator": {"pieces": "hexiamonds"}}, "Pieces (10)"),
    ],
)
def test_each_puzzle_has_a_handout_with_hints_and_a_key(config, words):
    pages = pdf_texts(files_of(**config, product={"kind": "handout", "hints": 2})[".pdf"])
    assert words in pages[0]
    assert "Answers" in pages[-1]


@pytest.mark.parametrize("product", ["handout", {"kind": "sheet", "labels": "face"}])
def test_pieces_of_two_families_with_one_number_have_labels_of_their_own(product):
    generator = {"method": "polyomino", "pieces": {"tetrahex3": 1, "trihex3": 1, "dihexes": "any"}}
    files = files_of(grid={"lattice": "hex", "mask": "hexagon", "columns": 7}, generator=generator, product=product)
    assert all(label in pdf_texts(files[".pdf"])[0] for label in ("4.3", "3.3", "2.1"))


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["trihex1", "trihex2m", "L"], ["1", "2m", "L"]),
        (["trihex1", "1"], ["3.1", "1"]),
        (["trihex1", "myhex1"], ["trihex1", "myhex1"]),
    ],
)
def test_labels_are_as_short_as_tells_the_pieces_apart(names, labels):
    kinds = tuple(Piece(name, ((0, 0), (0, 1), (0, 2))) for name in names)
    assert list(Packing(np.ones((1, 3), bool), (), kinds, Rules(), 1).labels.values()) == labels


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    ("lattice", "piece", "length"), [("triangle", "hexiamond8", 12), ("hex", "tetrahex2", 8), ("square", "X5", 10)]
)
def test_a_region_too_thin_for_every_piece_is_impossible(lattice, piece, length, exact):
    generator = {"method": "polyomino", "pieces": {piece: 2}, "exact": exact}
    with pytest.raises(tileart.Impossible, match="fits nowhere"):
        tileart.generate(job_of(grid={"lattice": lattice, "mask": ["#" * length]}, generator=generator))
