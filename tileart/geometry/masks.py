"""Masks: the shapes that a grid may be cut to."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tileart.geometry.arrays import MAX_CELLS, Bools, bounding_slices
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import FRAME_DEPTH, ShapeName, as_pixels, is_exact, largest_exact
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe
from tileart.runtime.pupils import Pupil

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_PROBE_REACH = 0.6
"""A cell is probed at its centre, and this far towards each corner."""
_PIXELS_ACROSS_A_FRAME = 200
_TINY = 1e-6


@dataclass(frozen=True, eq=False)
class Mask:
    """A shape, as rows of pixels that are true within it."""

    shape: Bools
    drawn: bool = False
    """It was given cell by cell, so its own size is the grid's."""
    least_scale: float = 0
    """The fewest cells to a pixel of `shape` at which it stays legible."""
    name: ShapeName | None = None
    """Which of the named shapes it is, if any."""
    for_pupil: "Callable[[Pupil], Mask] | None" = None
    """For a pupil's name, this makes the mask of another's."""
    in_turn: "tuple[Callable[[], Mask], ...]" = ()
    """If it is the first of several shapes that take turns, a function that gives each."""
    framed: bool = False
    """Whether its blank margins are part of the picture."""
    crops: bool = False
    """Whether it has blank margins that a grid leaves out, so that its columns and rows span the figure itself."""

    @cached_property
    def figure(self) -> Bools:
        """The part of `shape` that is fitted to a grid."""
        return self.shape[bounding_slices(self.shape)] if self.crops else self.shape

    def exact_area(self) -> "BaseGeometry | None":
        """What it covers, measured in its pixels, if that is known more exactly than they show it."""
        return None

    def box_on(self, lattice: Lattice) -> Box:
        """The box that `fit_to` fits the figure into."""
        return Box(*_squares_spanned(self.figure, lattice)) if lattice.is_rectangular else lattice.mask_box

    def fit_to(self, lattice: Lattice) -> "MaskedCells":
        """The cells that the shape covers when it is fitted to the lattice without stretching."""
        if self.name and is_exact(self.name, lattice.name):
            cells = largest_exact(self.name, lattice.name, lattice.columns, lattice.rows, math.inf)
            return Mask(cells[: lattice.rows, : lattice.columns], drawn=True).fit_to(lattice)
        if self.name == "frame":
            return _cells_of_frame(lattice)
        if lattice.is_rectangular:  # kept for old codes: squares are cut by the share of their area
            cells_covered = _average_pixels(self.figure, lattice)
        elif self.drawn and len(self.figure) <= lattice.rows and self.figure.shape[1] <= lattice.columns:
            cells_covered = _copy_cells(self.figure, lattice)
        else:
            cells_covered = _probe_pixels(self.figure, lattice)
        if self.name:
            return cells_covered._replace(inside=_without_spurs(cells_covered.inside, lattice))
        return cells_covered


class MaskedCells(NamedTuple):
    """The cells that a mask covers."""

    inside: Bools
    is_traced: bool
    """Whether finding them took any rounding."""


def _cells_of_frame(lattice: Lattice) -> MaskedCells:
    """A band round the edge of the whole grid, whatever its proportions. It is at least one cell wide."""
    box = lattice.mask_box
    offsets = lattice.centres - complex(*box.centre)
    depths = np.minimum(box.width / 2 - np.abs(offsets.real), box.height / 2 - np.abs(offsets.imag))
    is_in_band = depths < FRAME_DEPTH * min(box.width, box.height)
    is_at_edge = lattice.outer_sides(lattice.panel) > 0
    return MaskedCells(lattice.panel & (is_in_band | is_at_edge), is_traced=not lattice.is_rectangular)


def _copy_cells(figure: Bools, lattice: Lattice) -> MaskedCells:
    height, width = figure.shape
    padded = np.pad(figure, ((0, lattice.rows - height), (0, lattice.columns - width)))
    return MaskedCells(padded & lattice.present, is_traced=False)


