"""A puzzle as the page shows it. Places are across and down, in tiles, on the puzzle's lattice."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.geometry.arrays import Cell
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.model.challenges import SPOKE_ENDS
from tileart.model.tiles import BLANK, PATH, Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.drawings import drawn_board
from tileart.studio.tasks.play.position import Position, Puzzle, Side, breaks, confirm, is_full, mismatches, read
from tileart.styles.look import Look

_TILE_MM = 40.0
_COMPASS = ("right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right")


def table(puzzle: Puzzle, look: Look) -> Json:
    """`tiles` has an entry for each tile that was dealt, and `faces` gives each piece's place among them."""
    tileset, shape, look = puzzle.tileset, puzzle.grid.geometry.shapes[0], look.as_made()
    angles = [_angle(puzzle, cell) for cell in puzzle.cells]
    # The tray holds its tiles upright, so that angle comes first.
    attitudes, dealt = list(dict.fromkeys((0, *angles))), sorted(set(puzzle.pieces))
    return {
        "board": _board(puzzle, look),
        "shape": {"span": shape.frame.width, "corners": [xy(c - CENTRE) for c in shape.corners]},
        "cells": [
            {"cell": cell, "at": xy(puzzle.grid.geometry.centres[cell]), "attitude": attitudes.index(angle)}
            for cell, angle in zip(puzzle.cells, angles, strict=True)
        ],
        "attitudes": attitudes,
        "tiles": [
            {
                "picture": _picture(tileset.tiles[number], look),
                "turns": tileset.may_turn(number),
                "words": [_words(tileset, number, n, angle) for angle in attitudes for n in range(tileset.sides)],
            }
            for number in dealt
        ],
        "faces": np.searchsorted(dealt, puzzle.pieces).tolist(),
        "line": [_spoke(cell, spoke) for cell, crossed in puzzle.line.items() for spoke in sorted(crossed)],
        "border": puzzle.grid.border,
    }


def review(workspace: Workspace, position: Position) -> Json:
    """`mismatches` has the cells of each, and `sides` where to mark it."""
    puzzle, pins = read(workspace, position)
    unmatched, broken = mismatches(puzzle, pins), breaks(puzzle, pins)
    if solved := is_full(puzzle, pins) and not unmatched and not broken:
        confirm(puzzle, pins)
    return {
        "mismatches": [[puzzle.numbers[cell] for cell, _ in sides] for sides in unmatched],
        "sides": [_side(puzzle, side) for sides in unmatched for side in sides],
        "breaks": [{"cell": puzzle.numbers[cell], "along": _spoke(cell, spoke)} for cell, spoke in broken],
        "solved": solved,
    }


def _angle(puzzle: Puzzle, cell: Cell) -> int:
    """How far the cell itself is turned, in degrees."""
    turns = puzzle.grid.geometry.turns_of(*np.array([cell]).T)
    return 0 if turns is None else round(math.degrees(cmath.phase(turns[0])))


def _board(puzzle: Puzzle, look: Look) -> Json:
    """The empty board, and what its picture covers."""
    tiles = np.where(puzzle.grid.inside, 0, -1)
    empty = Tiling(puzzle.tileset, tiles, np.zeros_like(tiles), puzzle.grid.border, 0)
    page, box = drawn_board(empty, look, solved=False)
    return {"picture": page_as_svg(page), "left": box.left, "top": box.top, "width": box.width, "height": box.height}


def _picture(tile: Tile, look: Look) -> str:
    """The tile's centre is in the middle of a square, so that the page can turn the image."""
    picture, side = look.picture(tile), tile.shape.frame.width * _TILE_MM
    own = tile.shape.box.placed((side / 2 - _TILE_MM / 2,) * 2, _TILE_MM)
    return page_as_svg(Page(side, side, (picture.at(Box(own.left, own.top, _TILE_MM, own.height)),)))


def _side_name(shape: CellShape, side: int, angle: int) -> str:
    return _COMPASS[round(cmath.phase(shape.outward(side) * turn(angle)) / (math.pi / 4)) % len(_COMPASS)]


def _label_words(tileset: TileSet, labels: Sequence[str]) -> list[str]:
    if tileset.has_paths:
        return ["path" if label == PATH else "no path" for label in labels]
    if tileset.labels == (BLANK, PATH):
        return ["light" if label == BLANK else "dark" for label in labels]
    return list(labels)


def _words(tileset: TileSet, number: int, turns: int, angle: int) -> str:
    """For a screen reader. Each edge is read rightwards or downwards, so that edges that match sound alike."""
    tile, sides = tileset.tiles[number], []
    for side, edge in enumerate(tile.turned(turns)):
        along = tile.shape.outward(side) * turn(angle + 90)
        labels = edge if (round(along.real, 6), along.imag) > (0, 0) else edge[::-1]
        sides.append(" ".join((_side_name(tile.shape, side, angle), *_label_words(tileset, labels))))
    return ", ".join(sides)


def _side(puzzle: Puzzle, which: Side) -> Json:
    (cell, side), lattice = which, puzzle.grid.geometry
    corners = lattice.corners_of(*np.array([cell]).T)[0].tolist()
    return {
        "cell": puzzle.numbers[cell],
        "name": _side_name(lattice.shapes[0], side, _angle(puzzle, cell)),
        "along": [*xy(corners[side]), *xy(corners[(side + 1) % len(corners)])],
    }


def _spoke(cell: Cell, spoke: int) -> list[float]:
    """Its two ends."""
    (row, column), (x, y) = cell, SPOKE_ENDS[spoke]
    return [column + 0.5, row + 0.5, column + x, row + y]
