"""Pictures that are put together from one tile drawn in two colours."""

from dataclasses import replace

from tileart.drawing.pictures import Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path


def _runs_east_west(part: Path) -> bool:
    box = paths.bounds(part)
    return max(0.5 - box.left, box.right - 0.5) > max(0.5 - box.top, box.bottom - 0.5) + 1e-6


def crossed(north_south: Picture, east_west: Picture) -> Picture:
    """A bridge with each of its two ways taken from a different picture of it."""

    def merged(first: tuple[Shape, ...], second: tuple[Shape, ...]) -> tuple[Shape, ...]:
        shapes = []
        for pair in zip(first, second, strict=True):
            for across, shape in enumerate(pair):
                parts = (part for part in paths.subpaths(shape.path) if _runs_east_west(part) == across)
                shapes.append(replace(shape, path=tuple(segment for part in parts for segment in part)))
        return tuple(shape for shape in shapes if shape.path)

    layers = tuple(map(merged, north_south.layers, east_west.layers))
    return replace(north_south, layers=layers, details=merged(north_south.details, east_west.details))


def underlaid(picture: Picture, under: Picture) -> Picture:
    """Two colours that abut let through a hairline of what is beneath. So put beneath a like colour that both share."""
    layers: list[tuple[Shape, ...]] = []
    for lower, upper in zip(under.layers, picture.layers, strict=True):
        layers += lower, tuple(shape for shape in upper if shape not in lower)
    return replace(picture, layers=tuple(layers))
