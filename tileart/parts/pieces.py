"""The pieces of a packing, as parts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.colours import mix
from tileart.drawing.pictures import Paint
from tileart.geometry.arrays import cells_of
from tileart.geometry.polyforms import at_origin
from tileart.model.packing import Packing
from tileart.parts.counts import Copies, Spares, counts_by_id, whole_sets
from tileart.parts.faces import PlainFace
from tileart.parts.marks import CellLines
from tileart.parts.outlines import Polyform
from tileart.parts.part import Part
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import pick
from tileart.styles.palettes import Palette
from tileart.styles.pieces.colouring import by_kind

_MOST_PIECES = 10_000


def parts_of_packings(
    packings: Sequence[Packing], palette: Palette, size: float, copies: Copies, spares: Spares, extras: Sequence[Part]
) -> list[Part]:
    """So many sets of the pieces that the packings use, with cells of this size.

    `extras` are what each set has besides its pieces, such as a tray. `copies` counts them too, and they get no spares.
    """
    _require_one_set(packings)
    pieces = _one_set(packings[0], palette, size)
    names = {piece.id for piece in pieces}
    extras = [replace(extra, id=f"the {extra.id}") if extra.id in names else extra for extra in extras]

    counts = {part.id: part.needed * whole_sets(copies) for part in (*pieces, *extras)}
    for name, count in counts_by_id(copies).items():
        with about("product", "copies", name):
            # Two pieces' names may differ only in case, which `pick` ignores.
            counts[name if name in counts else pick(name, counts, "piece")] = count

    parts = [replace(piece, needed=counts[piece.id], spare=spares.of(counts[piece.id])) for piece in pieces]
    parts += [replace(extra, needed=counts[extra.id]) for extra in extras]
    parts = [part for part in parts if part.needed]
    total = sum(part.total for part in parts)
    if not 0 < total <= _MOST_PIECES:
        cause = f"this comes to {total:,} pieces"
        raise ConfigError(cause, f"Ask for 1 to {_MOST_PIECES:,}.", setting=("product", "copies"))
    return parts


def _one_set(packing: Packing, palette: Palette, size: float) -> list[Part]:
    """Each kind of piece, as often as the packing uses it."""
    colours = by_kind(packing, palette)
    uses = Counter(piece.name for piece in packing.pieces)
    parts = []
    for kind in packing.kinds:
        colour = colours[kind.name]
        faint = mix(colour, palette.strongest_on(colour), 0.25)
        part = Part(
            kind.name,
            Polyform(lattice=packing.lattice, size=size, cells=kind.cells),
            PlainFace(colour),
            needed=uses[kind.name],
            marks=(CellLines(Paint(faint, 0.25)),),
            label=packing.labels[kind.name] or kind.name,
            may_turn=packing.rules.rotate,
        )
        parts.append(part)
    return parts


def _require_one_set(packings: Sequence[Packing]) -> None:
    """Refuse packings that do not all fill one region with the same pieces."""

    def contents(packing: Packing) -> object:
        region = at_origin(cells_of(packing.inside), packing.lattice)
        return region, packing.kinds, Counter(piece.name for piece in packing.pieces)

    if any(contents(other) != contents(packings[0]) for other in packings[1:]):
        cause = "the file's packings need different pieces or trays"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
