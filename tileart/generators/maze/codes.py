"""The short code printed under a maze: everything needed to make it again, in Crockford's base 32.

The bits, lowest first, are a check on the rest, and then the fields in the order in which `encode` writes them.
"""

import re
import zlib
from dataclasses import dataclass
from typing import get_args

from tileart.errors import ConfigError
from tileart.generators.maze.ends import PLACES, Place
from tileart.solvers.carvers import Algorithm
from tileart.tiling import Level, Tiling

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CHECK_BITS = 14
_PRIME = 16381
KINDS = (("maze", "wang16"), ("maze", "reduced10"), ("maze", "vine4"), ("labyrinth", "labyrinth6"))
"""The methods and tilesets that a code can name. Any other maze needs its config as well."""
_OTHER = 7
_LEVELS = (None, *get_args(Level))
_ALGORITHMS = (None, *get_args(Algorithm))


@dataclass(frozen=True)
class Tweaks:
    algorithm: Algorithm | None = None
    braid: float = 0.0
    weave: float = 0.0
    start: Place = "auto"
    finish: Place = "auto"


@dataclass(frozen=True)
class Recipe:
    seed: int
    level: Level | None
    columns: int
    rows: int
    kind: tuple[str, str] | None
    """One of `KINDS`, or None for a maze whose other settings are in a config."""
    tweaks: Tweaks = Tweaks()
    fingerprint: int = 0
    """With no `kind`, this tells whether a config is the right one."""


def fingerprint(tiling: Tiling) -> int:
    return zlib.crc32(tiling.path_sides.tobytes()) % 2**12


class _Bits:
    """Numbers packed lowest first. One too large for its width is written as all ones, then at thrice the width."""

    def __init__(self, value: int = 0) -> None:
        self.value, self.used = value, 0

    def put(self, number: int, width: int, may_grow: bool = False) -> None:
        full = (1 << width) - 1
        self.value |= min(number, full) << self.used
        self.used += width
        if may_grow and number >= full:
            self.put(number - full, 3 * width, may_grow)

    def take(self, width: int, may_grow: bool = False) -> int:
        full = (1 << width) - 1
        number, self.value = self.value & full, self.value >> width
        return number + (self.take(3 * width, may_grow) if may_grow and number == full else 0)


def _check(payload: int) -> int:
    """Makes the whole code leave 1 over a prime, which no one wrong digit and no swap of two can do."""
    return (1 - (payload << _CHECK_BITS)) % _PRIME


def encode(recipe: Recipe) -> str:
    bits, tweaks = _Bits(), recipe.tweaks
    bits.put(KINDS.index(recipe.kind) if recipe.kind else _OTHER, 3)
    bits.put(_LEVELS.index(recipe.level), 3)
    for number, width in ((recipe.columns, 7), (recipe.rows, 7), (recipe.seed, 20)):
        bits.put(number, width, may_grow=True)
    if not recipe.kind:
        bits.put(recipe.fingerprint, 12)
    else:
        # Defaults are zeros, which cost no digits at the high end.
        bits.put(_ALGORITHMS.index(tweaks.algorithm), 5)
        bits.put(round(tweaks.braid * 100), 7)
        bits.put(round(tweaks.weave * 100), 7)
        for place in (tweaks.start, tweaks.finish):
            bits.put(PLACES.index(place) if isinstance(place, str) else 15, 4)
            for number in () if isinstance(place, str) else place:
                bits.put(number, 7, may_grow=True)
    value, digits = bits.value << _CHECK_BITS | _check(bits.value), ""
    while value or len(digits) < 12:
        value, digit = divmod(value, 32)
        digits += _DIGITS[digit]
    return "-".join(re.findall(".{1,4}", digits))


def decode(code: str) -> Recipe:
    """Case, spaces and dashes do not matter, and O, I and L are read as the digits that they look like."""
    digits = re.sub(r"[\s–-]", "", code.upper()).translate(str.maketrans("OIL", "011"))
    wrong = ConfigError(f"'{code}' is not a maze code", "Check it for a mistyped or missing character.")
    if not 12 <= len(digits) <= 64 or set(digits) - set(_DIGITS):
        raise wrong
    bits = _Bits(sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits)))
    if bits.take(_CHECK_BITS) != _check(bits.value):
        raise wrong

    def place() -> Place:
        number = bits.take(4)
        return (bits.take(7, True), bits.take(7, True)) if number == 15 else PLACES[number]

    try:
        kind, level = bits.take(3), _LEVELS[bits.take(3)]
        columns, rows, seed = bits.take(7, True), bits.take(7, True), bits.take(20, True)
        if kind == _OTHER:
            recipe = Recipe(seed, level, columns, rows, None, fingerprint=bits.take(12))
        else:
            tweaks = Tweaks(_ALGORITHMS[bits.take(5)], bits.take(7) / 100, bits.take(7) / 100, place(), place())
            recipe = Recipe(seed, level, columns, rows, KINDS[kind], tweaks)
    except IndexError:
        raise wrong from None
    if bits.value or not columns * rows:
        raise wrong
    return recipe
