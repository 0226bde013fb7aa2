"""A sprite sheet or a folder of images as a tileset, with labels found from the pixels along each side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from tileart.artwork import image_of, read_art, sprites
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Art, Edge, Tile, TileSet, TilesetDefaults
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.runtime.options import Folder
from tileart.tilesets.options import IMAGE_ENDINGS, MAX_TILES, TilesetOptions, require_few_tiles
from tileart.tilesets.sides import MOST_KINDS, Colours, Sorting, bands_of, sort_sides

_BUSY = 24
"""By how much more, out of 255, a side's colours must range than the plainest side's for it to count as patterned."""
_PROFILE_SAMPLES = 16
_MOST_KINDS_WHEN_GUESSING = 32
_LIGHT_GRAIN = 19
"""The tolerance, out of 255, that art with a light grain needs."""


def _cut(sheet: Image.Image, side: int, options: TilesetOptions) -> dict[str, Image.Image]:
    """By their places in reading order, less those that are empty."""
    lefts, tops = sprites.tile_origins(sheet, side, side, options.margin, options.spacing)
    require_few_tiles(len(lefts) * len(tops))
    cut = (sheet.crop((left, top, left + side, top + side)) for top in tops for left in lefts)
    return {str(number): image for number, image in enumerate(cut) if image.getbbox()}


def _are_varied(images: Sequence[Image.Image]) -> bool:
    """A sheet seldom holds a tile twice, but the parts of its tiles often repeat."""
    small = np.array([np.asarray(image.resize((4, 4), Image.Resampling.BOX)).ravel() for image in images], np.int16)
    repeats = sum(bool((np.abs(small[:number] - own).max(axis=1) <= 20).any()) for number, own in enumerate(small))
    return repeats < 0.45 * len(images)


def _sizes_that_fit(sheet: Image.Image, options: TilesetOptions) -> Iterator[int]:
    """The sides of tile that would cut the sheet with nothing left over, from the largest."""
    spans = [length - 2 * options.margin + options.spacing for length in sheet.size]
    for side in range(min(spans) - options.spacing, 2, -1):
        counts = [span / (side + options.spacing) for span in spans]
        if all(count.is_integer() for count in counts) and 2 <= counts[0] * counts[1] <= MAX_TILES:
            yield side


class _Doubt(NamedTuple):
    """What speaks against a size of tile, from the weightiest reason down, so that the least doubt sorts first."""

    lacks_partners: bool
    is_blurred_into_one: bool
    """Its sides differ, yet all came out as one kind, as those of almost any cut do if judged loosely enough."""
    tolerance: int
    kinds: int


def _doubt(images: Sequence[Image.Image], may_turn: bool, most_kinds: int) -> _Doubt | None:
    """How doubtful it is that these images are a sheet's tiles, or None if they plainly are not."""
    if not _are_varied(images):
        return None
    bands = bands_of(images)
    sorting = sort_sides(bands, may_turn, most_kinds)
    if not sorting or not sorting.has_few_lone_sides or sorting.count_unpartnered(may_turn) > len(bands) / 3:
        return None
    sides_differ = bool(np.ptp(bands[:, 0], axis=0).max() > _BUSY)
    return _Doubt(not sorting.is_sound(may_turn), sorting.count == 1 and sides_differ, sorting.tolerance, sorting.count)


def _guessed_side(sheet: Image.Image, options: TilesetOptions, name: str) -> int:
    """The size of tile whose sides fit one another best. Of sizes that are as good, the largest."""
    doubts: dict[int, _Doubt] = {}
    most_kinds = _MOST_KINDS_WHEN_GUESSING
    for side in _sizes_that_fit(sheet, options):
        images = [*_cut(sheet, side, options).values()]
        if doubt := _doubt(images, bool(options.rotate), most_kinds):
            doubts[side] = doubt
            if not doubt.lacks_partners and not doubt.is_blurred_into_one and doubt.tolerance <= _LIGHT_GRAIN:
                # Small tiles are many and slow to sort. After a good fit, they are given up unless they are simpler.
                most_kinds = doubt.kinds - 1
    if not doubts:
        raise ConfigError(
            f"the size of the tiles in {name} is not clear",
            "Give `tile_size` in pixels, with any `margin` and `spacing`.",
        )
    return min(doubts, key=lambda side: (doubts[side], -side))


