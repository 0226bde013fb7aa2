"""Fields: a value from 0 to 1 for each place in a picture. Dark is 1.

A field's *source* is a function that fills a raster of any size with its values. Those below draw a shape, or change
other sources. `Field.at` has the source fill a raster that covers the picture, and reads the values at given points.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import turn
from tileart.runtime.randomness import Rng

Values = NDArray[np.float32]
FieldSource = Callable[["Raster"], Values]
_MOST_PIXELS = 1600
"""On the longer side of the grid of values from which a field is read."""
_MOST_SAMPLES = 8
"""Across one grain."""
_NOISE_SALT = 0x6E6F697365
"""It keeps the clouds' random numbers apart from a generator's with the same seed."""
_WAVE_STRENGTHS = np.repeat([1, 0.45], 14)
"""Clouds are long strong waves and short weak ones."""


class Raster(NamedTuple):
    """The pixels that a field is worked out on."""

    columns: int
    rows: int
    seed: int

    def places(self, centre: Point) -> Points:
        """Each pixel's place from a centre that is given as shares of the raster. The shorter side is 1 long."""
        across = np.arange(self.columns) + 0.5 - centre[0] * self.columns
        down = np.arange(self.rows) + 0.5 - centre[1] * self.rows
        return np.asarray(np.add.outer(1j * down, across) / min(self.columns, self.rows))


@dataclass(frozen=True, eq=False)
class Field:
    """A source of values, with what is known of the picture that it shows."""

    source: FieldSource
    proportions: tuple[int, int] | None = None
    """The width and height of the picture that it shows, if it has any of its own."""
    is_photograph: bool = False
    """Whether its 1 stands for darkness itself, and not just for more."""
    colours: Callable[[Raster], Values] | None = None
    """For a picture in colour, its red, green and blue."""
    edge: "SharpEdge | None" = None
    """Where it changes all at once, if it shows words or a shape."""

    def at(self, points: Points, box: Box, seed: int, grain: float) -> Values:
        """Its values at these points when it covers the box, with detail finer than `grain` averaged away."""
        return _read(self.source, points, box, seed, grain).clip(0, 1)

    def colours_at(self, points: Points, box: Box, grain: float) -> Values | None:
        """Like `at`, for the red, green and blue of a picture in colour."""
        return None if self.colours is None else _read(self.colours, points, box, 0, grain).clip(0, 1)


@dataclass(frozen=True, eq=False)
class SharpEdge:
    """An outline at which a field jumps, and the fields that it is on either side."""

    outline_in: Callable[[Box], Path]
    """The outline, when the field covers this box."""
    inside: Field
    outside: Field


