"""A tuck box of card, as one flat piece to cut and fold, and the rules card that goes with a puzzle."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.culling import place_item
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import show_mm
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling
from tileart.parts.cutouts import Cutout
from tileart.parts.part import OUTLINE, Part, thumbnail
from tileart.products.handout import packings
from tileart.products.handout.options import Words
from tileart.products.sheet.options import CommonOptions, HomeOptions, ShopOptions
from tileart.products.sheet.process import PartSet
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.typeset.lines import block, face
from tileart.typeset.paper import Paper

_CARD, _PLAY = 0.35, 1.5
_SHALLOWEST, _FLAP, _BLEED = 8.0, 12.0, 2.0
_FOLD = Paint("#707070", 0.2)


def contents_of(made: PartSet, tray: Part | None, thickness: float, reach: float = 0) -> tuple[float, float, float]:
    """The width, length and height of what a box must hold: the tray with the rest on top, or else piles of tiles."""
    parts = [part for part in made.parts if not part.rim]
    if tray:
        own = Cutout(tray, tray.cells, (0, 0), made.size).box
        layers = math.ceil(sum(part.total * len(part.cells) for part in parts) / len(tray.cells))
        return own.width, own.height, (layers + 1) * thickness
    boxes = [Cutout(part, part.cells, (0, 0), made.size).box.inset(-reach) for part in parts]
    width, height, count = (
        max(box.width for box in boxes),
        max(box.height for box in boxes),
        sum(part.total for part in parts),
    )
    side = math.ceil(math.sqrt(count * thickness / (1.3 * max(width, height))))
    across, down = side, side - (side > 1 and count * thickness / (side * (side - 1)) <= 1.3 * max(width, height))
    return across * width, down * height, math.ceil(count / (across * down)) * thickness


def panels(width: float, height: float, depth: float) -> dict[str, Box]:
    """The flat box, whose top and bottom both hang from its back."""
    glue, flap = min(_FLAP, depth - 1), min(_FLAP, 0.4 * height)
    back = Box(glue, flap + depth, width, height)
    left, front = Box(back.right, back.top, depth, height), Box(back.right + depth, back.top, width, height)
    right, dust = Box(front.right, back.top, depth, height), min(0.45 * width, depth + flap - 2)
    found = {"glue": Box(0, back.top, glue, height), "back": back, "left": left, "front": front, "right": right}
    found |= {"top": Box(glue, flap, width, depth), "bottom": Box(glue, back.bottom, width, depth)}
    found |= {"top tuck": Box(glue, 0, width, flap), "bottom tuck": Box(glue, back.bottom + depth, width, flap)}
    for name, side in (("left", left), ("right", right)):
        found |= {
            f"{name} top dust": Box(side.left, side.top - dust, depth, dust),
            f"{name} bottom dust": Box(side.left, side.bottom, depth, dust),
        }
    return found


def _outline(own: dict[str, Box]) -> Path:
    """Flaps taper, so that they slide in."""
    import shapely

    from tileart.drawing.areas import area_of_box, as_path

    areas = []
    for name, box in own.items():
        left, top, right, bottom, lean = box.left, box.top, box.right, box.bottom, min(box.width, box.height) / 4
        if name == "glue":
            areas.append(shapely.Polygon([(left, top + lean), (right, top), (right, bottom), (left, bottom - lean)]))
        elif name.endswith(("tuck", "dust")):
            root, tip = (bottom, top) if "top" in name else (top, bottom)
            areas.append(
                shapely.Polygon([(left + 0.4, root), (right - 0.4, root), (right - lean, tip), (left + lean, tip)])
            )
        else:
            areas.append(area_of_box(box))
    thumb = shapely.Point(own["front"].centre[0], own["front"].top).buffer(min(7, own["front"].width / 6))
    return as_path(shapely.union_all(shapely.buffer(areas, 1e-4, join_style="mitre")).difference(thumb).simplify(1e-3))


def _folds(own: dict[str, Box]) -> Path:
    lines: Path = ()
    for name, box in own.items():
        if name in ("back", "left", "front", "right"):
            lines += paths.polyline((box.left, box.top), (box.left, box.bottom))
        elif name != "glue":
            level = box.bottom if "top" in name else box.top
            lines += paths.polyline((box.left, level), (box.right, level))
    return lines


def tuck_box(options: HomeOptions | ShopOptions, paper: Paper, made: PartSet, tray: Part | None) -> Document:
    width, height, depth = (side + _PLAY for side in contents_of(made, tray, options.stock_or(_CARD)))
    own, title = panels(width, height, max(depth, _SHALLOWEST)), options.title or made.name
    whole, outline = enclosing([*own.values()]), _outline(own)
    needed = whole.inset(-paper.margin - _BLEED - 2)
    sizes = ((paper.width, paper.height), (paper.height, paper.width))
    size = next((size for size in sizes if size[0] >= needed.width and size[1] >= needed.height), None)
    if not size and options.process == "home":
        warn(
            f"the box needs a sheet of {show_mm(math.ceil(needed.width), math.ceil(needed.height))}, so its page "
            f"has that size"
        )
    size = size or (needed.width, needed.height)
    ground = made.palette.darker
    items: list[Item] = [
        Shape(outline, Paint(ground, 2 * _BLEED)),
        Shape(outline, Paint(ground)),
        Shape(paths.rectangle(own["glue"].inset(-_BLEED - 0.1).less(right=_BLEED + 1.5)), Paint(WHITE)),
        *_printing(options, made, own, title, made.palette.strongest_on(ground)),
    ]
    is_shop, folds = options.process == "shop", _folds(own)
    # A die is told folds from cuts by their colours' names, and a person by their dashes.
    items.append(
        Layer(
            "Crease" if is_shop else "FOLD",
            "die" if is_shop else "score",
            (Shape(folds if is_shop else _dashed(folds), _FOLD),),
        )
    )
    items.append(
        Layer(
            "CutContour" if is_shop else "CUT",
            "die" if is_shop else "cut",
            (Shape(outline, Paint("#ff00ff" if is_shop else "#808080", 0.2)),),
        )
    )
    at = (size[0] - whole.width) / 2, (size[1] - whole.height) / 2
    return Document(
        (Page(*size, tuple(place_item(item, at) for item in items), cmyk=getattr(options, "cmyk", False)),),
        title,
        "-box",
    )


def _dashed(lines: Path) -> Path:
    dashes: Path = ()
    for first, last in ((complex(*part[0][1][0]), complex(*part[1][1][0])) for part in paths.subpaths(lines)):
        stops = np.linspace(first, last, 2 * max(round(abs(last - first) / 3), 1)).tolist()
        dashes += tuple(
            step for pair in zip(stops[::2], stops[1::2], strict=True) for step in paths.polyline(*map(xy, pair))
        )
    return dashes


def _printing(options: CommonOptions, made: PartSet, own: dict[str, Box], title: str, colour: Colour) -> list[Item]:
    front, back, side = own["front"], own["back"], min(own["front"].width, own["front"].height)
    parts = [part for part in made.parts if not part.rim]
    items: list[Item] = []
    title_room = Box(front.left + 0.08 * side, front.bottom - 0.23 * side, front.width - 0.16 * side, 0.16 * side)
    picture_room = front.less(top=0.14 * side, bottom=0.24 * side)
    with about("product", "title"):
        # A title that is too long for its place rises from there, and the picture makes way.
        spare = picture_room.height
        style = face(0.11 * side, options.bold, colour, centred=True)
        remedy = "Shorten it, or use a larger tile_size, which makes the box larger."
        lines, foot = block(title, title_room, style, 1.15, spare, remedy)
        rise = max(foot - title_room.bottom, 0)
        items += (line.moved(down=-rise) for line in lines)
        for name, degrees in (("left", 90), ("right", -90), ("top", 180)):
            items += _title_on_edge(replace(style, text=" ".join(title.split()), degrees=degrees), own[name])
    picture_room = picture_room.less(bottom=rise)
    picture_side = min(0.46 * side, picture_room.height - 1)
    shown = [(parts[len(parts) * 2 // 3], picture_room.centred(picture_side, picture_side))] if picture_side > 2 else []
    count = min(math.isqrt(len(parts)), 3)
    grid, step = back.centred(0.8 * side, 0.8 * side), 0.8 * side / count
    shown += (
        (
            parts[n * len(parts) // count**2],
            Box(grid.left + n % count * step, grid.top + n // count * step, step, step).inset(0.06 * step),
        )
        for n in range(count**2)
    )
    for part, box in shown:
        picture, outline = thumbnail(part.picture, box)
        items += [Shape(outline, Paint(part.picture.ground)), picture, Shape(outline, Paint(colour, 0.25))]
    return items


def _title_on_edge(title: Text, panel: Box) -> list[Text]:
    """The title along a narrow panel, if it fits there on one line. The front has it in any case."""
    length = 0.85 * (panel.height if title.degrees % 180 else panel.width)
    if not title.fits(length):
        return []
    title = title.sized(min(0.4 * min(panel.width, panel.height), title.size)).within(length)
    return [replace(title, at=xy(complex(*panel.centre) + 0.35j * title.size * turn(title.degrees)))]


def _rules(tiling: Tiling) -> str:
    """Real tiles have no printed board to lie on, so the card says what shape they make."""
    rows, columns = tiling.inside.shape
    shape = f"in {rows} rows of {columns}" if tiling.inside.all() else "to fill the tray"
    rules = {
        f"Lay {int(tiling.inside.sum())} tiles {shape}, so that all touching edges match.": True,
        "You may turn the tiles.": tiling.tileset.turning.all(),
        "Only plain edges may face outwards.": tiling.border == "closed",
        "Opposite outer edges must match too, as if they touched.": tiling.border == "wrap",
    }
    return " ".join(rule for rule, applies in rules.items() if applies)


def rules_card(options: CommonOptions, made: PartSet, layouts: Sequence[Layout]) -> list[Document]:
    """For a puzzle, a card to print on paper, whatever the pieces are made of."""
    layout = layouts[0] if layouts else None
    if isinstance(layout, Packing):
        rules = packings.instructions_for(Words(), layout.rules)
    elif layout and layout.puzzle:
        rules = _rules(layout)
    else:
        return []
    own, title = Cutout(made.parts[0], made.parts[0].cells, (0, 0), made.size).box, options.title or made.name
    side = min(max(own.width, own.height, 60.0), 100.0)
    area = Box(0, 0, side, side).inset(0.09 * side)
    with about("product", "title"):
        heading, top = block(
            title, replace(area, height=0.2 * side), face(0.085 * side, options.bold), 1.15, 0.2 * side
        )
    text, _ = block(
        rules.replace(". ", ".\n"), area.less(top=top - area.top + 0.07 * side), face(0.052 * side, options.face())
    )
    edge = Shape(paths.rectangle(Box(0, 0, side, side).inset(0.5), 2), OUTLINE)
    return [Document((Page(side, side, (*heading, *text, edge)),), title, "-rules", only_as="pdf")]
