"""What the beam does for one part: the paths that it engraves, scores and cuts."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tileart.drawing.fonts import Font
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Layer, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.parts import labels
from tileart.parts.cut_lines import innermost_first
from tileart.parts.faces import TileFace
from tileart.parts.outlines import RegularPolygon, TileOutline
from tileart.parts.part import Cutout, Part
from tileart.processes import joints
from tileart.processes.laser.kerf import Kerf
from tileart.processes.laser.options import LaserOptions, Operations

if TYPE_CHECKING:
    from tileart.drawing.areas import Area


@dataclass
class Toolpaths:
    """The paths of each operation, in the order in which the beam follows them."""

    engrave: list[Path] = field(default_factory=list)
    score: list[Path] = field(default_factory=list)
    cut: list[Path] = field(default_factory=list)

    def extend(self, other: "Toolpaths") -> None:
        self.engrave += other.engrave
        self.score += other.score
        self.cut += other.cut

    def stretch(self, across: float, down: float) -> "Toolpaths":
        """The paths scaled by these factors, about the origin."""

        def scale(path: Path) -> Path:
            return paths.map_points(path, lambda point: (point[0] * across, point[1] * down))

        return Toolpaths([*map(scale, self.engrave)], [*map(scale, self.score)], [*map(scale, self.cut)])

    def layers(self, operations: Operations) -> tuple[Layer, ...]:
        """The three layers, in the order of the work.

        Engraving comes first and cutting last, since a piece that is cut free can shift.
        """

        def shapes(lines: list[Path], paint: Paint) -> tuple[Shape, ...]:
            return tuple(Shape(line, paint) for line in lines if line)

        return (
            Layer("ENGRAVE", "engrave", shapes(self.engrave, operations.engrave_paint)),
            Layer("SCORE", "score", shapes(self.score, operations.score_paint)),
            Layer("CUT", "cut", shapes(self.cut, operations.cut_paint)),
        )


class FaceWork(NamedTuple):
    """What all the copies of a part share, measured from the origin of its picture."""

    engrave: Path = ()
    score: Path = ()
    jigsaw: Path = ()
    """The beam's path round a tile with tabs, which takes the place of its outline."""


def face_work_of(options: LaserOptions, part: Part, font: Font) -> FaceWork:
    """The paths that all the copies of a part share.

    A tile's pattern is fitted to its edge, its tabs and its label. Any other part's is engraved as it is.
    """
    from tileart.drawing import areas

    tile = part.outline
    if not isinstance(tile, TileOutline):
        return FaceWork(engrave=part.face.pattern(tile.size))

    if isinstance(tile, RegularPolygon):
        tile = tile.at_picture_origin()
        # The pattern runs on over any tabs, which fill their neighbours' sockets.
        pattern = _pattern_beyond_edge(part, tile, options.tab_reach(tile))
    else:
        pattern = areas.fill_area(part.face.pattern(tile.size))

    jigsaw: Path = ()
    if options.tab_reach(tile) and isinstance(part.face, TileFace):
        by_edge = joints.joints_by_edge(part.face.tileset)
        tile_area = joints.area_with_joints(
            tile, [by_edge.get(edge) for edge in part.face.tile.edges], options.corner_radius
        )
        jigsaw = areas.as_path(tile_area.buffer(max(options.kerf) / 2, join_style="mitre").simplify(1e-5))
    else:
        tile_area = areas.fill_area(tile.path(0, options.corner_radius))

    pattern = pattern.intersection(tile_area)
    label: Path = ()
    if options.labels == "face":
        patch, text = labels.label_on_patch(part.label, tile, font)
        pattern = pattern.difference(areas.fill_area(patch.path))
        label = lettering(text)
    if options.pattern == "engrave":
        return FaceWork(engrave=areas.as_path(pattern), score=label, jigsaw=jigsaw)
    return FaceWork(score=_lines_round(pattern, tile_area) + label, jigsaw=jigsaw)


def _pattern_beyond_edge(part: Part, tile: RegularPolygon, margin: float) -> "Area":
    """The tile's pattern, carried straight on for `margin` beyond its sides."""
    import shapely

    from tileart.drawing import areas, cropping

    larger = tile.size * tile.cell.scale_to_grow_by(margin / tile.size)
    picture = cropping.bleed_or_crop(part.face.in_one_tone().picture, margin, tile.size)
    return shapely.transform(areas.dark_area(picture, larger), lambda points: points + (tile.size - larger) / 2)


def _lines_round(pattern: "Area", tile_area: "Area") -> Path:
    """The pattern's outlines, less where they run along the tile's edge: the cut draws that line already."""
    import shapely

    from tileart.drawing import areas

    outlines = shapely.union_all([polygon.boundary for polygon in areas.polygons(pattern)])
    clear_of_the_edge = tile_area.buffer(-0.01)
    lines = shapely.get_parts(shapely.line_merge(outlines.intersection(clear_of_the_edge)))
    return tuple(segment for line in lines if line.length for segment in paths.polyline(*line.coords))


def toolpaths_of(options: LaserOptions, cutout: Cutout, face_work: FaceWork, font: Font) -> Toolpaths:
    """All that the beam does for one copy of a part. A recess is cut right through: see `toolpaths_of_base`."""
    outline, label = cutout.outline, cutout.part.label
    kerf = Kerf(*options.kerf)
    work = Toolpaths(engrave=[outline.on_face(face_work.engrave)], score=[outline.on_face(face_work.score)])
    marks = Inventory(cutout.draw_marks())
    work.engrave.extend(map(lettering, marks.texts))
    work.score.extend(shape.path for shape in marks.shapes)
    work.score.append(cutout.folds)
    if options.labels == "face" and label and not isinstance(outline, TileOutline):
        work.engrave.append(lettering(labels.name_in_middle(label, outline, font)))

    # The beam runs on the waste side, which for a recess is within it.
    edge = outline.on_face(face_work.jigsaw) or outline.path(-kerf.widest / 2, options.corner_radius)
    rings = kerf.correct(edge)
    for recess in outline.recesses:
        opening = recess.path(kerf.widest / 2 - options.clearance, options.corner_radius)
        rings += kerf.correct(opening, is_waste_inside=True)
    work.cut = innermost_first(rings)
    return work


def toolpaths_of_base(options: LaserOptions, cutout: Cutout) -> Toolpaths:
    """The plate that a part with recesses is glued to. Scored lines show where it goes, and any loose islands."""
    kerf = Kerf(*options.kerf)
    work = Toolpaths()
    for recess in cutout.outline.recesses:
        work.score += [recess.cell_lines(), recess.path(-options.clearance, options.corner_radius)]
    work.cut = innermost_first(kerf.correct(cutout.outline.path(-kerf.widest / 2, options.corner_radius)))
    return work


@lru_cache(maxsize=2048)
def lettering(text: Text) -> Path:
    """The outlines of some text with their overlaps merged, so that no line is drawn twice."""
    from tileart.drawing.areas import as_path, fill_area

    return as_path(fill_area(text.outline().path))
