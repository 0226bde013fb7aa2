"""The short code printed under a maze: everything needed to make it again, in Crockford's base 32.

The bits, lowest first, are a checksum of the rest, and then the fields in the order in which `encode` writes them.
A code's version says by which rules its maze is made. Version 1 has no mark. The rules of earlier versions are in
`version1.py` and `version2.py`.
"""

import re
import zlib
from dataclasses import dataclass, replace
from typing import get_args

from tileart.generators.maze.ends import PLACES, Place
from tileart.geometry.named_shapes import ShapeName
from tileart.model.levels import EASIEST, HARDEST, Level, LevelName, round_grade
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.solvers.carvers import Algorithm

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_FEWEST_DIGITS = 12
_MOST_DIGITS = 100
"""More than the longest code takes, with the largest seed, grid and ends."""
_PRIME = 16381
"""The largest that fits in `_CHECK_BITS`."""

# The widths of the fields.
_CHECK_BITS = 14
_KIND_BITS = 3
_VERSION_BITS = 2
_ESCAPED_BITS = 4
_LEVEL_BITS = 3
_GRADE_BITS = 7
_SIDE_BITS = 7
_SEED_BITS = 20
_FINGERPRINT_BITS = 12
_ALGORITHM_BITS = 5
_SHARE_BITS = 7
_PLACE_BITS = 4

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
    ("maze", "girih-paths"),
    ("labyrinth", "girih-paths"),
)
"""Any of these may follow an escape, with the name of its outline. A new one goes last."""
_VERSION_MARK, _ESCAPE, _NO_KIND = 4, 6, 7
"""In place of one of `KINDS`, these say that a version follows, or one of `MORE_KINDS`, or that there is no kind."""
VERSION = 3
_OUTLINES = (None, *get_args(ShapeName))
_LEVELS = (None, *get_args(LevelName))
_GRADED = 5
"""In place of a level's name, this says that a grade follows."""
_ALGORITHMS = (None, *get_args(Algorithm))
_AT_A_CELL = 15
"""In place of one of `PLACES`, this says that a row and a column follow."""


@dataclass(frozen=True)
class Tweaks:
    """The generator's settings that a code can hold."""

    algorithm: Algorithm | None = None
    braid: float = 0.0
    weave: float = 0.0
    start: Place = "auto"
    finish: Place = "auto"


@dataclass(frozen=True)
class Recipe:
    """What a code says of its maze."""

    seed: int
    level: Level | None
    columns: int
    rows: int
    kind: tuple[str, str] | None
    """One of `MORE_KINDS`, or None for a maze whose other settings are in a config."""
    tweaks: Tweaks = Tweaks()
    fingerprint: int = 0
    """With no `kind`, this tells whether a config is the right one."""
    outline: ShapeName | None = None
    version: int = 1


def fingerprint(tiling: Tiling) -> int:
    """A short hash of a maze."""
    return zlib.crc32(identity(tiling)) % (1 << _FINGERPRINT_BITS)


def identity(tiling: Tiling) -> bytes:
    """What tells one maze from another: its paths, and any signs."""
    signs = tiling.maze.signs if tiling.maze else ()
    return tiling.path_sides.tobytes() + "".join(f"{row},{column}:{text};" for (row, column), text in signs).encode()


class _Bits:
    """Numbers packed into one, lowest first."""

    def __init__(self, value: int = 0) -> None:
        self.value = value
        self._used = 0

    def put(self, number: int, width: int) -> None:
        """Add a number that fits in `width` bits."""
        self.value |= number << self._used
        self._used += width

    def take(self, width: int) -> int:
        """Remove the lowest `width` bits, and give them."""
        self.value, number = divmod(self.value, 1 << width)
        return number

    def put_unbounded(self, number: int, width: int) -> None:
        """Add a number of any size. If it is too large, all ones are written, and then the rest at thrice the width."""
        all_ones = (1 << width) - 1
        self.put(min(number, all_ones), width)
        if number >= all_ones:
            self.put_unbounded(number - all_ones, 3 * width)

    def take_unbounded(self, width: int) -> int:
        """Remove a number that `put_unbounded` added, and give it."""
        all_ones = (1 << width) - 1
        number = self.take(width)
        if number == all_ones:
            number += self.take_unbounded(3 * width)
        return number


def _checksum(payload: int) -> int:
    """The bits that make the whole code leave 1 over a prime. After one wrong digit, or a swap of two, it does not."""
    return (1 - (payload << _CHECK_BITS)) % _PRIME


# Writing


def encode(recipe: Recipe) -> str:
    """The recipe's code, in groups of four digits."""
    bits = _Bits()
    if recipe.version > 1:
        bits.put(_VERSION_MARK, _KIND_BITS)
        bits.put_unbounded(recipe.version - 2, _VERSION_BITS)
    _put_kind(bits, recipe)
    _put_level(bits, recipe.level)
    bits.put_unbounded(recipe.columns, _SIDE_BITS)
    bits.put_unbounded(recipe.rows, _SIDE_BITS)
    bits.put_unbounded(recipe.seed, _SEED_BITS)
    if recipe.kind:
        _put_tweaks(bits, recipe.tweaks)
    else:
        bits.put(recipe.fingerprint, _FINGERPRINT_BITS)

    value = bits.value << _CHECK_BITS | _checksum(bits.value)
    digits = ""
    while value or len(digits) < _FEWEST_DIGITS:
        value, digit = divmod(value, len(_DIGITS))
        digits += _DIGITS[digit]
    return "-".join(re.findall(".{1,4}", digits))


