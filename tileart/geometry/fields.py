"""Fields: a value from 0 to 1 for each place in a picture. Dark is 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn
from tileart.runtime.randomness import Rng

Values = NDArray[np.float32]
Source = Callable[["Frame"], Values]
_MOST_PIXELS = 1600
"""On the longer side of the grid of values from which a field is read."""


class Frame(NamedTuple):
    """The pixels that a field is worked out on."""

    columns: int
    rows: int
    seed: int

    def places(self, centre: Point) -> Points:
        """Each pixel's place from a centre that is given as shares of the frame. The shorter side is 1 long."""
        across = np.arange(self.columns) + 0.5 - centre[0] * self.columns
        down = np.arange(self.rows) + 0.5 - centre[1] * self.rows
        return np.asarray(np.add.outer(1j * down, across) / min(self.columns, self.rows))


@dataclass(frozen=True, eq=False)
class Field:
    source: Source
    proportions: tuple[int, int] | None = None
    """The width and height of the picture that it shows, if it has any of its own."""
    is_photograph: bool = False
    """Whether its 1 stands for darkness itself, and not just for more."""
    colours: Callable[[Frame], Values] | None = None
    """For a picture in colour, its red, green and blue."""

    def at(self, points: Points, box: Box, seed: int, grain: float) -> Values:
        """Its values at these points when it covers the box, with detail finer than `grain` averaged away."""
        return _read(self.source, points, box, seed, grain).clip(0, 1)

    def colours_at(self, points: Points, box: Box, grain: float) -> Values | None:
        return None if self.colours is None else _read(self.colours, points, box, 0, grain).clip(0, 1)


