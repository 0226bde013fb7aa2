"""A puzzle as the page shows it: its board and tiles, and the marks on what is wrong.

Points are across and down, in tiles, on the puzzle's lattice. A cell's *attitude* is the angle by which the lattice
turns it, as it turns every other triangle upside down. A piece's own turns come on top of that.
"""

import cmath
import math

import numpy as np

from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.geometry.arrays import Cell
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.model.challenges import SPOKE_ENDS
from tileart.model.tiles import BLANK, PATH, Edge, Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.drawings import draw_board
from tileart.studio.tasks.play.position import Position, read_position
from tileart.studio.tasks.play.puzzle import CellSide, Puzzle, check_solution, find_breaks, find_mismatches, is_full
from tileart.styles.look import Look

_TILE_SIZE = 40.0
"""In millimetres."""
_DIRECTIONS = ("right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right")


def describe_puzzle(puzzle: Puzzle, look: Look) -> Json:
    """All that the page needs to draw a puzzle.

    `tiles` has an entry for each tile that was dealt, and `faces` gives each piece's place among them. `line` is the
    challenges' lines, spoke by spoke.
    """
    look = look.as_made()
    lattice = puzzle.grid.geometry
    shape = lattice.shapes[0]
    cell_attitudes = [_attitude_of(puzzle, cell) for cell in puzzle.cells]
    attitudes = list(dict.fromkeys((0, *cell_attitudes)))  # the tray holds its tiles upright, so that comes first
    tile_numbers = sorted(set(puzzle.pieces))
    return {
        "board": _describe_empty_board(puzzle, look),
        "shape": {"span": shape.frame.width, "corners": [xy(corner - CENTRE) for corner in shape.corners]},
        "cells": [
            {"cell": cell, "at": xy(lattice.centres[cell]), "attitude": attitudes.index(attitude)}
            for cell, attitude in zip(puzzle.cells, cell_attitudes, strict=True)
        ],
        "attitudes": attitudes,
        "tiles": [_describe_tile(puzzle.tileset, number, look, attitudes) for number in tile_numbers],
        "faces": np.searchsorted(tile_numbers, puzzle.pieces).tolist(),
        "line": [
            _spoke_ends(cell, spoke) for cell, spokes in puzzle.challenge_spokes.items() for spoke in sorted(spokes)
        ],
        "border": puzzle.grid.border,
    }


def review(workspace: Workspace, position: Position) -> Json:
    """Say what is wrong with a position, or that it is solved.

    `mismatches` has the cells of each pair of edges that do not match, and `sides` says where to mark them.
    """
    puzzle, pins = read_position(workspace, position)
    mismatches = find_mismatches(puzzle, pins)
    breaks = find_breaks(puzzle, pins)
    is_solved = is_full(puzzle, pins) and not mismatches and not breaks
    if is_solved:
        check_solution(puzzle, pins)
    return {
        "mismatches": [[puzzle.cell_numbers[cell] for cell, _ in sides] for sides in mismatches],
        "sides": [_describe_side(puzzle, side) for sides in mismatches for side in sides],
        "breaks": [{"cell": puzzle.cell_numbers[cell], "along": _spoke_ends(cell, spoke)} for cell, spoke in breaks],
        "solved": is_solved,
    }


# The board


def _attitude_of(puzzle: Puzzle, cell: Cell) -> int:
    """How far the lattice turns a cell, in degrees."""
    rows, columns = np.array([cell]).T
    rotations = puzzle.grid.geometry.turns_of(rows, columns)
    if rotations is None:
        return 0
    return round(math.degrees(cmath.phase(rotations[0])))


def _describe_empty_board(puzzle: Puzzle, look: Look) -> Json:
    """The board's picture, and what that covers."""
    tiles = np.where(puzzle.grid.inside, 0, -1)  # any tile will do, since none is drawn
    tiling = Tiling(puzzle.tileset, tiles, np.zeros_like(tiles), puzzle.grid.border, seed=0)
    page, box = draw_board(tiling, look, with_tiles=False)
    return {"picture": page_as_svg(page), "left": box.left, "top": box.top, "width": box.width, "height": box.height}


def _describe_side(puzzle: Puzzle, cell_side: CellSide) -> Json:
    """A side's cell, its name, and the x and y of both its ends."""
    cell, side = cell_side
    lattice = puzzle.grid.geometry
    rows, columns = np.array([cell]).T
    [corners] = lattice.corners_of(rows, columns).tolist()
    start = corners[side]
    end = corners[(side + 1) % len(corners)]
    return {
        "cell": puzzle.cell_numbers[cell],
        "name": _side_name(lattice.shapes[0], side, _attitude_of(puzzle, cell)),
        "along": [*xy(start), *xy(end)],
    }


def _side_name(shape: CellShape, side: int, attitude: int) -> str:
    """The nearest of eight directions to the one in which a side faces."""
    angle = cmath.phase(shape.outward(side) * turn(attitude))
    step = math.tau / len(_DIRECTIONS)
    return _DIRECTIONS[round(angle / step) % len(_DIRECTIONS)]


def _spoke_ends(cell: Cell, spoke: int) -> list[float]:
    """The x and y of a square's centre, and then of the far end of one of its spokes."""
    row, column = cell
    x, y = SPOKE_ENDS[spoke]
    return [column + 0.5, row + 0.5, column + x, row + y]


# The tiles


def _describe_tile(tileset: TileSet, number: int, look: Look, attitudes: list[int]) -> Json:
    """A tile's picture, whether it `turns`, and its `words` for each attitude and each number of turns."""
    tile = tileset.tiles[number]
    words = [_tile_in_words(tileset, tile, turns, attitude) for attitude in attitudes for turns in range(tileset.sides)]
    return {"picture": _tile_as_svg(tile, look), "turns": tileset.may_turn(number), "words": words}


def _tile_as_svg(tile: Tile, look: Look) -> str:
    """A tile's picture, with its centre in the middle of a square, so that the page can turn the image."""
    page_side = tile.shape.frame.width * _TILE_SIZE
    margin = page_side / 2 - _TILE_SIZE / 2
    box = tile.shape.box.place((margin, margin), _TILE_SIZE)
    item = look.picture(tile).at(Box(box.left, box.top, _TILE_SIZE, box.height))
    return page_as_svg(Page(page_side, page_side, (item,)))


def _tile_in_words(tileset: TileSet, tile: Tile, turns: int, attitude: int) -> str:
    """A tile's edges, for a screen reader. Each is read rightwards or downwards, so edges that match sound alike."""
    phrases = []
    for side, edge in enumerate(tile.edges_after_turns(turns)):
        clockwise = tile.shape.outward(side) * turn(attitude + 90)
        rightwards = round(clockwise.real, 6)
        reads_clockwise = rightwards > 0 or (rightwards == 0 and clockwise.imag > 0)
        labels = edge if reads_clockwise else edge[::-1]
        phrases.append(" ".join([_side_name(tile.shape, side, attitude), *_labels_in_words(tileset, labels)]))
    return ", ".join(phrases)


def _labels_in_words(tileset: TileSet, labels: Edge) -> list[str]:
    if tileset.has_paths:
        return ["path" if label == PATH else "no path" for label in labels]
    if tileset.labels == (BLANK, PATH):
        return ["light" if label == BLANK else "dark" for label in labels]
    return list(labels)
