"""The settings of `method: polyomino`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PlainValidator

from tileart.generators.base import GeneratorOptions
from tileart.generators.polyomino.catalogue import FAMILIES_ON, PREFIXES, family, one_sided_family
from tileart.geometry.arrays import Cells, cells_of
from tileart.geometry.masks import read_cells
from tileart.geometry.polyforms import at_origin, stray_cell
from tileart.model.packing import Piece, Rules
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError, about, suggest
from tileart.runtime.options import Name, Options, as_list, describe, normalise_name, shown_as, validate
from tileart.solvers.cover.engines import Engine

_FAMILY_NAMES = [name for families in FAMILIES_ON.values() for name in families]
_USUAL_FAMILY = {"square": "pentominoes", "hex": "tetrahexes", "triangle": "hexiamonds"}
MAX_KINDS = 1000
MAX_COPIES = 100_000
MAX_PIECE_CELLS = 100
_MOST_COUNT_DIGITS = 9
_SIZES_WITH_LETTERS = range(1, 6)
_ENTRY_SCHEMA = {
    "properties": {
        "count": {"type": ["integer", "string"], "default": 1, "description": "How many there are, or `any`."},
        "shape": {"type": ["string", "array"], "control": "drawing", "description": "Your own piece, in `#` and `.`."},
    }
}


def _count(value: object) -> int | None:
    """Read how many there are of a piece. None is for any number."""
    if normalise_name(value) in ("any", "unlimited"):
        return None
    text = "1" if value is None else str(value).strip()
    if not text.isdecimal() or len(text) > _MOST_COUNT_DIGITS or int(text) > MAX_COPIES:
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MAX_COPIES:,}, or any.")
    return int(text)


def _shape(value: object) -> Cells:
    """Read a piece that is drawn with #, as text or as a list of rows."""
    drawing = "\n".join(map(str, value)) if isinstance(value, list | tuple) else value
    if isinstance(drawing, str):
        # Single quotes leave \n as two characters, and a slash is handy on one line.
        drawing = drawing.replace("\\n", "\n").replace("/", "\n")
    shape = read_cells(drawing)
    if not 0 < shape.sum() <= MAX_PIECE_CELLS:
        raise ConfigError(f"the piece has {shape.sum()} cells", f"Draw from 1 to {MAX_PIECE_CELLS} with #.")
    return tuple(cells_of(shape))


class _PieceOptions(Options):
    """One entry of `pieces`, written out in full."""

    name: Name
    shape: Annotated[Cells, PlainValidator(_shape)] | None = None
    count: Annotated[int | None, PlainValidator(_count)] = 1


@dataclass(frozen=True)
class _PiecesEntry:
    """Some pieces as the config gives them. A drawn one means something only once the lattice is known."""

    name: str
    shapes: Mapping[str, Cells]
    count: int | None
    lattice: str | None
    """The lattice of standard pieces. It is None for a drawn one."""


def _standard_pieces(name: str) -> tuple[str, dict[str, Cells]]:
    """The lattice and the pieces that a family's or a piece's name stands for."""
    word = normalise_name(name).replace("minos", "minoes")
    for lattice, families in FAMILIES_ON.items():
        for plural, size in families.items():
            singular = plural.removesuffix("s").removesuffix("e")
            if word in (plural, singular):
                return lattice, family(size, lattice)
            if word == f"onesided{plural}":
                return lattice, one_sided_family(size, lattice)

    # Large families are slow to list, so only those that the name's prefix points to are searched.
    likely_families = [
        (size, lattice)
        for lattice, prefixes in PREFIXES.items()
        for size, prefix in prefixes.items()
        if word.startswith(prefix)
    ]
    known = {}
    for size, lattice in likely_families or [(size, "square") for size in _SIZES_WITH_LETTERS]:
        for piece, cells in one_sided_family(size, lattice).items():
            if normalise_name(piece) == word:
                return lattice, {piece: cells}
            known[piece] = cells
    sized = [piece for piece in known if normalise_name(piece[:-1]) == word]
    remedy = f"Add its size: {' or '.join(sized)}." if sized else suggest(name, [*_FAMILY_NAMES, *known])
    raise ConfigError(f"unknown piece '{name}'", remedy + ' Your own piece needs a shape, such as {shape: "##/#."}.')


