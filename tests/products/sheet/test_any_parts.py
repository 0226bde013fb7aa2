"""Every process takes any parts, also in mixtures that no config asks for."""

from itertools import combinations

import numpy as np
import pytest
import shapely

from tileart.drawing.fonts import REGULAR
from tileart.geometry import paths
from tileart.parts.faces import PlainFace
from tileart.parts.imposition import Nest, Rows, Sheet, impose
from tileart.parts.outlines import FreeOutline, Polyform, RegularPolygon
from tileart.parts.part import Part
from tileart.parts.trays import make_tray
from tileart.processes import PROCESSES
from tileart.processes.base import WorkOrder
from tileart.styles.palettes import PALETTES
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale

PAPER = Paper(300, 300, 10)
PALETTE = PALETTES["print"]
SQUARE = Part("square", RegularPolygon(size=20), PlainFace(), 3, label="square")
ELL = Part("ell", Polyform(size=20, cells=((0, 0), (1, 0), (1, 1))), PlainFace(), 2)
TRAY = make_tray(np.ones((2, 3), dtype=bool), "square", 20, PALETTE, "Tray", REGULAR)
KITE = Part("kite", FreeOutline.from_millimetres(paths.polygon((15, 0), (30, 15), (15, 50), (0, 15))), PlainFace())


@pytest.mark.parametrize(
    ("parts", "kind"), [((SQUARE,), Rows), ((SQUARE, ELL, TRAY), Nest), ((SQUARE, ELL, TRAY, KITE), Sheet)]
)
def test_the_outlines_choose_how_parts_lie_and_they_keep_apart(parts, kind):
    (sheet,) = impose(parts, 2, PAPER.area, PAPER)
    assert type(sheet) is kind
    areas = [shapely.Polygon(paths.flatten(cutout.outline.path(), 0.01)) for cutout in sheet.cutouts]
    assert len(areas) == sum(part.total for part in parts)
    assert min(first.distance(second) for first, second in combinations(areas, 2)) > 2 - 1e-6
    assert shapely.box(9.99, 9.99, 290.01, 290.01).contains(shapely.union_all(areas))


@pytest.mark.parametrize("name", PROCESSES)
def test_a_process_makes_a_mixture_of_parts(name):
    process = PROCESSES[name]
    parts = SQUARE, ELL, TRAY, KITE
    order = WorkOrder(title="Mixed", set_name="mixed", parts=parts, paper=PAPER, scale=TypeScale(), palette=PALETTE)
    process.check(process.options(), order)
    (document,) = process.make(process.options(), order)

    outlines = [solid.outline for solid in document.solids]
    for page in document.pages:
        layers = [item for item in page.items if getattr(item, "role", None) in ("cut", "die")]
        outlines += [shape.path for layer in layers for shape in layer.shapes]
    sizes = [sorted((box.width, box.height)) for box in map(paths.bounds, outlines)]
    for expected in ([20, 20], [40, 40], [60, 80], [30, 50]):
        assert any(size == pytest.approx(expected, abs=0.5) for size in sizes), expected
