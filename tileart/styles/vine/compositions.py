"""The vine on squares: six composed designs that make all sixteen tiles when they are turned, and a bridge.

This file is artwork. Its numbers are places in the unit square, headings in degrees, and sizes. Each line grows one
part, and `growth.Plant` says what its arguments mean.
"""

from collections.abc import Callable

from tileart.geometry.shapes import SIDES
from tileart.model.tiles import Tile
from tileart.styles.bridges import Bridge
from tileart.styles.curves import Curve, Waypoint, coil, entry, offshoot, through
from tileart.styles.vine.flora import wild_rose
from tileart.styles.vine.growth import SLANT, Design, Plant
from tileart.styles.vine.motifs import Shapes

_CENTRE = 0.5, 0.5
_NORTH = Waypoint((0.5, 0), 90 + SLANT)
_EAST = Waypoint((1, 0.5), 180 + SLANT)
_SOUTH = Waypoint((0.5, 1), 270 + SLANT)
"""The doors, each with the heading on which a stem comes in."""
_WAVE = through(_NORTH, [(0.415, 0.25), _CENTRE, (0.585, 0.75), _SOUTH.at], _SOUTH.heading + 180)
"""The stem that runs straight through."""


def _turn(shapes: Shapes, turns: int) -> Shapes:
    """The shapes after so many quarter turns of the tile."""
    return tuple(shape.rotate(turns) for shape in shapes)


def _copies_of(shapes: Shapes, times: int) -> Shapes:
    """Two or four copies, turned evenly about the tile's centre."""
    step = len(SIDES) // times
    return tuple(shape for turns in SIDES[::step] for shape in _turn(shapes, turns))


def _blank(plant: Plant) -> Design:
    """No path: a large flower, with the same sprigs in each quarter."""
    spoke = through(Waypoint((0.5, 0.38), 255), [(0.53, 0.18)])
    diagonal = through(Waypoint((0.575, 0.41), 310), [(0.635, 0.335)])
    quarter = (
        *plant.bud(spoke, spoke[0].at, *spoke[-1], 0.145),
        *plant.tendril(spoke, (0.49, 0.36), coil((0.365, 0.15), (0.095, 0.02), 10, -440)),
        *plant.leaf(diagonal, diagonal[0].at, (0.635, 0.335), (0.925, 0.18), 55),
    )
    return Design((), _copies_of(quarter, 4) + plant.flora.bloom(_CENTRE, 0.21, -5, plant.palette))


def _tip(plant: Plant) -> Design:
    """The stem comes in from the north, and winds in to a large flower."""
    turns = (0.37, 0.19), (0.215, 0.52), (0.5, 0.81), (0.79, 0.53), (0.655, 0.29), (0.5, 0.3), (0.455, 0.43)
    stem = through(_NORTH, turns)
    flower = 0.505, 0.547
    ornament = (
        *plant.leaf(stem, (0.47, 0.05), (0.315, 0.14), (0.035, 0.225), 30),
        *plant.bud(stem, (0.29, 0.3), (0.16, 0.41), 145),
        *plant.leaf(stem, (0.22, 0.48), (0.175, 0.625), (0.14, 0.875), -60),
        *plant.tendril(stem, (0.25, 0.66), coil((0.305, 0.885), (0.075, 0.018), -20, 400)),
        *plant.leaf(stem, (0.42, 0.8), (0.565, 0.87), (0.86, 0.85), -60),
        *plant.bud(stem, (0.68, 0.75), (0.835, 0.67), -35),
        *plant.leaf(stem, (0.785, 0.58), (0.845, 0.43), (0.86, 0.15), -60),
        *plant.berries(stem, (0.76, 0.39), (0.665, 0.2), 258),
        *plant.flora.bloom(flower, 0.21, entry(stem, flower, 0.18), plant.palette),
    )
    return Design((plant.stem(stem, ends_at_door=False),), ornament)


def _inside_bend(plant: Plant, stem: Curve) -> Shapes:
    """What grows in the north-east quarter of a tile whose stem turns from north to east."""
    return (
        *plant.leaf(stem, (0.52, 0.415), (0.69, 0.39), (0.955, 0.225), 35),
        *plant.berries(stem, (0.48, 0.38), (0.555, 0.205), -40),
    )


