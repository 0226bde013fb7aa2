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
_USUAL = {"square": "pentominoes", "hex": "tetrahexes", "triangle": "hexiamonds"}
MAX_KINDS = 1000
MAX_COPIES = 100_000
MAX_PIECE_CELLS = 100


def _count(value: object) -> int | None:
    if normalise_name(value) in ("any", "unlimited"):
        return None
    if not (text := str(1 if value is None else value).strip()).isdecimal() or len(text) > 9 or int(text) > MAX_COPIES:
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MAX_COPIES:,}, or any.")
    return int(text)


def _shape(value: object) -> Cells:
    drawing = "\n".join(map(str, value)) if isinstance(value, list | tuple) else value
    # Single quotes leave \n as two characters, and a slash is handy on one line.
    shape = read_cells(drawing.replace("\\n", "\n").replace("/", "\n") if isinstance(drawing, str) else drawing)
    if not 0 < shape.sum() <= MAX_PIECE_CELLS:
        raise ConfigError(f"the piece has {shape.sum()} cells", f"Draw from 1 to {MAX_PIECE_CELLS} with #.")
    return tuple(cells_of(shape))


class _Own(Options):
    name: Name
    shape: Annotated[Cells, PlainValidator(_shape)] | None = None
    count: Annotated[int | None, PlainValidator(_count)] = 1


@dataclass(frozen=True)
class _Entry:
    """Some pieces as the config gives them. A drawn one means something only once the lattice is known."""

    name: str
    shapes: Mapping[str, Cells]
    count: int | None
    lattice: str | None


def _standard(name: str) -> tuple[str, dict[str, Cells]]:
    """The lattice and the pieces that a family's or a piece's name stands for."""
    word = normalise_name(name).replace("minos", "minoes")
    for lattice, families in FAMILIES_ON.items():
        for plural, size in families.items():
            if word in (plural, plural.removesuffix("s").removesuffix("e"), f"onesided{plural}"):
                return lattice, (one_sided_family if word.startswith("onesided") else family)(size, lattice)
    numbered = ((lattice, size, prefix) for lattice, prefixes in PREFIXES.items() for size, prefix in prefixes.items())
    likely = [(size, lattice) for lattice, size, prefix in numbered if word.startswith(prefix)]
    known = {}
    for size, lattice in likely or [(size, "square") for size in range(1, 6)]:
        for piece, cells in one_sided_family(size, lattice).items():
            if normalise_name(piece) == word:
                return lattice, {piece: cells}
            known[piece] = cells
    sized = [piece for piece in known if normalise_name(piece[:-1]) == word]
    remedy = f"Add its size: {' or '.join(sized)}." if sized else suggest(name, [*_FAMILY_NAMES, *known])
    raise ConfigError(f"unknown piece '{name}'", remedy + ' Your own piece needs a shape, such as {shape: "##/#."}.')


def _entries(value: object) -> tuple[_Entry, ...]:
    listed = [value] if isinstance(value, str) and normalise_name(value).startswith("onesided") else as_list(value)
    if not isinstance(listed, Mapping | list | tuple):
        raise ConfigError(f"found {describe(value)}", "Name a family, or write {name: count}.")
    entries = listed.items() if isinstance(listed, Mapping) else [(name, listed.count(name)) for name in listed]
    found = []
    for name, entry in entries:
        with about(str(name)):
            keys = entry if isinstance(entry, Mapping) else {"shape" if "#" in str(entry) else "count": entry}
            own = validate(_Own, {**keys, "name": name})
            lattice, shapes = (None, {own.name: own.shape}) if own.shape else _standard(own.name)
            found.append(_Entry(str(name), shapes, own.count, lattice))
    return tuple(found)


def _kinds(entries: Sequence[_Entry], lattice: str) -> tuple[Piece, ...]:
    pieces: dict[str, Piece] = {}
    for entry in entries:
        if entry.lattice not in (None, lattice):
            remedy = f"Use {' or '.join(list(FAMILIES_ON[lattice])[3:6])}, or `lattice: {entry.lattice}`."
            because = f"these pieces are not made of {lattice} cells"
            raise clash(entry.name, beside="grid.lattice", because=because, remedy=remedy)
        # A later entry overrides an earlier one, as in {pentominoes: 1, X5: 0}.
        for name, cells in entry.shapes.items():
            if entry.lattice is None and stray_cell(cells, lattice):
                raise ConfigError(
                    "the piece falls into parts", "Join its cells side to side.", setting=(entry.name, "shape")
                )
            pieces[name] = Piece(name, at_origin(cells, lattice), entry.count)
    if not 0 < len(kinds := tuple(piece for piece in pieces.values() if piece.count != 0)) <= MAX_KINDS:
        raise ConfigError(f"there are {len(kinds)} kinds of piece", f"Give from 1 to {MAX_KINDS:,}.")
    return kinds


class PolyominoOptions(GeneratorOptions):
    pieces: Annotated[
        tuple[_Entry, ...], PlainValidator(_entries), shown_as("string", "array", "object", examples=_FAMILY_NAMES)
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
        named = (entry.lattice for entry in self.pieces if entry.lattice and "pieces" in self.model_fields_set)
        return next(named, None)

    def kinds(self, lattice: str) -> tuple[Piece, ...]:
        """The pieces, on the job's lattice."""
        with about("generator", "pieces"):
            return _kinds(self.pieces if "pieces" in self.model_fields_set else _entries(_USUAL[lattice]), lattice)
