"""A sprite sheet or a folder of images as a tileset, with labels found from the pixels along each side.

`sides.py` sorts the sides into kinds, and each kind gets a label. If a sheet's `tile_size` is not given, the sheet is
cut at every size that divides it. Cut at the right size, its sides fall into a few kinds that partner one another.
"""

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
from tileart.tilesets.sides import MOST_KINDS, SIDES_PER_TILE, Colours, Sorting, bands_of, sort_sides

_PATTERNED = 24
"""By how much more, out of 255, a side's colours must range than the plainest side's for it to count as patterned."""
_PROFILE_SAMPLES = 16
_ALPHA = 3
_MOST_LABELS_LISTED = 12
_MOST_SIDES_LISTED = 8

# For guessing the size of a sheet's tiles.
_SMALLEST_TILE = 3
_MOST_KINDS_WHEN_GUESSING = 32
_LIGHT_GRAIN = 19
"""The tolerance, out of 255, that art with a light grain needs."""
_THUMBNAIL_SIZE = (4, 4)
_SAME_THUMBNAIL = 20
"""Two images are the same if their thumbnails are nowhere further apart than this, out of 255."""
_MOST_DUPLICATE_SHARE = 0.45
_MOST_UNPARTNERED_SHARE = 1 / 3


def read_unlabelled(path: Path, options: TilesetOptions, folder: Folder) -> TileSet:
    """Read the tiles of a sprite sheet or a folder, and note the labels that their sides were given."""
    if path.is_dir():
        arts = _read_folder(path, folder)
        contents = f"{len(arts)} tiles"
    else:
        sheet = sprites.read_sheet(path)
        tile_size = options.tile_size or _guess_tile_size(sheet, options, path.name)
        images = _cut_sheet(sheet, tile_size, options)
        arts = {tile_id: sprites.as_art(image, f"tile {tile_id} of {path.name}") for tile_id, image in images.items()}
        contents = f"{len(arts)} tiles of {tile_size} pixels"
    if not arts:
        raise ConfigError(f"{path} holds no tiles", "Name a folder of images, or a sheet and its `tile_size`.")

    bands = bands_of([image_of(art, sprites.SIDE) for art in arts.values()])
    sorting = sort_sides(bands, may_turn=bool(options.rotate))
    if sorting is None:
        cause = f"the sides of the tiles in {path.name} are of more than {MOST_KINDS} kinds"
        raise ConfigError(cause, "Check `tile_size`, `margin` and `spacing`, or label the tiles in Tiled.")
    edges = _label_sides(bands, sorting)
    _note_labels(edges, path.name, contents)
    _warn_of_lone_sides(sorting, list(arts), path.name)

    tiles = []
    for number, (tile_id, art) in enumerate(arts.items()):
        first_side = number * SIDES_PER_TILE
        tiles.append(Tile(tile_id, tuple(edges[first_side : first_side + SIDES_PER_TILE]), art=art))
    return TileSet(path.stem, tuple(tiles), defaults=TilesetDefaults(style="art"))


def _read_folder(path: Path, folder: Folder) -> dict[str, Art]:
    """The artwork in a folder, by id. An id is a file's name, without its ending unless another file shares it."""
    files = [file for file in path.glob("[!.]*") if file.name.lower().endswith((*IMAGE_ENDINGS, ".svg"))]
    require_few_tiles(len(files))
    files.sort(key=_natural_order)
    stem_counts = Counter(file.stem for file in files)
    files_by_id = {file.stem if stem_counts[file.stem] == 1 else file.name: file for file in files}
    inner_folder = Folder(path, folder.named)
    return {tile_id: read_art(inner_folder.find(file.name), tile_id) for tile_id, file in files_by_id.items()}


def _natural_order(file: Path) -> str:
    """A key that sorts `tile2` before `tile10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.lower())


def _cut_sheet(sheet: Image.Image, tile_size: int, options: TilesetOptions) -> dict[str, Image.Image]:
    """Cut a sheet into tiles, and drop the empty ones. A tile's id is its place in reading order."""
    lefts, tops = sprites.tile_origins(sheet, tile_size, tile_size, options.margin, options.spacing)
    require_few_tiles(len(lefts) * len(tops))
    images = (sheet.crop((left, top, left + tile_size, top + tile_size)) for top in tops for left in lefts)
    return {str(number): image for number, image in enumerate(images) if image.getbbox()}


# Labels


def _label_sides(bands: Colours, sorting: Sorting) -> list[Edge]:
    """Each side's labels. A kind that differs from its reverse has two, such as `3a` and `3b`, in the order met."""
    edge_of_kind: dict[int, Edge] = {}
    for number, kind in enumerate(_kinds_in_label_order(bands, sorting)):
        edge_of_kind[kind] = (str(number),) if sorting.is_symmetric[kind] else (f"{number}a", f"{number}b")

    edges = []
    for kind, is_backwards in zip(sorting.kinds.tolist(), sorting.is_backwards, strict=True):
        edge = edge_of_kind[kind]
        edges.append(edge[::-1] if is_backwards else edge)
    return edges


def _kinds_in_label_order(bands: Colours, sorting: Sorting) -> list[int]:
    """Plain kinds before patterned ones, clear before painted, and then the commonest first. So 0 suits a border."""
    profiles = _profiles(bands, sorting)
    colour_range = np.ptp(profiles, axis=1).max(axis=1)
    is_patterned = colour_range > colour_range.min() + _PATTERNED
    is_painted = profiles[..., _ALPHA].max(axis=1) > 0
    side_counts = np.bincount(sorting.kinds)
    return sorted(
        range(sorting.kind_count), key=lambda kind: (is_patterned[kind], is_painted[kind], -side_counts[kind])
    )


