"""A packing's drawings: the region with the pieces that lie in it, and the loose pieces that are still to place."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import cells_of
from tileart.geometry.paths import Point
from tileart.geometry.polyforms import holes, room_for_rounding
from tileart.model.packing import Packing, Piece
from tileart.parts.labels import label_in_middle
from tileart.parts.outlines import Polyform
from tileart.products import figure
from tileart.products.handout.arranging import HEADING, LARGEST_CELL, PieceArrangement, start_of_pieces
from tileart.products.kdp import FINE_LINE
from tileart.styles.look import Look
from tileart.styles.pieces import PiecesOptions, colours_of
from tileart.typeset.blocks import draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import SMALL, TypeScale

BELOW = 2.0
"""The room that a drawing leaves at the foot of its frame."""
_LEAST_NAMED_CELL = 4.0
"""A piece is known by its shape, so one with smaller cells does without its name."""
_LARGEST_LABEL = 4.0
_PIECES_HEADING = replace(SMALL, ratio=0.86, leading=1.1, shrinks_to=0)
_MOST_SQUEEZE = 1.3
"""The heading lists the kinds only if, at full size, it is less than this many times as wide as its room."""
_GIVEN_TINT = 0.32
_OTHER_TINT = 0.1


def size_in_cells(packing: Packing) -> tuple[float, float]:
    """The width and height of its region."""
    extent = figure.extent(packing)
    return extent.width, extent.height


def counts_to_place(packing: Packing) -> Counter[str]:
    """How many pieces of each kind are not given."""
    given = set(packing.given)
    return Counter(piece.name for number, piece in enumerate(packing.pieces) if number not in given)


def loose_pieces(packing: Packing, every_copy: bool) -> list[Piece]:
    """The pieces to draw beside the region: every copy that is not given, or else one of each kind."""
    counts = counts_to_place(packing)
    if every_copy:
        return [kind for kind in packing.kinds for _ in range(counts[kind.name])]
    return [kind for kind in packing.kinds if counts[kind.name]]


def holds_count(packing: Packing, cell_size: float, count: int, scale: TypeScale) -> bool:
    """Whether a piece with cells of this size has room for a label that says how many there are of it."""
    cell = Polyform(lattice=packing.lattice, size=cell_size, at=(0, 0), cells=((0, 0),))
    return _count_label(scale, count).fits(cell.label_width)


def draw_key(packing: Packing, look: Look, frame: Frame) -> list[Item]:
    """Draw the region with every piece in it, and say which part of the frame it used."""
    columns, rows = size_in_cells(packing)
    size = min(frame.width / columns, (frame.height - BELOW) / rows, LARGEST_CELL)
    used = replace(frame.box.with_size(columns * size, rows * size), top=frame.box.top)
    return _draw_region(packing, look, frame.scale, (used.left, used.top), size, solved=True)


def draw_puzzle(
    packing: Packing, look: Look, arrangement: PieceArrangement, every_copy: bool, pieces_word: str, frame: Frame
) -> list[Item]:
    """Draw the region at the frame's top left, and the loose pieces under their heading."""
    box = frame.box
    scale = replace(frame.scale, colour=look.palette.text)
    items = _draw_region(packing, look, scale, (box.left, box.top), arrangement.size, solved=False)
    kinds = loose_pieces(packing, every_copy)
    if not kinds:
        return items

    right, down = start_of_pieces(size_in_cells(packing), arrangement.size, arrangement.beside)
    room = box.less(top=down, left=right)
    counts = counts_to_place(packing)
    is_full_size = arrangement.piece_scale == 1
    has_repeats = is_full_size and len(kinds) > len(counts)
    listed = {kind.name: counts[kind.name] for kind in kinds} if has_repeats else {}
    items += _draw_heading(pieces_word, counts.total(), listed, Frame(replace(room, height=HEADING), scale))

    names = (piece.name for piece in packing.pieces)
    fills = dict(zip(names, _fills(replace(packing, given=()), look), strict=True))
    size = arrangement.size * arrangement.piece_scale
    for nested in arrangement.pieces:
        name = kinds[nested.number].name
        at = room.left + nested.at[0] * size, room.top + HEADING + nested.at[1] * size
        piece = Polyform(lattice=packing.lattice, size=size, at=at, cells=nested.cells)
        items += _draw_piece(piece, fills[name], look, shows_cells=True)
        if is_full_size:
            items += _name_on(piece, scale.text(packing.labels[name]), share_of_cell=0.4)
        elif not every_copy and counts[name] > 1:
            label = _count_label(scale, counts[name]).at_size(min(0.7 * size, _LARGEST_LABEL))
            items.append(label_in_middle(label, piece))
    return items