def _in_folder(path: Path, folder: Folder) -> dict[str, Art]:
    files = [file for file in path.glob("[!.]*") if file.name.lower().endswith((*IMAGE_ENDINGS, ".svg"))]
    require_few_tiles(len(files))
    files.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.lower()))
    stems = Counter(file.stem for file in files)
    names = {file.stem if stems[file.stem] == 1 else file.name: file for file in files}
    return {name: read_art(Folder(path, folder.named).find(file.name), name) for name, file in names.items()}


def _profiles(bands: Colours, sorting: Sorting) -> Colours:
    """For each kind, the colours along its average side, a little blurred."""
    edges = np.where(sorting.is_backwards[:, None, None], bands[:, 0, ::-1], bands[:, 0])
    averages = np.array([edges[sorting.kinds == kind].mean(axis=0) for kind in range(sorting.count)])
    image = Image.frombytes("RGBa", averages.shape[1::-1], np.rint(averages).astype(np.uint8).tobytes())
    return np.asarray(image.resize((_PROFILE_SAMPLES, sorting.count), Image.Resampling.BILINEAR), dtype=np.int16)


def _labels(bands: Colours, sorting: Sorting) -> list[Edge]:
    """Each side's label: numbers from the commonest kind, but with 0 for the plainest.

    A side that reads two ways has two labels, in the order in which they are met.
    """
    uses, profiles = np.bincount(sorting.kinds), _profiles(bands, sorting)
    spread = np.ptp(profiles, axis=1).max(axis=1)
    is_busy = spread > spread.min() + _BUSY
    order = sorted(range(sorting.count), key=lambda kind: (is_busy[kind], profiles[kind, :, 3].any(), -uses[kind]))
    labels = {
        kind: (str(number),) if sorting.is_symmetric[kind] else (f"{number}a", f"{number}b")
        for number, kind in enumerate(order)
    }
    sides = zip(sorting.kinds.tolist(), sorting.is_backwards, strict=True)
    return [labels[kind][::-1] if is_backwards else labels[kind] for kind, is_backwards in sides]


def read_unlabelled(path: Path, options: TilesetOptions, folder: Folder) -> TileSet:
    """The tiles of a sprite sheet or a folder, with a note of the labels that their sides were given."""
    if path.is_dir():
        arts, size = _in_folder(path, folder), ""
    else:
        sheet = sprites.read_sheet(path)
        side = options.tile_size or _guessed_side(sheet, options, path.name)
        cut, size = _cut(sheet, side, options), f" of {side} pixels"
        arts = {name: sprites.as_art(image, f"tile {name} of {path.name}") for name, image in cut.items()}
    if not arts:
        raise ConfigError(f"{path} holds no tiles", "Name a folder of images, or a sheet and its `tile_size`.")
    bands = bands_of([image_of(art, sprites.SIDE) for art in arts.values()])
    if not (sorting := sort_sides(bands, may_turn=bool(options.rotate))):
        cause = f"the sides of the tiles in {path.name} are of more than {MOST_KINDS} kinds"
        raise ConfigError(cause, "Check `tile_size`, `margin` and `spacing`, or label the tiles in Tiled.")
    labels, names = _labels(bands, sorting), [*arts]
    uses = Counter(label[0].rstrip("ab") for label in labels)
    listed = ", ".join(f"{label} on {uses[label]}" for label in sorted(uses, key=int)[:12])
    note(
        f"{path.name} has {len(arts)} tiles{size} and {len(uses)} kinds of side: label {listed}; "
        f"`tileart tilesets {path.name}` shows each tile's labels"
    )
    if lone := [f"{SQUARE.side_names[side % 4]} of {names[side // 4]}" for side in sorting.lone.tolist()]:
        warn(f"in {path.name}, these sides are like no other: {', '.join(lone[:8])}{', …' if lone[8:] else ''}")
    edges = (tuple(labels[first : first + 4]) for first in range(0, len(labels), 4))
    tiles = tuple(Tile(name, own, art=art) for (name, art), own in zip(arts.items(), edges, strict=True))
    return TileSet(path.stem, tiles, defaults=TilesetDefaults(style="art"))