def _profiles(bands: Colours, sorting: Sorting) -> Colours:
    """For each kind, the colours along its average side, a little blurred."""
    outer_rows = bands[:, 0]
    outer_rows = np.where(sorting.is_backwards[:, None, None], outer_rows[:, ::-1], outer_rows)
    averages = np.array([outer_rows[sorting.kinds == kind].mean(axis=0) for kind in range(sorting.kind_count)])
    kind_count, samples, _ = averages.shape
    image = Image.frombytes("RGBa", (samples, kind_count), np.rint(averages).astype(np.uint8).tobytes())
    return np.asarray(image.resize((_PROFILE_SAMPLES, kind_count), Image.Resampling.BILINEAR), dtype=np.int16)


def _note_labels(edges: list[Edge], name: str, contents: str) -> None:
    side_counts = Counter(edge[0].rstrip("ab") for edge in edges)
    labels = sorted(side_counts, key=int)
    listed = ", ".join(f"{label} on {side_counts[label]}" for label in labels[:_MOST_LABELS_LISTED])
    kinds = "1 kind" if len(labels) == 1 else f"{len(labels)} kinds"
    note(
        f"{name} has {contents} and {kinds} of side: label {listed}; `tileart tilesets {name}` shows each tile's labels"
    )


def _warn_of_lone_sides(sorting: Sorting, tile_ids: list[str], name: str) -> None:
    descriptions = []
    for lone_side in sorting.lone_sides.tolist():
        tile, side = divmod(lone_side, SIDES_PER_TILE)
        descriptions.append(f"{SQUARE.side_names[side]} of {tile_ids[tile]}")
    if len(descriptions) > _MOST_SIDES_LISTED:
        descriptions[_MOST_SIDES_LISTED:] = ["…"]
    if descriptions:
        warn(f"in {name}, these sides are like no other: {', '.join(descriptions)}")


# The size of a sheet's tiles


class _Doubt(NamedTuple):
    """What speaks against a size of tile, from the weightiest reason down, so that the least doubt sorts first."""

    lacks_partners: bool
    is_blurred_into_one: bool
    """Its sides differ, yet all came out as one kind, as those of almost any cut do if judged loosely enough."""
    tolerance: int
    kind_count: int

    @property
    def is_slight(self) -> bool:
        return not self.lacks_partners and not self.is_blurred_into_one and self.tolerance <= _LIGHT_GRAIN


def _guess_tile_size(sheet: Image.Image, options: TilesetOptions, name: str) -> int:
    """The size of tile whose sides fit one another best. Of sizes that are as good, the largest."""
    doubts: dict[int, _Doubt] = {}
    most_kinds = _MOST_KINDS_WHEN_GUESSING
    for tile_size in _sizes_that_fit(sheet, options):
        images = list(_cut_sheet(sheet, tile_size, options).values())
        doubt = _doubt_about(images, bool(options.rotate), most_kinds)
        if doubt is None:
            continue
        doubts[tile_size] = doubt
        if doubt.is_slight:
            # Small tiles are many and slow to sort. After a good fit, they are given up unless they are simpler.
            most_kinds = doubt.kind_count - 1
    if not doubts:
        raise ConfigError(
            f"the size of the tiles in {name} is not clear",
            "Give `tile_size` in pixels, with any `margin` and `spacing`.",
        )
    return min(doubts, key=lambda tile_size: (doubts[tile_size], -tile_size))


def _sizes_that_fit(sheet: Image.Image, options: TilesetOptions) -> Iterator[int]:
    """The sizes of tile that would cut the sheet with nothing left over, from the largest."""
    # With one more spacing after the last tile, the sheet within its margins is a whole number of pitches.
    width = sheet.width - 2 * options.margin + options.spacing
    height = sheet.height - 2 * options.margin + options.spacing
    largest = min(width, height) - options.spacing
    for tile_size in reversed(range(_SMALLEST_TILE, largest + 1)):
        pitch = tile_size + options.spacing
        if width % pitch or height % pitch:
            continue
        tile_count = (width // pitch) * (height // pitch)
        if 2 <= tile_count <= MAX_TILES:
            yield tile_size


def _doubt_about(images: Sequence[Image.Image], may_turn: bool, most_kinds: int) -> _Doubt | None:
    """How doubtful it is that these images are a sheet's tiles, or None if they plainly are not."""
    if not _are_varied(images):
        return None
    bands = bands_of(images)
    sorting = sort_sides(bands, may_turn, most_kinds)
    if sorting is None or not sorting.has_few_lone_sides:
        return None
    if sorting.count_unpartnered(may_turn) > _MOST_UNPARTNERED_SHARE * len(bands):
        return None
    sides_differ = bool(np.ptp(bands[:, 0], axis=0).max() > _PATTERNED)
    return _Doubt(
        lacks_partners=not sorting.is_sound(may_turn),
        is_blurred_into_one=sorting.kind_count == 1 and sides_differ,
        tolerance=sorting.tolerance,
        kind_count=sorting.kind_count,
    )


def _are_varied(images: Sequence[Image.Image]) -> bool:
    """Whether most of the images differ. A sheet seldom holds a tile twice, but the parts of its tiles often repeat."""
    shrunk = [np.asarray(image.resize(_THUMBNAIL_SIZE, Image.Resampling.BOX)).ravel() for image in images]
    thumbnails = np.array(shrunk, dtype=np.int16)
    repeats = 0
    for number, thumbnail in enumerate(thumbnails):
        distances_to_earlier = np.abs(thumbnails[:number] - thumbnail).max(axis=1)
        if (distances_to_earlier <= _SAME_THUMBNAIL).any():
            repeats += 1
    return repeats < _MOST_DUPLICATE_SHARE * len(images)
