"""What fields and tiles of several sizes ask of the grid."""

from tileart.config.sections import GridOptions
from tileart.generators.base import GeneratorOptions
from tileart.model.arrangements import Scales
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError
from tileart.styles.look import Look

_LARGEST_TILES, _CELLS_FOR_A_PORTRAIT, _CELLS_FOR_DENSITY = 30, 4000, 2500


def proportions_of(grid: GridOptions, options: GeneratorOptions, look: Look) -> tuple[int, int] | None:
    """Those of the first photograph that steers anything."""
    vary = look.options.vary
    used = (vary and vary.width, vary and vary.colour, options.density_field, grid.scales and grid.scales.by)
    return next((field.proportions for field in used if field and field.proportions), None)


def cells_for_fields(grid: GridOptions, options: GeneratorOptions, look: Look) -> int | None:
    """A field needs more tiles to show than a texture does."""
    if grid.scales:
        return _LARGEST_TILES
    vary = look.options.vary
    if vary and any(field and field.is_photograph for field in (vary.width, vary.colour)):
        return _CELLS_FOR_A_PORTRAIT
    return min(_CELLS_FOR_DENSITY, 4 * look.style.tiles_per_page) if options.density_field else None


def scales_of(grid: GridOptions, options: GeneratorOptions, tileset: TileSet, look: Look) -> Scales | None:
    if not grid.scales:
        return None
    faults = {
        f"the tiles of {tileset.name} do not meet at other sizes": (tileset.scales_freely, "Use carlson or truchet2."),
        "tiles of several sizes are picked at random": (
            options.picks_freely and not grid.pins,
            "Use method: random, with no pins or other options.",
        ),
        "this style draws tiles of one size": (look.style.draws_scales, "Use truchet or ribbons."),
    }
    for cause, (is_met, remedy) in faults.items():
        if not is_met:
            raise ConfigError(cause, remedy, setting=("grid", "scales"))
    return Scales(grid.scales.levels, grid.scales.by)
