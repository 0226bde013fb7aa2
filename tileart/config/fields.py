"""What fields ask of the grid: a photograph's proportions, and enough cells to show."""

from tileart.config.sections import GridOptions
from tileart.generators.base import GeneratorOptions
from tileart.geometry.fields import Field
from tileart.geometry.lattices import LATTICES
from tileart.geometry.room import Room
from tileart.styles.look import Look

_CELLS_FOR_A_PORTRAIT = 4000
_MOST_CELLS_FOR_A_DENSITY = 2500
_CELL_OF_A_PHOTOGRAPH = 0.8
_CELL_OF_A_PLAIN_FIELD = 1.3
"""In millimetres. The first leaves a clear gap between the lines of the usual pen."""
_MOST_CELLS_FOR_ONE_LINE = 120_000
_DENSITY_TO_TEXTURE = 4
"""A density or a changing angle takes this many times the tiles that its style would have."""


def proportions_of(grid: GridOptions, options: GeneratorOptions, look: Look) -> tuple[int, int] | None:
    """The width and the height of the first photograph that steers anything."""
    for_scales = grid.scales.by if grid.scales else None
    for field in (*_fields_of(look), options.density_field, for_scales):
        if field and field.proportions:
            return field.proportions
    return None


def cells_for_fields(options: GeneratorOptions, look: Look, lattice: str) -> int | None:
    """About how many cells the job's fields need, which is more than a texture does. None if they need no more."""
    if any(field.is_photograph for field in _fields_of(look)):
        return _CELLS_FOR_A_PORTRAIT
    if options.density_field or (look.options.vary and look.options.vary.angle):
        for_a_texture = look.style.defaults.tiles_on(LATTICES[lattice])
        return min(_DENSITY_TO_TEXTURE * for_a_texture, _MOST_CELLS_FOR_A_DENSITY)
    return None


def cells_for_one_line(field: Field, look: Look, room: Room) -> int:
    """About how many cells a picture in one line needs. The `room` is in millimetres."""
    if not look.style.abilities.free_line or look.swells:
        return _CELLS_FOR_A_PORTRAIT
    area = room.width * room.height
    if field.proportions:
        width, height = field.proportions
        area = width * height * min(room.width / width, room.height / height) ** 2
    cell = _CELL_OF_A_PHOTOGRAPH if field.is_photograph else _CELL_OF_A_PLAIN_FIELD
    return min(max(round(area / cell**2), _CELLS_FOR_A_PORTRAIT), _MOST_CELLS_FOR_ONE_LINE)


def _fields_of(look: Look) -> list[Field]:
    """The fields that steer the drawing finely enough to show a picture."""
    vary = look.options.vary
    return [field for field in (vary.width, vary.colour) if field] if vary else []
