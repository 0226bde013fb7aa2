"""What is soldered to a circuit board or drilled through it. Each part is drawn about the origin."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tileart.drawing.colours import BLACK, Colour, contrast, mix
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.styles.palettes import Palette

Part = tuple[Shape, ...]
_SILK = 0.012


@dataclass(frozen=True)
class Materials:
    board: Colour
    pour: Colour
    """The board where spare copper lies under its lacquer."""
    copper: Colour
    gold: Colour
    silk: Colour
    body: Colour
    marking: Colour
    hole: Colour


def materials(palette: Palette) -> Materials:
    paper, ink = palette.paper, palette.ink
    if len(palette.colours) < 3 or palette.second == paper:
        return Materials(paper, paper, ink, ink, ink, ink, paper, paper)
    pour = mix(paper, palette.second, 0.38) if len(palette.colours) > 3 else paper
    if contrast(paper, BLACK) > 7:
        return Materials(paper, pour, ink, palette.accent, ink, ink, paper, paper)
    body = mix(paper, "#101012", 0.85)
    return Materials(paper, pour, ink, palette.accent, palette.third, body, mix(body, palette.third, 0.5), body)


def put(part: Iterable[Shape], at: Point, degrees: float = 0) -> Part:
    return tuple(shape.placed(at, 1, degrees) for shape in part)


def _block(width: float, height: float, paint: Paint, at: Point = (0, 0), radius: float = 0.008) -> Shape:
    return Shape(paths.rectangle(Box(at[0] - width / 2, at[1] - height / 2, width, height), radius), paint)


def _disc(radius: float, paint: Paint, at: Point = (0, 0)) -> Shape:
    return Shape(paths.circle(at, radius), paint)


def via(made: Materials, radius: float = 0.05) -> Part:
    return _disc(radius, Paint(made.gold)), _disc(radius * 0.45, Paint(made.hole))


def square_pad(made: Materials, radius: float) -> Part:
    return _block(2 * radius, 2 * radius, Paint(made.gold)), _disc(radius * 0.45, Paint(made.hole))


def resistor(made: Materials, length: float = 0.26) -> Part:
    """Lying north to south, on its two pads."""
    pads = (_block(length * 0.4, length * 0.28, Paint(made.gold), (0, way * length * 0.36)) for way in (-1, 1))
    bare = _block(length * 0.4, length * 0.6, Paint(made.board))
    body = _block(length * 0.33, length * 0.52, Paint(made.body), radius=0)
    return bare, *pads, body, _block(length * 0.07, length * 0.26, Paint(made.marking), radius=0)


def outlined_resistor(made: Materials) -> Part:
    outline = (0.115, 0.215)
    return _block(*outline, Paint(made.board)), _block(*outline, Paint(made.silk, 0.008)), *resistor(made, 0.17)


def chip(made: Materials, sides: Iterable[int], pins: Sequence[float], width: float, height: float) -> Part:
    """A package with pins on these sides."""
    legs: list[Shape] = []
    for side in sides:
        reach = (width if side % 2 else height) / 2 + 0.03
        legs += put((_block(0.046, 0.1, Paint(made.gold), (pin, -reach)) for pin in pins), (0, 0), 90 * side)
    left, top = 0.055 - width / 2, 0.055 - height / 2
    rows = ((-0.01, width * 0.2), (0.045, width * 0.08))
    label = tuple(segment for y, end in rows for segment in paths.polyline((-width * 0.2, y), (end, y)))
    return (
        *legs,
        _block(width, height, Paint(made.body), radius=0.02),
        _disc(0.02, Paint(made.marking), (left, top)),
        Shape(label, Paint(made.marking, 0.018)),
    )


def capacitor(made: Materials) -> Part:
    """A can seen from above, with its vent scored in the top."""
    vent = paths.polyline((-0.09, 0), (0.09, 0)) + paths.polyline((0, -0.09), (0, 0.09))
    return (
        _disc(0.27, Paint(made.board)),
        _disc(0.245, Paint(made.silk, _SILK)),
        _disc(0.215, Paint(made.body)),
        _disc(0.15, Paint(made.marking)),
        Shape(paths.placed(vent, (0, 0), 1, 45), Paint(made.body, 0.016, "round")),
    )


def mounting_hole(made: Materials) -> Part:
    vias = (put((_disc(0.016, Paint(made.hole), (0.16, 0)),), (0, 0), 45 * n)[0] for n in range(8))
    return _disc(0.25, Paint(made.board)), _disc(0.21, Paint(made.gold)), _disc(0.11, Paint(made.hole)), *vias


def header(made: Materials, pins: Sequence[float]) -> Part:
    """A row of holes for a connector. The first is square."""
    outline = pins[-1] - pins[0] + 0.22, 0.22
    holes = (put((via if n else square_pad)(made, 0.068), (pin, 0)) for n, pin in enumerate(pins))
    return _block(*outline, Paint(made.silk, _SILK)), *(shape for hole in holes for shape in hole)
