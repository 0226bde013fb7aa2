"""A packing as the layout file holds it. Only `pieces` is required: the rest can be worked out from them."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from tileart.checker import check
from tileart.geometry.arrays import MAX_CELLS, MAX_SIDE, Bools, Cells, show_cell
from tileart.geometry.polyforms import at_origin, stray_cell
from tileart.model.packing import Packing, Piece, Placed, Rules
from tileart.runtime.errors import CheckFailed, ConfigError, about, suggest
from tileart.runtime.options import CellValue, Name, Options, normalise_name, validate


def as_data(packing: Packing) -> dict[str, object]:
    """The packing as the keys and values of its entry in a layout file."""
    lattice: dict[str, object] = {} if packing.lattice == "square" else {"lattice": packing.lattice}
    return lattice | {
        "seed": packing.seed,
        "columns": packing.columns,
        "rows": packing.rows,
        "region": ["".join("#" if is_inside else "." for is_inside in row) for row in packing.inside.tolist()],
        "rules": asdict(packing.rules),
        "collection": [
            {"name": kind.name, "count": "any" if kind.count is None else kind.count, "cells": kind.cells}
            for kind in packing.kinds
        ],
        "pieces": [{"name": piece.name, "cells": piece.cells} for piece in packing.pieces],
        "given": packing.given,
    }


class _StoredPiece(Options):
    name: Name
    cells: tuple[CellValue, ...] = Field(min_length=1)


class _StoredKind(_StoredPiece):
    count: Annotated[
        Annotated[int, Field(ge=0)] | None,
        BeforeValidator(lambda value: None if normalise_name(value) == "any" else value),
    ] = 1


class _StoredRules(Options):
    rotate: bool = True
    reflect: bool = True
    exact: bool | None = None


class _StoredPacking(Options):
    lattice: Literal["square", "hex", "triangle"] = "square"
    seed: int = Field(0, ge=0)
    columns: int | None = Field(None, ge=1, le=MAX_SIDE)
    rows: int | None = Field(None, ge=1, le=MAX_SIDE)
    region: list[str] | None = Field(None, min_length=1, max_length=MAX_SIDE)
    rules: _StoredRules = Field(default_factory=_StoredRules)
    collection: list[_StoredKind] | None = None
    pieces: list[_StoredPiece]
    given: tuple[int, ...] = ()


def from_data(data: object) -> Packing:
    """Read and check a packing from its entry in a layout file."""
    stored = validate(_StoredPacking, data)
    for key, entries in (("pieces", stored.pieces), ("collection", stored.collection or ())):
        for number, entry in enumerate(entries):
            with about(key, number, "cells"):
                _require_valid_piece(entry.cells, stored.lattice)
    pieces = tuple(Placed(piece.name, tuple(sorted(piece.cells))) for piece in stored.pieces)
    if not pieces and not stored.collection:
        raise ConfigError("the layout has no pieces", "Put at least one in.", setting=("pieces",))
    if strays := [place for place in stored.given if not 0 <= place < len(pieces)]:
        remedy = f"These are places in `pieces`, from 0 to {len(pieces) - 1}."
        raise ConfigError(f"there is no piece {strays[0]}", remedy, setting=("given",))
    inside = _region(stored)
    exact = stored.rules.exact
    if exact is None:
        exact = sum(len(piece.cells) for piece in pieces) == int(inside.sum())
    rules = Rules(stored.rules.rotate, stored.rules.reflect, exact)
    given = tuple(dict.fromkeys(stored.given))
    packing = Packing(inside, pieces, _kinds(stored), rules, stored.seed, given, lattice=stored.lattice)
    try:
        check(packing)
    except CheckFailed as fault:
        remedy = "Mend the piece, or change `region`, `rules` or `collection` to allow it."
        raise ConfigError(fault.cause, remedy, setting=("pieces",)) from None
    return packing


def _require_valid_piece(cells: Cells, lattice: str) -> None:
    for cell in cells:
        if not 0 <= min(cell) <= max(cell) < MAX_SIDE:
            raise ConfigError(f"cell {show_cell(cell)} is out of range", "Cells are [row, column], counting from 0.")
    if len(set(cells)) < len(cells):
        raise ConfigError(f"cell {show_cell(Counter(cells).most_common(1)[0][0])} is listed twice", "Remove one.")
    if stray := stray_cell(cells, lattice):
        cause = f"cell {show_cell(stray)} is not joined to cell {show_cell(cells[0])}"
        raise ConfigError(cause, "A piece's cells must be joined by their sides.")


def _region(stored: _StoredPacking) -> Bools:
    """The region: as drawn, or else the rectangle of `columns` and `rows`, or else what the pieces cover."""
    covered = np.array([cell for piece in stored.pieces for cell in piece.cells], dtype=int).reshape(-1, 2)
    extent = (len(stored.region), len(stored.region[0])) if stored.region else covered.max(axis=0, initial=0) + 1
    rows = stored.rows or int(extent[0])
    columns = stored.columns or int(extent[1])
    if rows * columns > MAX_CELLS:
        raise ConfigError(f"the layout has more than {MAX_CELLS:,} cells", "Make it smaller.")
    if stored.region:
        inside = _read_region(stored.region, rows, columns)
    elif stored.rows and stored.columns:
        inside = np.ones((rows, columns), dtype=bool)
    else:
        inside = np.zeros((rows, columns), dtype=bool)
        is_on_the_grid = (covered < (rows, columns)).all(axis=1)
        inside[tuple(covered[is_on_the_grid].T)] = True
    if not inside.any():
        raise ConfigError("the region has no cells", "Mark some with #.", setting=("region",))
    return inside


def _read_region(lines: list[str], rows: int, columns: int) -> Bools:
    if len(lines) != rows:
        raise ConfigError(f"there are {len(lines)} rows, not {rows}", "Mend them, or `rows`.", setting=("region",))
    for number, line in enumerate(lines):
        if len(line) != columns or line.strip("#."):
            remedy = "Write # for each cell that is in the region, and . for each that is not."
            raise ConfigError(f"this is not a row of {columns} cells", remedy, setting=("region", number))
    return np.array([[mark == "#" for mark in line] for line in lines])


def _kinds(stored: _StoredPacking) -> tuple[Piece, ...]:
    """The kinds of piece. With no collection, each name stands for the first piece that has it."""
    kinds: dict[str, Piece] = {}
    for number, kind in enumerate(stored.collection or ()):
        if kind.name in kinds:
            raise ConfigError(f"{kind.name} is listed twice", "Remove one.", setting=("collection", number))
        kinds[kind.name] = Piece(kind.name, at_origin(kind.cells, stored.lattice), kind.count)
    used = Counter(piece.name for piece in stored.pieces)
    for number, piece in enumerate(stored.pieces):
        if piece.name not in kinds:
            if stored.collection:
                cause = f"the collection has no piece '{piece.name}'"
                raise ConfigError(cause, suggest(piece.name, kinds), setting=("pieces", number, "name"))
            kinds[piece.name] = Piece(piece.name, at_origin(piece.cells, stored.lattice), used[piece.name])
    return tuple(kinds.values())