def _draw_region(
    packing: Packing, look: Look, scale: TypeScale, corner: Point, size: float, solved: bool
) -> list[Item]:
    """The region with its top left at this corner, and in it the pieces that are given, or all of them."""
    palette = look.palette
    extent = figure.extent(packing)
    at = corner[0] - extent.left * size, corner[1] - extent.top * size
    region = Polyform(lattice=packing.lattice, size=size, at=at, cells=tuple(cells_of(packing.inside)))
    items: list[Item] = []
    # Left blank, the cells that the region shuts in would look like cells to fill.
    if shut_in := holes(region.cells, packing.lattice):
        items.append(Shape(replace(region, cells=shut_in).path(), Paint(palette.text)))
    if lines := region.cell_lines():
        items.append(Shape(lines, Paint(mix(palette.paper, palette.text, 0.4), FINE_LINE)))

    fills = _fills(packing, look)
    shown = range(len(packing.pieces)) if solved else packing.given
    for number in shown:
        laid = packing.pieces[number]
        piece = replace(region, cells=laid.cells)
        items += _draw_piece(piece, fills[number], look)
        name = replace(scale.text(packing.labels[laid.name]), colour=palette.text)
        items += _name_on(piece, name, share_of_cell=0.45)
    border = Paint(palette.text, min(max(0.08 * size, 0.4), 0.9))
    return [*items, Shape(region.path(), border)]


def _draw_piece(piece: Polyform, fill: Colour, look: Look, shows_cells: bool = False) -> list[Item]:
    """A piece with an outline, which still tells it from its neighbours if the fill is lost in copying."""
    style = cast(PiecesOptions, look.options)
    ink = look.palette.text
    # Unlike a poster's, these pieces are square and touch, unless the config says otherwise.
    room = room_for_rounding(piece.lattice) / 2
    radius = style.rounding * room if "rounding" in style.model_fields_set else 0
    inset = style.gap * room if "gap" in style.model_fields_set else 0
    outline = piece.path(inset * piece.size, radius * piece.size)

    items: list[Item] = [Shape(outline, Paint(fill))]
    if shows_cells and (lines := piece.cell_lines(inset)):
        items.append(Shape(lines, Paint(mix(fill, ink, 0.3), FINE_LINE)))
    items.append(Shape(outline, Paint(ink, min(max(0.045 * piece.size, FINE_LINE), 0.6))))
    return items


def _fills(packing: Packing, look: Look) -> list[Colour]:
    """Each piece's colour, pale enough to write on. With one ink, the greys tell given pieces from the rest."""
    palette = look.palette
    if palette.has_one_ink:
        tints = (_GIVEN_TINT if number in packing.given else _OTHER_TINT for number in range(len(packing.pieces)))
        return [mix(palette.paper, palette.text, tint) for tint in tints]
    colours = colours_of(packing, cast(PiecesOptions, look.options), palette)
    return [mix(colour, palette.paper, 0.5) for colour in colours]


def _name_on(piece: Polyform, name: Text, share_of_cell: float) -> list[Item]:
    """The name in the middle of its piece, or nothing if there is no room for it."""
    if piece.size < _LEAST_NAMED_CELL or not name.fits(piece.label_width):
        return []
    return [label_in_middle(name.at_size(min(share_of_cell * piece.size, _LARGEST_LABEL)), piece)]


def _count_label(scale: TypeScale, count: int) -> Text:
    return scale.text(f"×{count}")


def _draw_heading(word: str, total: int, counts: Mapping[str, int], frame: Frame) -> list[Item]:
    """Such as `Pieces (10)`, followed by the counts of each kind if they fit on the line."""
    words = f"{word} ({total})".strip()
    listed = ", ".join(f"{name} × {count}" for name, count in counts.items())
    in_full = frame.scale.text(f"{words}: {listed}", _PIECES_HEADING)
    if counts and in_full.width < _MOST_SQUEEZE * frame.width and in_full.fits(frame.width):
        words = in_full.text
    elif not frame.scale.text(word).fits(frame.width):  # beside a thin column of pieces
        words = f"({total})"
    heading = Paragraph(words, _PIECES_HEADING, max_height=frame.height, setting=("product", "words", "pieces"))
    items, _ = draw_in(frame, [heading])
    return items
