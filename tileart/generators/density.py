"""A field as the fullness of a grid. It goes by edges alone, so no style or palette can change the layout.

Where a method may lay any tile anywhere, and the set has both blank and full ones, the field guides the choice of
tiles as a picture would. Otherwise it leaves cells empty: each cell has a random threshold, and is kept if the field
there is above it.
"""

from dataclasses import replace

import numpy as np

from tileart.generators.base import GeneratorOptions, Request
from tileart.generators.picture_guide import Guide
from tileart.generators.symmetry import as_at_leaders, symmetric_part, with_images
from tileart.geometry.arrays import Ints
from tileart.geometry.fields import Field
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, TileSet
from tileart.runtime.errors import ConfigError
from tileart.runtime.randomness import Rng

_FULL = 1000
_HALF = _FULL // 2
_SEED_STREAM = 0x64656E73697479
_STEEPNESS = 7
"""A slope between two terraces takes one part in so many of the field's rise."""


def with_density(request: Request, options: GeneratorOptions, field: Field) -> Request:
    """The request with a guide that follows the field, or else with fewer cells."""
    grid, tileset = request.grid, request.tileset
    lattice = grid.geometry
    box = lattice.bounds(lattice.panel | grid.inside)
    values = field.at(lattice.centres, box, request.seed, 1)
    wanted = np.rint(values.astype(float) * _FULL).astype(np.int64)
    if tileset.is_terrain:
        wanted = _in_terraces(wanted, len(tileset.labels) - 1, _thresholds(grid, request.seed))

    fullness = _fullness(tileset)
    usable = fullness[tileset.poses.weights > 0]
    has_blank_and_full = usable.min() == 0 < usable.max()
    # Kept for old seeds: on a lattice that does not repeat, a field leaves cells empty.
    if options.picks_freely and has_blank_and_full and lattice.kind.wrap_step and not request.scales:
        guide = Guide(np.zeros((1, 1), dtype=np.int16), _FULL - fullness, wanted=_FULL - wanted)
        return replace(request, guide=guide, grid=replace(grid, framed=True))

    excess = wanted - _thresholds(grid, request.seed)
    symmetry = options.wanted_symmetry
    if symmetry:
        # A repeat with empty cells is not endless, so only what is symmetric by itself can be kept.
        unwrapped = symmetric_part(with_images(replace(grid, border="open"), symmetry), symmetry)
        inside = unwrapped.inside & (as_at_leaders(excess, unwrapped, symmetry) > 0)
    else:
        inside = grid.inside & (excess > 0)
    for pin in grid.pins:
        inside[pin.cell] = True
    if not inside.any():
        remedy = "Use a darker one, or raise its `range`."
        raise ConfigError("the field leaves every cell empty", remedy, setting=("generator", "density"))
    return replace(request, grid=replace(grid, inside=inside, traced=True, framed=True, silhouette=None, contours=()))


def _fullness(tileset: TileSet) -> Ints:
    """For each pose, the share of its labels that are not blank or, for terrain, its mean height."""
    if tileset.is_terrain:
        height_of = {label: place for place, label in enumerate(tileset.labels)}
    else:
        height_of = {label: int(label != BLANK) for label in tileset.labels}
    highest = max(*height_of.values(), 1)
    shares = []
    for tile in tileset.tiles:
        heights = [height_of[label] for edge in tile.edges for label in edge]
        is_blob = tileset.is_terrain and len(tile.edges[0]) > 2
        if is_blob:
            # A blob's middle is as high as its highest side, and outweighs its corners. Otherwise coasts sprout spits.
            corners = [height_of[edge[0]] for edge in tile.edges]
            heights = corners + [max(heights)] * 2 * len(corners)
        shares.append(_FULL * sum(heights) // (len(heights) * highest))
    return np.asarray(np.array(shares)[tileset.poses.tiles])


def _in_terraces(wanted: Ints, steps: int, grain: Ints) -> Ints:
    """Flat stretches with short, rough slopes between them. A middle tone would come out as speckle, not as a coast."""
    if not steps:
        return wanted
    terrace, towards_the_next = np.divmod(wanted * steps, _FULL)
    roughened = towards_the_next + (grain - _HALF) // _STEEPNESS
    rise = ((roughened - _HALF) * _STEEPNESS + _HALF).clip(0, _FULL)
    return np.asarray((terrace * _FULL + rise) // steps)


def _thresholds(grid: Grid, seed: int) -> Ints:
    """An even spread from 0 to `_FULL`, in which neighbours are alike enough to come and go in clumps."""
    lattice = grid.geometry
    noise = Rng(seed ^ _SEED_STREAM).words(lattice.size).reshape(grid.inside.shape)
    mean_noise = 2**31
    clumped = 2 * noise
    for side in range(lattice.sides):
        clumped += lattice.beyond(noise, side, mean_noise, grid.wraps)
    ranks = np.argsort(np.argsort(clumped, axis=None, kind="stable"), kind="stable")
    return np.asarray((ranks * _FULL // ranks.size).reshape(noise.shape))
