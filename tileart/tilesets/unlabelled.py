"""A sprite sheet or a folder of images as a tileset, with labels found from the pixels along each side."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tileart.artwork import image_of, read_art, sprites
from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Art, Edge, Tile, TileSet, TilesetDefaults
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.runtime.options import Folder
from tileart.tilesets.options import IMAGE_ENDINGS, MAX_TILES, TilesetOptions, require_few_tiles

_Strips = NDArray[np.int16]
"""For each side of each tile, colours read clockwise."""
_SAMPLES = 16
_TOLERANCES = (5, 10, 18, 30, 46, 66, 90)
"""Out of 255. Painted and compressed art needs more than pixel art."""
_MOST_KINDS = 256


class _Sorting(NamedTuple):
    kinds: Ints
    """For each side, 2n if it is like the first of kind n, and 2n + 1 if it is like that read backwards."""
    firsts: _Strips
    is_symmetric: list[bool]

    @property
    def lone(self) -> Ints:
        """The sides that are the only one of their kind."""
        return np.flatnonzero(np.bincount(self.kinds // 2)[self.kinds // 2] == 1)

    @property
    def is_sound(self) -> bool:
        return len(self.lone) <= 0.1 * len(self.kinds)


def _strips(images: Sequence[Image.Image]) -> _Strips:
    found = []
    for image in images:
        # The colour of what is transparent does not count.
        image = image.convert("RGBa")
        for _ in range(4):
            found.append(
                np.asarray(image.crop((0, 0, image.width, 1)).resize((_SAMPLES, 1), Image.Resampling.BILINEAR))[0]
            )
            image = image.transpose(Image.Transpose.ROTATE_90)
    return np.array(found, dtype=np.int16)


def _sorted(strips: _Strips, tolerance: int) -> _Sorting | None:
    kinds, firsts, is_symmetric = np.full(len(strips), -1), list[_Strips](), list[bool]()
    while len(left := np.flatnonzero(kinds < 0)):
        if len(firsts) == _MOST_KINDS:
            return None
        first = strips[left[0]]
        ahead, back = (np.abs(strips[left] - way).max(axis=(1, 2)) for way in (first, first[::-1]))
        is_symmetric.append(bool(back[0] <= tolerance))
        alike = np.minimum(ahead, back) <= tolerance
        kinds[left[alike]] = 2 * len(firsts) + ((back < ahead) & (not is_symmetric[-1]))[alike]
        firsts.append(first)
    return _Sorting(kinds, np.array(firsts), is_symmetric)


def _best_sorting(strips: _Strips) -> _Sorting | None:
    """The strictest that pairs the sides up, and that a little more tolerance would not change."""
    tried = [found for tolerance in _TOLERANCES if (found := _sorted(strips, tolerance))]
    steady = (one for one, looser in pairwise(tried) if one.is_sound and len(one.firsts) == len(looser.firsts))
    return next(steady, min(tried, key=lambda one: (len(one.lone), len(one.firsts)), default=None))


def _cut(sheet: Image.Image, side: int, options: TilesetOptions) -> dict[str, Image.Image]:
    """By their places in reading order, less those that are empty."""
    lefts, tops = sprites.places(sheet.size, (side, side), options.margin, options.spacing)
    require_few_tiles(len(lefts) * len(tops))
    cut = (sheet.crop((left, top, left + side, top + side)) for top in tops for left in lefts)
    return {str(number): image for number, image in enumerate(cut) if image.getbbox()}


def _are_varied(images: Sequence[Image.Image]) -> bool:
    """A sheet seldom holds a tile twice, but the parts of its tiles often repeat."""
    small = np.array([np.asarray(image.resize((4, 4), Image.Resampling.BOX)).ravel() for image in images], np.int16)
    repeats = sum(bool((np.abs(small[:number] - own).max(axis=1) <= 20).any()) for number, own in enumerate(small))
    return repeats < 0.45 * len(images)


def _guessed_side(sheet: Image.Image, options: TilesetOptions, name: str) -> int:
    """The size that gives the fewest kinds of side without cutting many tiles that are alike."""
    spans = [length - 2 * options.margin + options.spacing for length in sheet.size]
    found = []
    for side in range(min(spans) - options.spacing, 2, -1):
        counts = [span / (side + options.spacing) for span in spans]
        if all(count.is_integer() for count in counts) and 2 <= counts[0] * counts[1] <= MAX_TILES:
            images = [*_cut(sheet, side, options).values()]
            if _are_varied(images) and (sorting := _best_sorting(_strips(images))) and sorting.is_sound:
                found.append((len(sorting.firsts), -side))
    if not found:
        raise ConfigError(
            f"the size of the tiles in {name} is not clear",
            "Give `tile_size` in pixels, with any `margin` and `spacing`.",
        )
    return -min(found)[1]


def _in_folder(path: Path, folder: Folder) -> dict[str, Art]:
    files = [file for file in path.glob("[!.]*") if file.name.lower().endswith((*IMAGE_ENDINGS, ".svg"))]
    require_few_tiles(len(files))
    files.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.lower()))
    stems = Counter(file.stem for file in files)
    names = {file.stem if stems[file.stem] == 1 else file.name: file for file in files}
    return {name: read_art(Folder(path, folder.named).find(file.name), name) for name, file in names.items()}


def _labels(sorting: _Sorting) -> dict[int, Edge]:
    """Numbers from the commonest kind, but with 0 for the plainest. A side that reads two ways has two labels."""
    uses, spread = np.bincount(sorting.kinds // 2), np.ptp(sorting.firsts, axis=1).max(axis=1)
    is_busy = spread > spread.min() + 24
    order = sorted(range(len(uses)), key=lambda kind: (is_busy[kind], sorting.firsts[kind, :, 3].any(), -uses[kind]))
    labels: dict[int, Edge] = {}
    for number, kind in enumerate(order):
        labels[2 * kind] = (str(number),) if sorting.is_symmetric[kind] else (f"{number}a", f"{number}b")
        labels[2 * kind + 1] = labels[2 * kind][::-1]
    return labels


def read_unlabelled(path: Path, options: TilesetOptions, folder: Folder) -> TileSet:
    if path.is_dir():
        arts, size = _in_folder(path, folder), ""
    else:
        sheet = sprites.read_sheet(path)
        side = options.tile_size or _guessed_side(sheet, options, path.name)
        cut, size = _cut(sheet, side, options), f" of {side} pixels"
        arts = {name: sprites.as_art(image, f"tile {name} of {path.name}") for name, image in cut.items()}
    if not arts:
        raise ConfigError(f"{path} holds no tiles", "Name a folder of images, or a sheet and its `tile_size`.")
    if not (sorting := _best_sorting(_strips([image_of(art, sprites.SIDE) for art in arts.values()]))):
        cause = f"the sides of the tiles in {path.name} are of more than {_MOST_KINDS} kinds"
        raise ConfigError(cause, "Check `tile_size`, `margin` and `spacing`, or label the tiles in Tiled.")
    labels, names = _labels(sorting), [*arts]
    uses = Counter(labels[kind][0].rstrip("ab") for kind in sorting.kinds.tolist())
    listed = ", ".join(f"{label} on {uses[label]}" for label in sorted(uses, key=int)[:12])
    note(
        f"{path.name} has {len(arts)} tiles{size} and {len(uses)} kinds of side: label {listed}; "
        f"`tileart tilesets {path.name}` shows each tile's labels"
    )
    if lone := [f"{SQUARE.side_names[side % 4]} of {names[side // 4]}" for side in sorting.lone.tolist()]:
        warn(f"in {path.name}, these sides are like no other: {', '.join(lone[:8])}{', …' if lone[8:] else ''}")
    edges = (tuple(labels[kind] for kind in row) for row in sorting.kinds.reshape(-1, 4).tolist())
    tiles = tuple(Tile(name, own, art=art) for (name, art), own in zip(arts.items(), edges, strict=True))
    return TileSet(path.stem, tiles, defaults=TilesetDefaults(style="art"))
