"""A drawing's pieces: the standard ones that the page offers, and the chosen ones as a config lists them."""

import json
import re
from typing import Literal

import numpy as np

from tileart.generators.polyomino.catalogue import FAMILIES_ON, family, one_sided_family
from tileart.geometry.arrays import Cells
from tileart.runtime.errors import ConfigError
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.draw.drawing import OnLattice, PieceChoice, as_drawn_rows

_YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")
"""Names that other programs would not read as text, unless they are quoted."""
_LEAST_NAMED_FAMILY = 3
"""The pieces of a smaller family are listed one by one."""

_Counts = dict[str, int | Literal["any"]]


def catalogue(workspace: Workspace, request: OnLattice) -> Json:
    """A lattice's standard pieces, by family. A `mirror` is a piece that is only another one turned over."""
    families = {}
    for family_name, size in FAMILIES_ON[request.lattice].items():
        free_pieces = family(size, request.lattice)
        families[family_name] = [
            {"name": name, "shape": _draw_shape(cells), "mirror": name not in free_pieces}
            for name, cells in one_sided_family(size, request.lattice).items()
        ]
    return {"families": families}


def _draw_shape(cells: Cells) -> str:
    rows, columns = np.array(cells).T
    inside = np.zeros((rows.max() + 1, columns.max() + 1), dtype=bool)
    inside[rows, columns] = True
    return "/".join(as_drawn_rows(inside))


def piece_entries(pieces: tuple[PieceChoice, ...], lattice: str) -> list[str]:
    """The entries of a config's `pieces`, one to a line: the standard pieces first, and then the user's own."""
    if not pieces:
        raise ConfigError("there are no pieces", "Add some, or draw your own.")
    if len({piece.name for piece in pieces}) < len(pieces):
        raise ConfigError("two pieces have the same name", "Rename one of them.")
    standard_counts: _Counts = {piece.name: piece.count or "any" for piece in pieces if piece.shape is None}
    entries = [f"{spell_name(name)}: {count}" for name, count in _group_families(standard_counts, lattice).items()]
    for piece in pieces:
        if piece.shape is not None:
            shape = json.dumps(piece.shape)
            entries.append(f"{spell_name(piece.name)}: {{shape: {shape}, count: {piece.count or 'any'}}}")
    return entries


def _group_families(counts: _Counts, lattice: str) -> _Counts:
    """The same counts, but with the family's name for each whole family whose pieces share one count."""
    family_counts: _Counts = {}
    piece_counts = dict(counts)
    larger_pieces = set(counts)
    for family_name, size in FAMILIES_ON[lattice].items():
        # The largest families take a while to work out, so they are left alone unless they are needed.
        if len(larger_pieces) < _LEAST_NAMED_FAMILY:
            break
        one_sided_pieces = one_sided_family(size, lattice)
        free_pieces = family(size, lattice)
        larger_pieces -= one_sided_pieces.keys()
        candidates = [(family_name, free_pieces)]
        if one_sided_pieces != free_pieces:  # it holds the free family, so it is tried first
            candidates.insert(0, (f"one-sided-{family_name}", one_sided_pieces))
        for name, members in candidates:
            if len(members) < _LEAST_NAMED_FAMILY or not members.keys() <= piece_counts.keys():
                continue
            distinct_counts = {piece_counts[member] for member in members}
            if len(distinct_counts) == 1:
                family_counts[name] = distinct_counts.pop()
                for member in members:
                    del piece_counts[member]
    return family_counts | piece_counts


def spell_name(name: str) -> str:
    """A piece's name in YAML, quoted if it has to be."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name) and name.lower() not in _YAML_WORDS:
        return name
    return json.dumps(name, ensure_ascii=False)
