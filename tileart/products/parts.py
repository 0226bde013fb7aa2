"""How many of each tile to make, and the list that says so."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import PlainValidator

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Item, Paint, Picture, Shape, Text
from tileart.errors import ConfigError, about
from tileart.generators.planning import Room
from tileart.options import describe, shown_as, squash
from tileart.products.base import Extent, ProductOptions
from tileart.styles.look import Look
from tileart.tiles import TileSet
from tileart.tiling import Tiling
from tileart.units import Box

MAX_PIECES = 100_000
OUTLINE = Paint("#808080", 0.1)
PANEL = Room(1, 1)
"""A layout of real tiles does not depend on the page, so that a sheet and its plan agree."""
_CARD = 17.0


@dataclass(frozen=True)
class Spares:
    amount: float = 0
    percent: bool = False

    def of(self, needed: int) -> int:
        return math.ceil(round(needed * self.amount / 100, 9)) if self.percent else int(self.amount)


def _whole(value: object) -> int:
    if not re.fullmatch(r"\d{1,6}", str(value).strip()):
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MAX_PIECES:,}.")
    return int(str(value))


def _spares(value: object) -> Spares:
    percent = re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?)\s*%", str(value).strip())
    return Spares(float(percent[1].replace(",", ".")), True) if percent else Spares(_whole(value))


def _copies(value: object) -> int | dict[str, int] | None:
    if isinstance(value, Mapping):
        counts = {}
        for name, count in value.items():
            with about(str(name)):
                counts[str(name)] = _whole(count)
        return counts
    if squash(value) != "layout" and not str(value).strip().isdecimal():
        raise ConfigError(f"found {describe(value)}", "Write a number of sets, {id: number} for each tile, or layout.")
    return None if squash(value) == "layout" else _whole(value)


SparesValue = Annotated[Spares, PlainValidator(_spares), shown_as("integer", "string")]
Copies = Annotated[int | dict[str, int] | None, PlainValidator(_copies), shown_as("integer", "string", "object")]
"""None stands for what the layout needs."""


@dataclass(frozen=True)
class Part:
    """One kind of tile, however it is turned."""

    id: str
    picture: Picture
    needed: int
    spare: int = 0

    @property
    def total(self) -> int:
        return self.needed + self.spare


def parts_of_set(tileset: TileSet, look: Look, copies: int | Mapping[str, int], spares: Spares) -> list[Part]:
    counts = [tile.count * (copies if isinstance(copies, int) else 1) for tile in tileset.tiles]
    for name, count in () if isinstance(copies, int) else copies.items():
        with about("product", "copies", name):
            counts[tileset.find(name)[0]] = count
    return _parts(tileset, look, counts, spares)


def parts_of_layouts(tilings: Sequence[Tiling], look: Look, spares: Spares) -> list[Part]:
    first = tilings[0]
    if any(tiling.tileset != first.tileset or tiling.weave != first.weave for tiling in tilings):
        cause = "the file's layouts use different tiles"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    counts = sum(np.bincount(tiling.tiles[tiling.inside], minlength=len(first.tileset.tiles)) for tiling in tilings)
    return _parts(first.tileset, look.suited_to(first), np.asarray(counts).tolist(), spares)


def _parts(tileset: TileSet, look: Look, counts: Sequence[int], spares: Spares) -> list[Part]:
    pairs = zip(tileset.tiles, counts, strict=True)
    parts = [Part(tile.id, look.picture(tile), count, spares.of(count)) for tile, count in pairs if count]
    if not 0 < (total := sum(part.total for part in parts)) <= MAX_PIECES:
        cause = f"this comes to {total:,} tiles"
        raise ConfigError(cause, f"Ask for 1 to {MAX_PIECES:,}.", setting=("product", "copies"))
    return parts


def require_few_tiles(extent: Extent) -> None:
    if extent.cells > MAX_PIECES:
        cause = f"the layout would take {extent.cells:,} tiles, and the limit for real tiles is {MAX_PIECES:,}"
        raise ConfigError(cause, "Use fewer columns or rows.", setting=("grid",))


def as_table(parts: Sequence[Part]) -> tuple[tuple[str | int, ...], ...]:
    return ("id", "count", "spares", "total"), *((part.id, part.needed, part.spare, part.total) for part in parts)


def cards_that_fit(area: Box) -> tuple[int, int]:
    """Columns and rows."""
    return max(1, int(area.width // (2.5 * _CARD))), max(0, int(area.height // (_CARD + 3)))


def draw_list(parts: Sequence[Part], area: Box, options: ProductOptions) -> list[Item]:
    """A card for each part: its picture, its id and how many to make."""
    columns = cards_that_fit(area)[0]
    items: list[Item] = []
    for number, part in enumerate(parts):
        row, column = divmod(number, columns)
        box = Box(area.left + column * area.width / columns, area.top + row * (_CARD + 3), _CARD, _CARD)
        room, left = area.width / columns - _CARD - 4, box.right + 2.5
        lines = [
            Text(part.id, (left, box.top + 4), 3.8, BLACK, options.bold),
            Text(f"× {part.total}", (left, box.top + 9.8), 3.8, BLACK, options.face()),
            Text(
                f"{part.needed} + {part.spare} spare" * bool(part.spare),
                (left, box.top + 14.6),
                2.7,
                BLACK,
                options.face(),
            ),
        ]
        items += [part.picture.at(box), Shape(paths.rectangle(box), OUTLINE)]
        items += [line.within(room) for line in lines if line.text]
    return items


def height_of(count: int, area: Box) -> float:
    return math.ceil(count / cards_that_fit(area)[0]) * (_CARD + 3)
