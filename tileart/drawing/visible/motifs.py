"""Square pictures taken apart into motifs, so that what they share is flattened once.

A *motif* is a group of shapes that touch one another, and nothing else in their picture: a sprig with its leaves, or
the floret in one corner. A grid may have hundreds of pictures that are a few motifs, turned and combined.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.pictures import Picture, Shape
from tileart.drawing.visible.coats import CoatCanvas, FlatCoat
from tileart.drawing.visible.inking import BARE, InkRules, without_pixels
from tileart.drawing.visible.tiles import (
    QUARTER_TURNS,
    FlatTile,
    combine_tiles,
    detail_coats,
    flatten_coats,
    layer_coats,
)
from tileart.geometry.arrays import Ints, as_rows, connected_groups
from tileart.geometry.shapes import CENTRE, SQUARE
from tileart.runtime.feedback import progress

_WORKERS = 2
_STEPS_TO_A_TILE = 1_000_000
"""Points are alike if they round to the same one of so many steps."""


class Motif(NamedTuple):
    """A motif as a picture has it: turned clockwise by so many sides from the way that it was first met."""

    original: FlatTile
    turns: int


class _Part(NamedTuple):
    """One coat of a picture, and where it came from."""

    coat: FlatCoat
    shape: Shape
    is_detail: bool


class _Group(NamedTuple):
    """The coats of one motif in one picture."""

    coats: list[FlatCoat]
    keys: list[Hashable]
    """What tells it from others, as it is and after each quarter turn."""


class Flattener:
    """Flattens the pictures of square tiles that are `size` millimetres wide, and remembers all that it has done."""

    def __init__(self, inking: InkRules, size: float) -> None:
        self._size = size
        self._canvas = CoatCanvas(inking, size, SQUARE)
        self._known: dict[Hashable, Motif] = {}
        self._parts_of = cache(self._make_parts)
        self._rotate = cache(FlatTile.rotate)
        self.motifs_of: dict[Picture, list[Motif]] = {}
        self.tile_of = cache(self._make_tile)

    def flatten(self, pictures: Iterable[Picture]) -> None:
        """Find the motifs of these pictures, after which `motifs_of` and `tile_of` have them."""
        groups_of = {picture: self._groups_in(picture) for picture in pictures if picture not in self.motifs_of}
        new_groups = []
        keys_met = set(self._known)
        for group in chain.from_iterable(groups_of.values()):
            if group.keys[0] not in keys_met:
                keys_met.update(group.keys)
                new_groups.append(group)
        with ThreadPoolExecutor(_WORKERS) as pool:
            originals = pool.map(flatten_coats, [group.coats for group in new_groups])
            for done, (group, original) in enumerate(zip(new_groups, originals, strict=True)):
                progress("tracing tiles", done / len(new_groups))
                for turns, key in enumerate(group.keys):
                    self._known.setdefault(key, Motif(original, turns))
        for picture, groups in groups_of.items():
            self.motifs_of[picture] = [self._known[group.keys[0]] for group in groups]

    def _make_tile(self, picture: Picture) -> FlatTile:
        return combine_tiles([self._rotate(*motif) for motif in self.motifs_of[picture]])

    def _groups_in(self, picture: Picture) -> list[_Group]:
        progress("tracing tiles")
        picture = without_pixels(picture)
        parts = [part for shape in replace(picture, details=()).shapes() for part in self._parts_of(shape, False)]
        parts += [part for shape in picture.details for part in self._parts_of(shape, True)]
        touching = ([parts[index] for index in indices] for indices in _touching_groups(parts))
        return [_Group([part.coat for part in group], _keys_by_turns(group)) for group in touching]

    def _make_parts(self, shape: Shape, is_detail: bool) -> list[_Part]:
        coats_of = detail_coats if is_detail else layer_coats
        return [_Part(coat, shape, is_detail) for coat in coats_of([shape], self._size, self._canvas)]


def _touching_groups(parts: Sequence[_Part]) -> Iterator[Ints]:
    """The indices of the parts of each motif. Bare paper belongs to one only where it hides something."""
    covers = np.array([part.coat.cover for part in parts], dtype=object)
    has_ink = np.array([part.coat.area_ink != BARE for part in parts], dtype=bool)
    below, above = shapely.STRtree(covers).query(covers)
    may_link = (above > below) & has_ink[below]
    below = below[may_link]
    above = above[may_link]
    is_link = shapely.intersects(covers[below], covers[above])
    groups = connected_groups(len(parts), below[is_link], above[is_link])
    for group in np.unique(groups[has_ink]):
        yield np.flatnonzero(groups == group)


def _keys_by_turns(parts: Sequence[_Part]) -> list[Hashable]:
    kinds = tuple((type(part.shape), part.shape.paint, part.is_detail, len(part.shape.path)) for part in parts)
    segments = [segment for part in parts for segment in part.shape.path]
    commands = "".join(command for command, _ in segments)
    points = np.array([complex(*point) for _, points in segments for point in points]) - CENTRE
    steps = np.rint(as_rows(points * QUARTER_TURNS[:, None]) * _STEPS_TO_A_TILE).astype(np.int64)
    return [(kinds, commands, turned.tobytes()) for turned in steps]
