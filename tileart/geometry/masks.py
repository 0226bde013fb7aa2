"""Masks: the shapes that a grid may be cut to."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tileart.geometry.arrays import MAX_CELLS, Bools, occupied
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import ShapeName, as_pixels, is_exact, largest_exact
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe
from tileart.runtime.pupils import Pupil


@dataclass(frozen=True, eq=False)
class Mask:
    shape: Bools
    drawn: bool = False
    """It was given cell by cell, so its own size is the grid's."""
    least_scale: float = 0
    """The fewest cells to a pixel of `shape` at which it stays legible."""

    name: ShapeName | None = None
    """Which of the named shapes it is, if any."""
    for_pupil: "Callable[[Pupil], Mask] | None" = None
    """For a pupil's name, this makes the mask of another's."""
    framed: bool = False
    """Whether its blank margins are part of the picture."""
    crops: bool = False
    """Whether it has blank margins that a grid leaves out, so that its columns and rows span the figure itself."""

    @cached_property
    def figure(self) -> Bools:
        """The part of `shape` that is fitted to a grid."""
        return self.shape[occupied(self.shape)] if self.crops else self.shape

    def sampled(self, lattice: Lattice) -> tuple[Bools, bool]:
        """The shape fitted to a lattice without stretching, and whether that took any rounding."""
        if self.name and is_exact(self.name, lattice.name):
            cells = largest_exact(self.name, lattice.name, lattice.columns, lattice.rows, math.inf)
            return Mask(cells[: lattice.rows, : lattice.columns], drawn=True).sampled(lattice)
        inside, traced = self._fitted(lattice)
        return _without_spurs(inside, lattice) if self.name else inside, traced

    def _fitted(self, lattice: Lattice) -> tuple[Bools, bool]:
        if lattice.is_rectangular:
            return self._by_averaging(lattice.columns, lattice.rows)
        if self.drawn and (np.array(self.figure.shape) <= (lattice.rows, lattice.columns)).all():
            padding = (0, lattice.rows - len(self.figure)), (0, lattice.columns - self.figure.shape[1])
            return np.pad(self.figure, padding) & lattice.present, False
        rows, columns = np.nonzero(lattice.present)
        box, (height, width) = lattice.bounds(lattice.present), self.figure.shape
        centres = lattice.centres[rows, columns, None]
        probes = np.hstack([centres, centres + 0.6 * (lattice.corners_of(rows, columns) - centres)])
        pixels = (probes - complex(*box.centre)) * max(width / box.width, height / box.height) + complex(
            width, height
        ) / 2
        x, y = (
            np.floor(part).astype(int).clip(-1, most) + 1
            for part, most in ((pixels.real, width), (pixels.imag, height))
        )
        inside = np.zeros((lattice.rows, lattice.columns), dtype=bool)
        inside[rows, columns] = np.pad(self.figure, 1)[y, x].mean(axis=1) >= 0.5
        return inside, True

    def _by_averaging(self, columns: int, rows: int) -> tuple[Bools, bool]:
        height, width = self.figure.shape
        if rows % height == 0 and columns * height == rows * width:
            return self.figure.repeat(rows // height, axis=0).repeat(columns // width, axis=1), False
        from PIL import Image

        scale = min(columns / width, rows / height)
        across, down = max(1, round(width * scale)), max(1, round(height * scale))
        cover = Image.fromarray(self.figure.astype(np.float32)).resize((across, down), Image.Resampling.BOX)
        inside = np.zeros((rows, columns), dtype=bool)
        top, left = (rows - down) // 2, (columns - across) // 2
        inside[top : top + down, left : left + across] = np.asarray(cover) >= 0.5
        return inside, True


def _without_spurs(inside: Bools, lattice: Lattice) -> Bools:
    """A cell with one neighbour is all outline, and would have no room left within a smooth one."""
    kept = inside
    while (spurs := kept & (np.bitwise_count(lattice.exits(kept)) < 2)).any():
        kept = kept & ~spurs
    return kept if 2 * kept.sum() > inside.sum() else inside


@cache
def named_mask(name: ShapeName) -> Mask:
    return Mask(as_pixels(name), name=name)


def read_cells(drawing: object) -> Bools:
    """Rows may be ragged, and a space counts as a dot."""
    if not isinstance(drawing, str):
        raise ConfigError(f"found {describe(drawing)}", "Write lines of # and . in quotes, or after a |.")
    # Word processors turn three dots into one character.
    drawing = drawing.replace("…", "...").replace("\r\n", "\n")
    drawing = drawing if "\n" in drawing.strip() else drawing.replace("/", "\n")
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
