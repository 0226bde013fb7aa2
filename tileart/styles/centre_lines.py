"""A tiling's paths as plain lines, whatever style its job has."""

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import as_rows
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.styles import STYLES
from tileart.styles.base import DrawContext, Medium
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.styles.swelling import strands_of


def centre_lines(tiling: Tiling) -> list[NDArray[np.float64]]:
    tileset = tiling.tileset
    is_plain_floor = tiling.geometry.kind.is_aperiodic and not tiling.path_sides.any()
    if is_plain_floor or tileset.has_links:
        names = ["truchet", "pipes"]
    elif tileset.is_terrain:
        names = ["islands", "pipes"]
    else:
        names = ["pipes", "truchet", "islands"]
    style = next((STYLES[name] for name in names if STYLES[name].can_draw(tileset)), None)
    if not style or tileset.is_winged or tiling.spans is not None:
        raise ConfigError(f"no paths run across these tiles of {tileset.name}", "Use `outline` for their shapes.")
    look = Look(
        style,
        style.options(variants=False),
        DrawContext(PALETTES["print"], tileset.labels, medium=Medium(is_skeleton=True)),
    )
    lines = strands_of(look.suited_to(tiling).grid(tiling, (0, 0), 1), per_tile=12)[0].split()
    return [as_rows(line) for line in lines]