def _put_kind(bits: _Bits, recipe: Recipe) -> None:
    if not recipe.kind:
        bits.put(_NO_KIND, _KIND_BITS)
    elif recipe.kind in KINDS and not recipe.outline:
        bits.put(KINDS.index(recipe.kind), _KIND_BITS)
    else:
        bits.put(_ESCAPE, _KIND_BITS)
        bits.put_unbounded(MORE_KINDS.index(recipe.kind), _ESCAPED_BITS)
        bits.put_unbounded(_OUTLINES.index(recipe.outline), _ESCAPED_BITS)


def _put_level(bits: _Bits, level: Level | None) -> None:
    if isinstance(level, int | float):
        bits.put(_GRADED, _LEVEL_BITS)
        bits.put(round(10 * level), _GRADE_BITS)
    else:
        bits.put(_LEVELS.index(level), _LEVEL_BITS)


def _put_tweaks(bits: _Bits, tweaks: Tweaks) -> None:
    """They come last, and their defaults are zeros, which cost no digits there."""
    bits.put(_ALGORITHMS.index(tweaks.algorithm), _ALGORITHM_BITS)
    bits.put(round(100 * tweaks.braid), _SHARE_BITS)
    bits.put(round(100 * tweaks.weave), _SHARE_BITS)
    _put_place(bits, tweaks.start)
    _put_place(bits, tweaks.finish)


def _put_place(bits: _Bits, place: Place) -> None:
    if isinstance(place, str):
        bits.put(PLACES.index(place), _PLACE_BITS)
        return
    row, column = place
    bits.put(_AT_A_CELL, _PLACE_BITS)
    bits.put_unbounded(row, _SIDE_BITS)
    bits.put_unbounded(column, _SIDE_BITS)


# Reading. A number that stands for nothing raises `LookupError`.


def decode(code: str) -> Recipe:
    """The recipe that a code holds.

    Case, spaces and dashes do not matter, and O, I and L are read as the digits that they look like.
    """
    digits = re.sub(r"[\s–-]", "", code.upper()).translate(str.maketrans("OIL", "011"))
    not_a_code = ConfigError(f"'{code}' is not a maze code", "Check it for a mistyped or missing character.")
    if not _FEWEST_DIGITS <= len(digits) <= _MOST_DIGITS or set(digits) - set(_DIGITS):
        raise not_a_code
    bits = _Bits(sum(_DIGITS.index(digit) * len(_DIGITS) ** place for place, digit in enumerate(digits)))
    checksum = bits.take(_CHECK_BITS)
    if checksum != _checksum(bits.value):
        raise not_a_code

    version = 1
    kind_number = bits.take(_KIND_BITS)
    if kind_number == _VERSION_MARK:
        version = 2 + bits.take_unbounded(_VERSION_BITS)
        kind_number = bits.take(_KIND_BITS)
    if version > VERSION:
        raise ConfigError(f"'{code}' is the code of a later tileart", "Check it for a mistake, or upgrade tileart.")
    try:
        recipe = _take_recipe(bits, kind_number, version)
    except LookupError:
        raise not_a_code from None
    if bits.value or not recipe.columns or not recipe.rows:
        raise not_a_code
    return recipe


def _take_recipe(bits: _Bits, kind_number: int, version: int) -> Recipe:
    kind, outline = _take_kind(bits, kind_number)
    level = _take_level(bits)
    columns = bits.take_unbounded(_SIDE_BITS)
    rows = bits.take_unbounded(_SIDE_BITS)
    seed = bits.take_unbounded(_SEED_BITS)
    recipe = Recipe(seed, level, columns, rows, kind, outline=outline, version=version)
    if kind:
        return replace(recipe, tweaks=_take_tweaks(bits))
    return replace(recipe, fingerprint=bits.take(_FINGERPRINT_BITS))


def _take_kind(bits: _Bits, kind_number: int) -> tuple[tuple[str, str] | None, ShapeName | None]:
    """The kind that a number stands for or escapes to, and its outline."""
    if kind_number == _NO_KIND:
        return None, None
    if kind_number != _ESCAPE:
        return KINDS[kind_number], None
    kind = MORE_KINDS[bits.take_unbounded(_ESCAPED_BITS)]
    outline = _OUTLINES[bits.take_unbounded(_ESCAPED_BITS)]
    return kind, outline


def _take_level(bits: _Bits) -> Level | None:
    number = bits.take(_LEVEL_BITS)
    if number != _GRADED:
        return _LEVELS[number]
    grade = bits.take(_GRADE_BITS) / 10
    if not EASIEST <= grade <= HARDEST:
        raise LookupError(grade)
    return round_grade(grade)


def _take_tweaks(bits: _Bits) -> Tweaks:
    algorithm = _ALGORITHMS[bits.take(_ALGORITHM_BITS)]
    braid = bits.take(_SHARE_BITS) / 100
    weave = bits.take(_SHARE_BITS) / 100
    start = _take_place(bits)
    finish = _take_place(bits)
    return Tweaks(algorithm, braid, weave, start, finish)


def _take_place(bits: _Bits) -> Place:
    number = bits.take(_PLACE_BITS)
    if number != _AT_A_CELL:
        return PLACES[number]
    row = bits.take_unbounded(_SIDE_BITS)
    column = bits.take_unbounded(_SIDE_BITS)
    return row, column
