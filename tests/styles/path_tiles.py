"""Pictures of single path tiles, and ways to measure them."""

import shapely

from tileart.drawing import areas
from tileart.geometry import paths
from tileart.model.tiles import Tile
from tileart.styles import STYLES
from tileart.styles.base import CellFacts, DrawContext, Medium
from tileart.styles.bridges import bridge_on
from tileart.styles.palettes import PALETTES


def draw(name, sides, palette=None, variant=0, bridges=False, pencil=False, **options):
    style = STYLES[name]
    tile = Tile(str(sides), tuple((str(sides >> side & 1),) for side in range(4)))
    cell = CellFacts(variant=variant, is_in_weave=bridges, bridge=bridge_on(tile) if bridges else None)
    medium = Medium(is_for_pencil=pencil)
    context = DrawContext(PALETTES[palette or style.defaults.palette], ("0", "1"), medium=medium, cell=cell)
    return style.draw(tile, style.options(**options), context)


def inked(picture):
    """The separate dark parts of a picture, in a square of 10."""
    return areas.polygons(areas.dark_area(picture, 10))


def centre_lines(shape, tolerance=0.001):
    return [shapely.LineString(paths.flatten(part, tolerance)) for part in paths.subpaths(shape.path)]


def area(shape, tolerance=0.001):
    if not shape.paint.width:
        return areas.fill_area(shape.path, tolerance)
    cap = "flat" if shape.paint.cap == "butt" else "round"
    return shapely.union_all(shapely.buffer(centre_lines(shape, tolerance), shape.paint.width / 2, cap_style=cap))