def _bend(plant: Plant) -> Design:
    """The stem turns from north to east, and a scroll fills the far corner."""
    stem = through(_NORTH, [(0.425, 0.27), (0.6, 0.455), (0.83, 0.455), _EAST.at], _EAST.heading + 180)
    scroll = offshoot(stem, (0.425, 0.25), [*coil((0.285, 0.68), (0.23, 0.165), -20, 270), (0.345, 0.62)])
    scroll = plant.scroll_course(scroll, (0.29, 0.69))
    ornament = (
        *plant.scroll(scroll, (0.29, 0.69)),
        *plant.leaf(stem, (0.475, 0.05), (0.36, 0.16), (0.05, 0.17), 65),
        *plant.leaf(stem, (0.435, 0.16), (0.355, 0.33), (0.08, 0.43), 55),
        *plant.leaf(scroll, (0.49, 0.53), (0.595, 0.675), (0.9, 0.81), -60),
        *plant.bud(scroll, (0.5, 0.68), (0.545, 0.83), 55),
        *plant.tendril(stem, (0.55, 0.435), coil((0.845, 0.625), (0.105, 0.02), -100, 450)),
        *_inside_bend(plant, stem),
    )
    return Design((plant.stem(stem),), ornament)


def _beside_wave(plant: Plant) -> Shapes:
    """What fills the east half of a tile that the stem runs straight through."""
    scroll = offshoot(_WAVE, (0.42, 0.3), [*coil((0.705, 0.275), (0.225, 0.165), 90, -255), (0.645, 0.325)])
    scroll = plant.scroll_course(scroll, (0.715, 0.28))
    return (
        *plant.scroll(scroll, (0.715, 0.28)),
        *plant.leaf(scroll, (0.55, 0.46), (0.685, 0.575), (0.965, 0.59), -65),
        *plant.leaf(_WAVE, (0.55, 0.59), (0.655, 0.73), (0.91, 0.81), -55),
        *plant.bud(_WAVE, (0.585, 0.73), (0.63, 0.865), 45, 0.115),
    )


def _straight(plant: Plant) -> Design:
    return Design((plant.stem(_WAVE),), _copies_of(_beside_wave(plant), 2))


def _fork(plant: Plant) -> Design:
    """The stem runs straight through, with a branch to the east."""
    branch = offshoot(_WAVE, (0.415, 0.25), [(0.6, 0.45), (0.83, 0.452), _EAST.at], _EAST.heading + 180)
    ornament = (
        *_turn(_beside_wave(plant), 2),
        *_inside_bend(plant, branch),
        *plant.leaf(_WAVE, (0.54, 0.57), (0.655, 0.71), (0.92, 0.82), -55),
        *plant.bud(_WAVE, (0.585, 0.73), (0.63, 0.865), 45, 0.115),
        *plant.tendril(branch, (0.55, 0.435), coil((0.845, 0.625), (0.105, 0.02), -100, 450)),
    )
    return Design((plant.stem(_WAVE), plant.stem(branch, starts_at_door=False)), ornament)


def _between_stems(plant: Plant) -> Shapes:
    """What grows in one quarter of a tile that two stems cross."""
    return (
        *plant.leaf(_WAVE, (0.46, 0.42), (0.345, 0.31), (0.06, 0.2), -55),
        *plant.bud(_WAVE, (0.415, 0.27), (0.365, 0.14), 225, 0.12),
        *plant.tendril(_WAVE, (0.42, 0.3), coil((0.58, 0.19), (0.1, 0.02), 215, 440)),
    )


def _crossing(plant: Plant) -> Design:
    """Two stems meet under a flower."""
    stems = plant.stem(_WAVE), plant.stem(_WAVE).rotate(1)
    blossom = wild_rose(_CENTRE, 0.135, 15, plant.palette, petals=8)
    return Design(stems, _copies_of(_between_stems(plant), 4) + blossom)


_DESIGNS: dict[int, Callable[[Plant], Design]] = {0: _blank, 1: _tip, 3: _bend, 5: _straight, 7: _fork, 15: _crossing}
"""By the sides that the stem leaves by: north 1, east 2, south 4, west 8."""


def compose(tile: Tile, plant: Plant) -> Design:
    """The design for a square tile, turned to suit its paths."""
    turns = next(turns for turns in SIDES if tile.path_sides(-turns) in _DESIGNS)
    stems, ornament = _DESIGNS[tile.path_sides(-turns)](plant)
    return Design(_turn(stems, turns), _turn(ornament, turns))


def bridge(decks: Bridge, upper: Plant, lower: Plant) -> Design:
    """The design for a square in which one stem passes over another."""
    across = through(_EAST, [(0.75, 0.415), _CENTRE, (0.25, 0.585), (0, 0.5)], _EAST.heading)
    stems = upper.stem(_WAVE), *lower.stem_under(across, _WAVE)
    on_the_upper = _copies_of(_between_stems(upper), 2)
    on_the_lower = _turn(_copies_of(_between_stems(lower), 2), 1)
    ornament = on_the_lower + on_the_upper
    turns = min(decks.upper)
    return Design(_turn(stems, turns), _turn(ornament, turns))
