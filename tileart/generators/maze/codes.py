"""The short code printed under a maze: everything needed to make it again, in Crockford's base 32.

The bits, lowest first, are a check on the rest, and then the fields in the order in which `encode` writes them.
A code's version says by which rules its maze is made. Version 1 has no mark, and its rules are in `version1.py`.
"""

import re
import zlib
from dataclasses import dataclass
from typing import get_args

from tileart.generators.maze.ends import PLACES, Place
from tileart.geometry.named_shapes import ShapeName
from tileart.model.levels import EASIEST, HARDEST, Level, LevelName, as_grade, rounded
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.solvers.carvers import Algorithm

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MOST_DIGITS = 100
"""More than the longest code takes, with the largest seed, grid and ends."""
_CHECK_BITS = 14
_PRIME = 16381
KINDS = (("maze", "wang16"), ("maze", "reduced10"), ("maze", "vine4"), ("labyrinth", "labyrinth6"))
"""The methods and tilesets that a code can name. Any other maze needs its config as well."""
_PATTERN_SETS = tuple(
    f"{name}-paths" for name in ("4.8.8", "3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12", "cairo", "decagon-bowtie")
)
MORE_KINDS = (
    *KINDS,
    *(("maze", name) for name in ("hex64", "hex14", "triangle8", "triangle4", "round")),
    ("labyrinth", "hex-path"),
    ("maze", "penrose16"),
    ("maze", "spectre128"),
    ("maze", "spectre128 on spectre-curved"),
    *(("maze", name) for name in _PATTERN_SETS),
    *(("labyrinth", name) for name in _PATTERN_SETS),
    *(("labyrinth", name) for name in ("triangle-path", "round", "penrose16", "spectre128")),
    ("labyrinth", "spectre128 on spectre-curved"),
)
"""Any of these may follow an escape, with the name of its outline. A new one goes last."""
_VERSION_MARK, _ESCAPE, _OTHER = 4, 6, 7
"""In place of one of `KINDS`, these say that a version follows, or one of `MORE_KINDS`, or that there is no kind."""
VERSION = 2
_OUTLINES = (None, *get_args(ShapeName))
_LEVELS = (None, *get_args(LevelName))
_GRADED = 5
"""In place of a level's name, this says that a grade follows."""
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
    outline: ShapeName | None = None
    version: int = 1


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
    if recipe.version > 1:
        bits.put(_VERSION_MARK, 3)
        bits.put(recipe.version - 2, 2, may_grow=True)
    if recipe.kind and (recipe.outline or recipe.kind not in KINDS):
        bits.put(_ESCAPE, 3)
        bits.put(MORE_KINDS.index(recipe.kind), 4, may_grow=True)
        bits.put(_OUTLINES.index(recipe.outline), 4, may_grow=True)
    else:
        bits.put(KINDS.index(recipe.kind) if recipe.kind else _OTHER, 3)
    if isinstance(recipe.level, int | float):
        bits.put(_GRADED, 3)
        bits.put(round(10 * recipe.level), 7)
    else:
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
    if not 12 <= len(digits) <= _MOST_DIGITS or set(digits) - set(_DIGITS):
        raise wrong
    bits = _Bits(sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits)))
    if bits.take(_CHECK_BITS) != _check(bits.value):
        raise wrong

    def place() -> Place:
        number = bits.take(4)
        return (bits.take(7, True), bits.take(7, True)) if number == 15 else PLACES[number]

    version, kind = 1, bits.take(3)
    if kind == _VERSION_MARK:
        version = 2 + bits.take(2, may_grow=True)
        kind = bits.take(3)
    if version > VERSION:
        raise ConfigError(f"'{code}' is the code of a later tileart", "Check it for a mistake, or upgrade tileart.")
    try:
        more, outline = (
            (MORE_KINDS[bits.take(4, True)], _OUTLINES[bits.take(4, True)]) if kind == _ESCAPE else (None, None)
        )
        named = bits.take(3)
        level = rounded(bits.take(7) / 10) if named == _GRADED else _LEVELS[named]
        columns, rows, seed = bits.take(7, True), bits.take(7, True), bits.take(20, True)
        if kind == _OTHER:
            recipe = Recipe(seed, level, columns, rows, None, fingerprint=bits.take(12), version=version)
        else:
            tweaks = Tweaks(_ALGORITHMS[bits.take(5)], bits.take(7) / 100, bits.take(7) / 100, place(), place())
            recipe = Recipe(seed, level, columns, rows, more or KINDS[kind], tweaks, outline=outline, version=version)
    except IndexError:
        raise wrong from None
    if bits.value or not columns * rows or (named == _GRADED and not EASIEST <= as_grade(level) <= HARDEST):
        raise wrong
    return recipe
