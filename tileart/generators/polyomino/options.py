"""The settings of `method: polyomino`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, PlainValidator

from tileart.errors import ConfigError, about, suggest
from tileart.generators.base import GeneratorOptions
from tileart.generators.polyomino.catalogue import FAMILIES, PREFIXES, family, one_sided_family
from tileart.grid import cells_of
from tileart.masks import read_cells
from tileart.options import Name, Options, as_list, describe, shown_as, squash, validate
from tileart.packing import Cells, Piece, Rules, at_origin
from tileart.solvers.cover.engines import Engine
from tileart.solvers.graph import islands

MAX_KINDS = 1000
MAX_COPIES = 100_000
MAX_PIECE_CELLS = 100


def _count(value: object) -> int | None:
    if squash(value) in ("any", "unlimited"):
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
    if len(set(islands(shape)[shape].tolist())) > 1:
        raise ConfigError("the piece falls into parts", "Join its cells side to side.")
    return at_origin(cells_of(shape))


class _Own(Options):
    name: Name
    shape: Annotated[Cells, PlainValidator(_shape)] | None = None
    count: Annotated[int | None, PlainValidator(_count)] = 1


def _standard(name: str) -> dict[str, Cells]:
    """The pieces that a family's or a piece's name stands for."""
    word = squash(name).replace("minos", "minoes")
    for plural, size in FAMILIES.items():
        if word in (plural, plural.removesuffix("es"), f"onesided{plural}"):
            return one_sided_family(size) if word.startswith("onesided") else family(size)
    sizes = [size for size, prefix in PREFIXES.items() if word.startswith(prefix)] or range(1, 6)
    known = {piece: cells for size in sizes for piece, cells in one_sided_family(size).items()}
    if found := {piece: cells for piece, cells in known.items() if squash(piece) == word}:
        return found
    sized = [piece for piece in known if squash(piece[:-1]) == word]
    remedy = f"Add its size: {' or '.join(sized)}." if sized else suggest(name, [*FAMILIES, *known])
    raise ConfigError(f"unknown piece '{name}'", remedy + ' Your own piece needs a shape, such as {shape: "##/#."}.')


def _pieces(value: object) -> tuple[Piece, ...]:
    listed = [value] if isinstance(value, str) and squash(value).startswith("onesided") else as_list(value)
    if not isinstance(listed, Mapping | list | tuple):
        raise ConfigError(f"found {describe(value)}", "Name a family, or write {name: count}.")
    entries = listed.items() if isinstance(listed, Mapping) else [(name, listed.count(name)) for name in listed]
    pieces: dict[str, Piece] = {}
    for name, entry in entries:
        with about(str(name)):
            keys = entry if isinstance(entry, Mapping) else {"shape" if "#" in str(entry) else "count": entry}
            own = validate(_Own, {**keys, "name": name})
            # A later entry overrides an earlier one, as in {pentominoes: 1, X5: 0}.
            for piece, cells in ({own.name: own.shape} if own.shape else _standard(own.name)).items():
                pieces[piece] = Piece(piece, cells, own.count)
    if not 0 < len(kinds := tuple(piece for piece in pieces.values() if piece.count != 0)) <= MAX_KINDS:
        raise ConfigError(f"there are {len(kinds)} kinds of piece", f"Give from 1 to {MAX_KINDS:,}.")
    return kinds


class PolyominoOptions(GeneratorOptions):
    pieces: Annotated[
        tuple[Piece, ...], PlainValidator(_pieces), shown_as("string", "array", "object", examples=[*FAMILIES])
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