def _read(source: FieldSource, points: Points, box: Box, seed: int, grain: float) -> Values:
    """Fill a raster more finely than the grain, average it down to one pixel a grain, and read between those."""
    longer = max(box.width, box.height)
    grains = min(longer / grain, _MOST_PIXELS)
    columns, rows = (max(round(grains * side / longer), 1) for side in (box.width, box.height))
    samples = max(min(_MOST_PIXELS // max(columns, rows), _MOST_SAMPLES), 1)
    fine = source(Raster(columns * samples, rows * samples, seed))
    coarse = fine.reshape(rows, samples, columns, samples, -1).mean(axis=(1, 3))
    x = ((points.real - box.left) / box.width * columns - 0.5).clip(0, columns - 1)
    y = ((points.imag - box.top) / box.height * rows - 0.5).clip(0, rows - 1)
    values = interpolate(coarse, x, y)
    has_channels = coarse.shape[2] > 1
    return values if has_channels else values[..., 0]


def interpolate(values: Values, x: NDArray[Any], y: NDArray[Any]) -> Values:
    """Read rows of pixels with channels between their centres, bilinearly."""
    left = x.astype(int)
    top = y.astype(int)
    right = np.minimum(left + 1, values.shape[1] - 1)
    bottom = np.minimum(top + 1, len(values) - 1)
    across = (x - left)[..., None]
    down = (y - top)[..., None]
    upper, lower = (values[row, left] * (1 - across) + values[row, right] * across for row in (top, bottom))
    return np.asarray(upper * (1 - down) + lower * down, dtype=np.float32)


def blur(values: Values, radius: float) -> Values:
    """A raster under a Gaussian blur. Beyond its sides, it is taken to go on as it ends."""
    reach = math.ceil(3 * radius)
    weights = np.exp(-((np.arange(-reach, reach + 1) / radius) ** 2) / 2)
    weights /= weights.sum()
    for _ in range(2):  # down, and then across
        padded = np.pad(values, ((reach, reach), (0, 0)), mode="edge")
        blurred = np.zeros(values.shape)
        for offset, weight in enumerate(weights):
            blurred += weight * padded[offset : offset + len(values)]
        values = blurred.T.astype(np.float32)
    return values


def constant(value: float, raster: Raster) -> Values:
    """One value everywhere."""
    return np.full((raster.rows, raster.columns), value, dtype=np.float32)


def radial(centre: Point, radius: float | None, raster: Raster) -> Values:
    """1 at the centre, and 0 at the radius or else at the middle of the furthest side."""
    places = raster.places(centre)
    reach = radius or max(np.abs(places.real).max(), np.abs(places.imag).max(), 1e-9)
    return np.asarray((1 - np.abs(places) / reach).clip(0, 1), dtype=np.float32)


def linear(degrees: float, raster: Raster) -> Values:
    """From 0 to 1 in a direction that is measured clockwise from east."""
    along = (raster.places((0.5, 0.5)) / turn(degrees)).real
    return np.asarray((along - along.min()) / max(np.ptp(along), 1e-9), dtype=np.float32)


def there_and_back(raster: Raster) -> Values:
    """From 0 at the corners to 1 in the middle, with opposite sides alike so that it repeats."""
    across, down = (1 - np.abs(np.linspace(-1, 1, count)) for count in (raster.columns, raster.rows))
    return np.asarray(np.add.outer(2 * down, across) / 3, dtype=np.float32)


def spiral(centre: Point, turns: float, arms: int, degrees: float, raster: Raster) -> Values:
    """Each arm makes so many turns between the centre and the nearer side of a raster."""
    places = raster.places(centre) / turn(degrees)
    phases = arms * (np.angle(places) - 4 * np.pi * turns * np.abs(places))
    return np.asarray(0.5 + 0.5 * np.cos(phases), dtype=np.float32)


def noise(size: float, seed: int | None, raster: Raster) -> Values:
    """Smooth clouds, each about `size` of the shorter side across."""
    rng = Rng((raster.seed if seed is None else seed) ^ _NOISE_SALT)
    angles, lengths, phases = rng.words(3 * len(_WAVE_STRENGTHS)).reshape(3, -1) / 2**32
    places = raster.places((0, 0)) / size
    total = np.zeros(places.shape)
    # A sum of waves in many directions has no grid to show through.
    for strength, angle, length, phase in zip(_WAVE_STRENGTHS, angles, lengths, phases, strict=True):
        frequency = (0.3 + 0.45 * length) / strength * np.exp(2j * np.pi * angle)
        # A plane wave is one that runs across times one that runs down.
        across = np.exp(2j * np.pi * places[0].real * frequency.real)
        down = np.exp(2j * np.pi * (places[:, 0].imag * frequency.imag + phase))
        total += strength * np.outer(down, across).real
    return np.asarray(0.5 + 0.5 * np.tanh(total / 3.6), dtype=np.float32)


def pixels(values: Values, size: float | None, centre: Point, raster: Raster) -> Values:
    """A picture that covers the raster or, given a `size`, takes that share of it with 0 all round."""
    picture_height, picture_width = values.shape[:2]
    ratios = raster.columns / picture_width, raster.rows / picture_height
    scale = max(ratios) if size is None else min(ratios) * size
    width = picture_width * scale
    height = picture_height * scale
    left = centre[0] * raster.columns - width / 2
    top = centre[1] * raster.rows - height / 2
    if size is None:
        left = min(max(left, raster.columns - width), 0)
        top = min(max(top, raster.rows - height), 0)
    place = Box(left, top, width, height)
    channels = [_paste(channel, place, scale, raster) for channel in np.moveaxis(np.atleast_3d(values), 2, 0)]
    return np.stack(channels, axis=2) if values.ndim == 3 else channels[0]


def _paste(channel: Values, place: Box, scale: float, raster: Raster) -> Values:
    """A raster of zeros, with one channel of a picture enlarged by `scale` to fill its place."""
    from PIL import Image

    whole = Image.new("F", (raster.columns, raster.rows))
    # Only what is seen is scaled, since a long thin picture would otherwise be huge.
    left = max(round(place.left), 0)
    top = max(round(place.top), 0)
    right = min(round(place.right), raster.columns)
    bottom = min(round(place.bottom), raster.rows)
    if right > left and bottom > top:
        from_the_corner = np.array([left - place.left, top - place.top, right - place.left, bottom - place.top])
        seen = (from_the_corner / scale).clip(0, channel.shape[::-1] * 2)
        picture = Image.fromarray(np.ascontiguousarray(channel))
        whole.paste(picture.resize((right - left, bottom - top), Image.Resampling.BILINEAR, tuple(seen)), (left, top))
    return np.asarray(whole)


@dataclass(frozen=True)
class Tones:
    """What is done to a field's values, in this order."""

    blur: float = 0
    levels: tuple[float, float] | Literal["auto"] = (0, 1)
    invert: bool = False
    gamma: float = 1
    range: tuple[float, float] = (0, 1)


def apply_tones(source: FieldSource, tones: Tones, raster: Raster) -> Values:
    """The source's values with these tones."""
    values = source(raster)
    if tones.blur:
        from PIL import Image, ImageFilter

        grey = Image.fromarray(np.rint(values * 255).astype(np.uint8))
        radius = tones.blur * min(raster.columns, raster.rows)
        values = np.asarray(grey.filter(ImageFilter.GaussianBlur(radius)), dtype=np.float32) / np.float32(255)
    low, high = np.percentile(values, [1, 99]) if tones.levels == "auto" else tones.levels
    shares = ((values - low) / max(high - low, 1e-6)).clip(0, 1)
    shares = (1 - shares if tones.invert else shares) ** tones.gamma
    return np.asarray(tones.range[0] + (tones.range[1] - tones.range[0]) * shares, dtype=np.float32)


def crop_field(source: FieldSource, crop: Box, raster: Raster) -> Values:
    """The part of a field that lies in a box of shares, enlarged to fill the raster."""
    x = ((crop.left + crop.width * (np.arange(raster.columns) + 0.5) / raster.columns) * raster.columns - 0.5).clip(0)
    y = ((crop.top + crop.height * (np.arange(raster.rows) + 0.5) / raster.rows) * raster.rows - 0.5).clip(0)
    return interpolate(source(raster)[..., None], *np.meshgrid(x, y))[..., 0]


def product(sources: Sequence[FieldSource], raster: Raster) -> Values:
    """The sources' values multiplied together."""
    return np.asarray(np.prod([source(raster) for source in sources], axis=0), dtype=np.float32)