def _probe_pixels(figure: Bools, lattice: Lattice) -> MaskedCells:
    """Take each cell that has at least half of its probes within the figure."""
    rows, columns = np.nonzero(lattice.present)
    centres = lattice.centres[rows, columns, None]
    corners = lattice.corners_of(rows, columns)
    probes = np.hstack([centres, centres + _PROBE_REACH * (corners - centres)])

    box = lattice.mask_box
    height, width = figure.shape
    pixels_to_a_cell = max(width / box.width, height / box.height)
    pixels = (probes - complex(*box.centre)) * pixels_to_a_cell + complex(width, height) / 2
    # A probe that misses the figure altogether lands in a blank margin of one pixel.
    x = np.floor(pixels.real).astype(int).clip(-1, width) + 1
    y = np.floor(pixels.imag).astype(int).clip(-1, height) + 1
    hits = np.pad(figure, 1)[y, x]

    counts = np.ones(probes.shape, dtype=bool)
    is_in_the_box = np.ones(len(rows), dtype=bool)
    # Printed codes on the other lattices count a corner again for each side that a cell lacks.
    if lattice.kind.is_of_polygons and not lattice.kind.is_aperiodic:
        counts[:, 1:] = corners != np.roll(corners, -1, axis=1)
        from_the_middle = lattice.polygons_of(rows, columns) - complex(*box.centre)
        is_in_the_box &= (np.abs(from_the_middle.real) < box.width / 2 + _TINY).all(axis=1)
        is_in_the_box &= (np.abs(from_the_middle.imag) < box.height / 2 + _TINY).all(axis=1)
    inside = np.zeros((lattice.rows, lattice.columns), dtype=bool)
    inside[rows, columns] = is_in_the_box & (hits.mean(axis=1, where=counts) >= 0.5)
    return MaskedCells(inside, is_traced=True)


def _average_pixels(figure: Bools, lattice: Lattice) -> MaskedCells:
    """Take each square that is at least half within the figure."""
    rows, columns = lattice.rows, lattice.columns
    height, width = figure.shape
    if rows % height == 0 and columns * height == rows * width:
        return MaskedCells(figure.repeat(rows // height, axis=0).repeat(columns // width, axis=1), is_traced=False)
    from PIL import Image

    left, top, across, down = _squares_spanned(figure, lattice)
    cover = Image.fromarray(figure.astype(np.float32)).resize((across, down), Image.Resampling.BOX)
    inside = np.zeros((rows, columns), dtype=bool)
    inside[top : top + down, left : left + across] = np.asarray(cover) >= 0.5
    return MaskedCells(inside, is_traced=True)


def _squares_spanned(figure: Bools, lattice: Lattice) -> tuple[int, int, int, int]:
    """The first column and row of the squares that a figure is fitted to, and how many there are across and down."""
    height, width = figure.shape
    scale = min(lattice.columns / width, lattice.rows / height)
    across = max(1, round(width * scale))
    down = max(1, round(height * scale))
    return (lattice.columns - across) // 2, (lattice.rows - down) // 2, across, down


def _without_spurs(inside: Bools, lattice: Lattice) -> Bools:
    """The shape less its cells with one neighbour, which would have no room left within a smooth outline.

    A shape that is mostly such cells is left as it is.
    """
    kept = inside
    while (spurs := kept & (np.bitwise_count(lattice.exits(kept)) < 2)).any():
        kept = kept & ~spurs
    return kept if 2 * kept.sum() > inside.sum() else inside


@cache
def named_mask(name: ShapeName) -> Mask:
    """The mask of a named shape."""
    return Mask(as_pixels(name), name=name)


def frame_mask(width: float, height: float) -> Mask:
    """The mask of a frame with these proportions. Unless a size is given, its band is two cells wide or more."""
    scale = _PIXELS_ACROSS_A_FRAME / min(width, height)
    shape = np.ones((round(height * scale), round(width * scale)), dtype=bool)
    depth = round(FRAME_DEPTH * _PIXELS_ACROSS_A_FRAME)
    shape[depth:-depth, depth:-depth] = False
    return Mask(shape, least_scale=2 / depth, name="frame")


def read_cells(drawing: object) -> Bools:
    """Read a drawing in # and dots. Rows may be ragged, and a space counts as a dot."""
    if not isinstance(drawing, str):
        raise ConfigError(f"found {describe(drawing)}", "Write lines of # and . in quotes, or after a |.")
    # Word processors turn three dots into one character.
    drawing = drawing.replace("…", "...").replace("\r\n", "\n")
    if "\n" not in drawing.strip():
        drawing = drawing.replace("/", "\n")
    lines = [line.rstrip() for line in drawing.strip("\n").rstrip().split("\n")]
    for number, line in enumerate(lines, start=1):
        if odd := re.search(r"[^#. ]", line):
            raise ConfigError(f"row {number} of the drawing holds {odd[0]!r}", "Use # for a cell and . for a space.")
    if any(" " in line.strip() and ("." in line or len(lines) == 1) for line in lines):
        cause = "the drawing has spaces between its cells, which could be gaps or padding"
        raise ConfigError(cause, "Use only # and ., one row to a line, after a |.")
    width = max(map(len, lines))
    if width * len(lines) > MAX_CELLS:
        cause = f"the drawing is {width:,} × {len(lines):,} cells, past the limit of {MAX_CELLS:,}"
        raise ConfigError(cause, "Make it smaller.")
    return np.array([[letter == "#" for letter in line.ljust(width)] for line in lines], dtype=bool)