def _read(source: Source, points: Points, box: Box, seed: int, grain: float) -> Values:
    longer = max(box.width, box.height)
    coarse = min(longer / grain, _MOST_PIXELS)
    columns, rows = (max(round(coarse * side / longer), 1) for side in (box.width, box.height))
    finer = max(min(_MOST_PIXELS // max(columns, rows), 8), 1)
    values = source(Frame(columns * finer, rows * finer, seed))
    values = values.reshape(rows, finer, columns, finer, -1).mean(axis=(1, 3))
    x = ((points.real - box.left) / box.width * columns - 0.5).clip(0, columns - 1)
    y = ((points.imag - box.top) / box.height * rows - 0.5).clip(0, rows - 1)
    found = interpolate(values, x, y)
    return found if values.shape[2] > 1 else found[..., 0]


def interpolate(values: Values, x: NDArray[Any], y: NDArray[Any]) -> Values:
    """Rows of pixels with channels, read between their centres."""
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, values.shape[1] - 1), np.minimum(top + 1, len(values) - 1)
    across, down = (x - left)[..., None], (y - top)[..., None]
    upper, lower = (values[row, left] * (1 - across) + values[row, right] * across for row in (top, bottom))
    return np.asarray(upper * (1 - down) + lower * down, dtype=np.float32)


def radial(centre: Point, radius: float | None, frame: Frame) -> Values:
    """1 at the centre, and 0 at the radius or else at the middle of the furthest side."""
    places = frame.places(centre)
    reach = radius or max(np.abs(places.real).max(), np.abs(places.imag).max(), 1e-9)
    return np.asarray((1 - np.abs(places) / reach).clip(0, 1), dtype=np.float32)


def linear(degrees: float, frame: Frame) -> Values:
    """From 0 to 1 in a direction that is measured clockwise from east."""
    along = (frame.places((0.5, 0.5)) / turn(degrees)).real
    return np.asarray((along - along.min()) / max(np.ptp(along), 1e-9), dtype=np.float32)


def there_and_back(frame: Frame) -> Values:
    """From 0 at the corners to 1 in the middle, with opposite sides alike so that it repeats."""
    across, down = (1 - np.abs(np.linspace(-1, 1, count)) for count in (frame.columns, frame.rows))
    return np.asarray(np.add.outer(2 * down, across) / 3, dtype=np.float32)


def spiral(centre: Point, turns: float, arms: int, degrees: float, frame: Frame) -> Values:
    """Each arm makes so many turns between the centre and the nearer side of a frame."""
    places = frame.places(centre) / turn(degrees)
    return np.asarray(
        0.5 + 0.5 * np.cos(arms * (np.angle(places) - 4 * np.pi * turns * np.abs(places))), dtype=np.float32
    )


def noise(size: float, seed: int | None, frame: Frame) -> Values:
    """Smooth clouds, each about `size` of the shorter side across."""
    rng, places = Rng((frame.seed if seed is None else seed) ^ 0x6E6F697365), frame.places((0, 0)) / size
    total = np.zeros(places.shape)
    # A sum of waves in many directions has no grid to show through.
    for strength, angle, length, phase in zip(
        np.repeat([1, 0.45], 14), *rng.words(84).reshape(3, -1) / 2**32, strict=True
    ):
        wave = (0.3 + 0.45 * length) / strength * np.exp(2j * np.pi * angle)
        across, down = (
            np.exp(2j * np.pi * places[0].real * wave.real),
            np.exp(2j * np.pi * (places[:, 0].imag * wave.imag + phase)),
        )
        total += strength * np.outer(down, across).real
    return np.asarray(0.5 + 0.5 * np.tanh(total / 3.6), dtype=np.float32)


def pixels(values: Values, size: float | None, centre: Point, frame: Frame) -> Values:
    """A picture that covers the frame or, given a `size`, takes that share of it with 0 all round."""
    from PIL import Image

    ratios = frame.columns / values.shape[1], frame.rows / len(values)
    scale = max(ratios) if size is None else min(ratios) * size
    width, height = (side * scale for side in values.shape[1::-1])
    left, top = centre[0] * frame.columns - width / 2, centre[1] * frame.rows - height / 2
    if size is None:
        left, top = min(max(left, frame.columns - width), 0), min(max(top, frame.rows - height), 0)
    channels = []
    for channel in np.moveaxis(np.atleast_3d(values), 2, 0):
        whole = Image.new("F", (frame.columns, frame.rows))
        # Only what is seen is scaled, since a long thin picture would otherwise be huge.
        x, y = (max(round(near), 0) for near in (left, top))
        right, bottom = min(round(left + width), frame.columns), min(round(top + height), frame.rows)
        if right > x and bottom > y:
            seen = (np.array([x - left, y - top, right - left, bottom - top]) / scale).clip(0, values.shape[1::-1] * 2)
            picture = Image.fromarray(np.ascontiguousarray(channel))
            whole.paste(picture.resize((right - x, bottom - y), Image.Resampling.BILINEAR, tuple(seen)), (x, y))
        channels.append(np.asarray(whole))
    return np.stack(channels, axis=2) if values.ndim == 3 else channels[0]


@dataclass(frozen=True)
class Tones:
    """What is done to a field's values, in this order."""

    blur: float = 0
    levels: tuple[float, float] | Literal["auto"] = (0, 1)
    invert: bool = False
    gamma: float = 1
    range: tuple[float, float] = (0, 1)


def toned(source: Source, tones: Tones, frame: Frame) -> Values:
    values = source(frame)
    if tones.blur:
        from PIL import Image, ImageFilter

        grey, radius = (
            Image.fromarray(np.rint(values * 255).astype(np.uint8)),
            tones.blur * min(frame.columns, frame.rows),
        )
        values = np.asarray(grey.filter(ImageFilter.GaussianBlur(radius)), dtype=np.float32) / np.float32(255)
    low, high = np.percentile(values, [1, 99]) if tones.levels == "auto" else tones.levels
    shares = ((values - low) / max(high - low, 1e-6)).clip(0, 1)
    shares = (1 - shares if tones.invert else shares) ** tones.gamma
    return np.asarray(tones.range[0] + (tones.range[1] - tones.range[0]) * shares, dtype=np.float32)


def cropped(source: Source, crop: Box, frame: Frame) -> Values:
    """The part of a field that lies in a box of shares, enlarged to fill the frame."""
    x = ((crop.left + crop.width * (np.arange(frame.columns) + 0.5) / frame.columns) * frame.columns - 0.5).clip(0)
    y = ((crop.top + crop.height * (np.arange(frame.rows) + 0.5) / frame.rows) * frame.rows - 0.5).clip(0)
    return interpolate(source(frame)[..., None], *np.meshgrid(x, y))[..., 0]


def product(sources: Sequence[Source], frame: Frame) -> Values:
    return np.asarray(np.prod([source(frame) for source in sources], axis=0), dtype=np.float32)