def _entries(value: object) -> tuple[_PiecesEntry, ...]:
    """Read the setting `pieces`: some names, or a mapping from each name to its count, its drawing or both."""
    # "one sided pentominoes" is one name, although it has spaces.
    is_one_name = isinstance(value, str) and normalise_name(value).startswith("onesided")
    listed = [value] if is_one_name else as_list(value)
    if not isinstance(listed, Mapping | list | tuple):
        raise ConfigError(f"found {describe(value)}", "Name a family, or write {name: count}.")
    named = listed.items() if isinstance(listed, Mapping) else [(name, listed.count(name)) for name in listed]
    return tuple(_read_entry(name, given) for name, given in named)


def _read_entry(name: object, given: object) -> _PiecesEntry:
    if isinstance(given, Mapping):
        keys = given
    elif "#" in str(given):
        keys = {"shape": given}
    else:
        keys = {"count": given}
    with about(str(name)):
        piece = validate(_PieceOptions, {**keys, "name": name})
        if piece.shape:
            return _PiecesEntry(str(name), {piece.name: piece.shape}, piece.count, lattice=None)
        lattice, shapes = _standard_pieces(piece.name)
        return _PiecesEntry(str(name), shapes, piece.count, lattice)


def _kinds(entries: Sequence[_PiecesEntry], lattice: str) -> tuple[Piece, ...]:
    """The entries' pieces on this lattice, without those whose count is 0."""
    pieces: dict[str, Piece] = {}
    for entry in entries:
        if entry.lattice not in (None, lattice):
            popular_families = [name for name, size in FAMILIES_ON[lattice].items() if 4 <= size <= 6]
            remedy = f"Use {' or '.join(popular_families)}, or `lattice: {entry.lattice}`."
            because = f"these pieces are not made of {lattice} cells"
            raise clash(entry.name, beside="grid.lattice", because=because, remedy=remedy)
        # A later entry overrides an earlier one, as in {pentominoes: 1, X5: 0}.
        for name, cells in entry.shapes.items():
            if entry.lattice is None and stray_cell(cells, lattice):
                raise ConfigError(
                    "the piece falls into parts", "Join its cells side to side.", setting=(entry.name, "shape")
                )
            pieces[name] = Piece(name, at_origin(cells, lattice), entry.count)
    kinds = tuple(piece for piece in pieces.values() if piece.count != 0)
    if not 0 < len(kinds) <= MAX_KINDS:
        raise ConfigError(f"there are {len(kinds)} kinds of piece", f"Give from 1 to {MAX_KINDS:,}.")
    return kinds


class PolyominoOptions(GeneratorOptions):
    """The pieces, the ways in which they may lie, and the search to use."""

    pieces: Annotated[
        tuple[_PiecesEntry, ...],
        PlainValidator(_entries),
        shown_as("string", "array", "object", examples=_FAMILY_NAMES, additionalProperties=_ENTRY_SCHEMA),
    ] = Field(
        "pentominoes",
        validate_default=True,
        description='A family, or names with counts: `{T4: 2, Y5: any, mine: {shape: "##/#.", count: 3}}`.',
    )
    rotate: bool = Field(True, description="Whether pieces may be turned.")
    reflect: bool = Field(True, description="Whether pieces may be flipped over.")
    exact: bool = Field(True, description="Whether every cell must be covered. If not, spare cells stay empty.")
    engine: Engine = Field("auto", description="`search`, `sat`, or `auto`, which gives both a turn.")

    @property
    def rules(self) -> Rules:
        return Rules(self.rotate, self.reflect, self.exact)

    @property
    def lattice(self) -> str | None:
        """The lattice that the pieces imply, if the config names standard ones."""
        if "pieces" not in self.model_fields_set:
            return None
        return next((entry.lattice for entry in self.pieces if entry.lattice), None)

    def kinds(self, lattice: str) -> tuple[Piece, ...]:
        """The pieces, on the job's lattice."""
        with about("generator", "pieces"):
            entries = self.pieces if "pieces" in self.model_fields_set else _entries(_USUAL_FAMILY[lattice])
            return _kinds(entries, lattice)
