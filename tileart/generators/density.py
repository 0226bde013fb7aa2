"""A field as the fullness of a grid. It goes by edges alone, so no style or palette can change the layout."""

from dataclasses import replace

import numpy as np

from tileart.generators.base import GeneratorOptions, Request
from tileart.generators.picture_guide import Guide
from tileart.geometry.arrays import Ints
from tileart.geometry.fields import Field
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, TileSet
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng

_FULL = 1000
_SEED_STREAM = 0x64656E73697479


def with_density(request: Request, options: GeneratorOptions, field: Field) -> Request:
    """Where tiles differ in how full they are, the field guides the choice of them. Otherwise it leaves cells empty."""
    grid, lattice = request.grid, request.grid.geometry
    box = lattice.bounds(lattice.present)
    wanted = np.rint(field.at(lattice.centres, box, request.seed, 1).astype(float) * _FULL).astype(np.int64)
    fullness = _fullness(request.tileset)
    if request.tileset.is_terrain:
        wanted = _terraced(wanted, len(request.tileset.labels) - 1, _thresholds(grid, Rng(request.seed ^ _SEED_STREAM)))
    usable = fullness[request.tileset.poses.weights > 0]
    if options.picks_freely and lattice.kind.tile_shape and not request.scales and usable.min() == 0 < usable.max():
        guide = Guide(np.zeros((1, 1), dtype=np.int16), _FULL - fullness, wanted=_FULL - wanted)
        return replace(request, guide=guide, grid=replace(grid, framed=True))
    inside = grid.inside & (wanted > _thresholds(grid, Rng(request.seed ^ _SEED_STREAM)))
    for pin in grid.pins:
        inside[pin.cell] = True
    if not inside.any():
        raise ConfigError(
            "the field leaves every cell empty",
            "Use a darker one, or raise its `range`.",
            setting=("generator", "density"),
        )
    return replace(request, grid=replace(grid, inside=inside, traced=True, framed=True, silhouette=None))


def _fullness(tileset: TileSet) -> Ints:
    """For each pose, the share of its labels that are not blank or, for terrain, its mean height."""
    heights = {label: place if tileset.is_terrain else label != BLANK for place, label in enumerate(tileset.labels)}
    shares = []
    for tile in tileset.tiles:
        own = [heights[label] for edge in tile.edges for label in edge]
        if tileset.is_terrain and len(tile.edges[0]) > 2:
            # A blob's middle is as high as its highest side, and outweighs its corners. Otherwise coasts sprout spits.
            own = [heights[edge[0]] for edge in tile.edges] + [max(own)] * 2 * len(tile.edges)
        shares.append(_FULL * sum(own) // (len(own) * max(*heights.values(), 1)))
    return np.asarray(np.array(shares)[tileset.poses.tiles])


def _terraced(wanted: Ints, steps: int, grain: Ints) -> Ints:
    """Flat stretches with short, rough slopes between them. A middle tone would come out as speckle, not as a coast."""
    if not steps:
        return wanted
    whole, part = np.divmod(wanted * steps, _FULL)
    rise = ((part + (grain - _FULL // 2) // 7 - _FULL // 2) * 7 + _FULL // 2).clip(0, _FULL)
    return np.asarray((whole * _FULL + rise) // steps)


def _thresholds(grid: Grid, rng: Rng) -> Ints:
    """An even spread from 0 to `_FULL`, in which neighbours are alike enough to come and go in clumps."""
    lattice, own = grid.geometry, rng.words(grid.inside.size).reshape(grid.inside.shape)
    clumped = 2 * own + sum(lattice.beyond(own, side, 2**31, grid.wraps) for side in range(lattice.sides))
    ranks = np.argsort(np.argsort(clumped, axis=None, kind="stable"), kind="stable")
    return np.asarray((ranks * _FULL // ranks.size).reshape(own.shape))
