from collections import Counter

import numpy as np
import pytest

from tests.products.pieces.drawn import pieces_of, rendered
from tests.products.sheet.reading import painted, pixels, text
from tests.support import file_of, pdf_texts
from tileart.runtime.errors import ConfigError

BRICKS = [
    {"name": f"I{len(cells)}", "cells": cells}
    for row in range(20)
    for start in range(-(row % 2), 20, 2)
    if (cells := [[row, column] for column in (start, start + 1) if 0 <= column < 20])
]
PENTOMINOES = {"method": "polyomino", "pieces": "pentominoes"}


@pytest.mark.parametrize("palette", ["bauhaus", "print", ["white", "navy"]])
def test_touching_pieces_differ_and_colours_are_even(tmp_path, palette):
    page = {"size": [100, 100], "margin": 0}
    pdf = rendered(tmp_path, {"pieces": BRICKS}, style={"palette": palette}, page=page, output="pdf")["p.pdf"]
    colours = pixels(pdf, per_mm=2)[5::10, 5::10] @ (65536, 256, 1)
    owners = np.zeros((20, 20), int)
    for number, piece in enumerate(BRICKS):
        owners[tuple(np.transpose(piece["cells"]))] = number
    for axis in (0, 1):
        assert ((np.diff(colours, axis=axis) != 0) == (np.diff(owners, axis=axis) != 0)).all()
    areas = Counter(colours.ravel().tolist()).values()
    assert len(areas) == 6
    assert max(areas) < 1.2 * min(areas)


def test_a_spare_cell_has_a_dot_and_a_hole_has_none(tmp_path):
    layout = {"pieces": [{"name": "O", "cells": [[0, 0]]}], "region": ["#.#"]}
    pdf = rendered(tmp_path, layout, page={"size": [60, 20], "margin": 0}, output="pdf")["p.pdf"]
    image = pixels(pdf)
    paper = image[0, 150]
    assert [(image[50, x] != paper).any() for x in (50, 150, 220, 250)] == [True, False, False, True]


def test_a_contact_sheet_numbers_its_solutions_and_runs_on():
    config = {"generator": PENTOMINOES, "product": {"kind": "contact", "count": 30}}
    (one,) = pdf_texts(file_of("pdf", **config))
    several = pdf_texts(file_of("pdf", **config, page="A6"))
    assert len(several) > 1
    assert one.split() == " ".join(several).split() == [str(number) for number in range(1, 31)]


def test_a_contact_sheet_shows_edge_matching_solutions():
    config = {"tileset": "segment36", "generator": "puzzle", "product": {"kind": "contact", "count": 3}}
    assert pdf_texts(file_of("pdf", **config))[0].split() == ["1", "2", "3"]


def test_a_handout_has_region_and_pieces_at_the_size_asked(tmp_path):
    layout = {"pieces": pieces_of(), "given": [3], "rules": {"reflect": False}}
    product = {"kind": "handout", "tile_size": 12, "words": {"no_flipping": "Face up!"}}
    pdf = rendered(tmp_path, layout, product=product)["p.pdf"]
    sizes = Counter(tuple(sorted(np.round(np.ptp(np.concatenate(parts), axis=0) / 12, 3))) for _, parts in painted(pdf))
    assert sizes[5, 7]
    # Each piece is a fill and an outline: D in place, and the others beside it.
    assert all(sizes[size] >= 2 * count for size, count in {(3, 3): 2, (2, 3): 2, (2, 2): 1, (1, 3): 1}.items())
    assert all(words in text(pdf) for words in ("You may turn them. Face up!", "Pieces (6)", "Answers"))


def test_small_puzzles_count_their_pieces(tmp_path):
    layout = {"pieces": [{"name": "I", "cells": [[row, 0], [row, 1]]} for row in range(3)]}
    assert "×3" in text(rendered(tmp_path, layout, product={"kind": "handout", "per_page": 4})["p.pdf"])


@pytest.mark.parametrize("kind", ["handout", "sheet"])
def test_cells_are_never_scaled_to_fit(tmp_path, kind):
    with pytest.raises(ConfigError, match="not fit"):
        rendered(tmp_path, product={"kind": kind, "tile_size": 60})
