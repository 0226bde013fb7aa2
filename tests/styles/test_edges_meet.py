"""Any two tiles that may touch meet in colour along their whole edge, in every style."""

import numpy as np
import pypdf
import pytest

from tests.products.sheet.reading import MM, make, pixels
from tileart.geometry.lattices import LATTICES
from tileart.styles import STYLES
from tileart.tilesets import built_in

SETS = ("wang16", "vine4", "segment36")
CASES = [
    (name, style)
    for name in SETS
    for style, entry in STYLES.items()
    if entry.needs.test(built_in(name)) and entry.abilities.cells.test(LATTICES["square"])
]


@pytest.mark.parametrize(("name", "style"), CASES)
def test_matching_edges_have_the_same_colours(tmp_path, name, style):
    # A tile's bleed is its very edge drawn out wide, where it can be read without what lies further in.
    product = {"process": "shop", "tile_size": 50, "die_line": "none", "labels": "none"}
    (pdf,) = make(tmp_path, product, tileset=name, style=style)
    tileset, seen = built_in(name), {}
    start = round(float(pypdf.PdfReader(pdf).pages[0].trimbox.left) * MM * 5)
    for page, tile in enumerate(tileset.tiles):
        picture = pixels(pdf, page)[:360, :360]
        for side, edge in enumerate(tile.edges):
            clockwise = np.rot90(picture, side)[start - 7, start : start + 250]
            for other in range(4) if tileset.rotate else [side]:
                seen.setdefault((other, edge), []).append(clockwise)
    for (side, edge), strips in seen.items():
        for partner in seen[side ^ 2, edge[::-1]][:1]:
            differs = np.abs(np.array(strips) - partner[::-1]).max(axis=2) > 30
            # One pixel may differ where a boundary falls within it.
            assert not (differs[:, 1:] & differs[:, :-1]).any(), (side, edge)
