"""The fonts that are installed on this computer, by name."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from tileart.runtime.errors import ConfigError, suggest
from tileart.runtime.options import squash
from tileart.text.faces import Face, checked_face

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# The numbers of a font's names: its family (new and old kinds), its full name and its PostScript name.
_FAMILY, _OLD_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME = 16, 1, 4, 6


@dataclass(frozen=True)
class Member:
    """One installed face."""

    file: Path
    index: int
    family: str
    names: frozenset[str]
    """What it answers to besides its family's name."""
    weights: tuple[float, float]
    """The lightest and the heaviest, which differ in a variable font."""
    oddness: tuple[bool, float]
    """Whether it slants, and how far it is from the normal width."""

    def nearest(self, weight: int) -> int:
        return round(min(max(weight, self.weights[0]), self.weights[1]))


def folders() -> tuple[Path, ...]:
    """Where Linux, macOS and Windows keep fonts. The user's own come first."""
    variable = os.environ.get
    home = Path(variable("HOME") or variable("USERPROFILE") or "/")
    shared = (variable("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    windows = ("LOCALAPPDATA", "Microsoft/Windows/Fonts"), ("WINDIR", "Fonts")
    return (
        Path(variable("XDG_DATA_HOME") or home / ".local/share", "fonts"),
        home / ".fonts",
        home / "Library/Fonts",
        *(Path(os.environ[key], rest) for key, rest in windows if variable(key)),
        *(Path(folder, "fonts") for folder in shared if folder),
        Path("/Library/Fonts"),
        Path("/System/Library/Fonts"),
    )


@cache
def _members(searched: tuple[Path, ...]) -> tuple[Member, ...]:
    files = (file for folder in searched for file in sorted(folder.rglob("*")) if file.suffix.lower() in SUFFIXES)
    return tuple(member for file in files if os.access(file, os.R_OK) and file.is_file() for member in _faces_in(file))


def _faces_in(file: Path) -> Iterator[Member]:
    import uharfbuzz as hb

    blob = hb.Blob.from_file_path(file)
    for index in range(hb.Face(blob).count):
        style = hb.Font(face := hb.Face(blob, index)).get_style_value
        if family := face.get_name(_FAMILY) or face.get_name(_OLD_FAMILY):
            names = (face.get_name(number) for number in (_OLD_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME))
            ranges = ((axis.min_value, axis.max_value) for axis in face.axis_infos if axis.tag == "wght")
            weights = next(ranges, (style(hb.StyleTag.WEIGHT),) * 2)
            slants = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
            oddness = slants, abs(style(hb.StyleTag.WIDTH) - 100)
            yield Member(file, index, family, frozenset(map(squash, filter(None, names))), weights, oddness)


def family_named(name: str) -> tuple[Member, ...]:
    """The faces of a family such as Noto Sans, or the one face that has a name such as Noto Sans Bold."""
    members, wanted = _members(folders()), squash(name)
    found = [member for member in members if squash(member.family) == wanted]
    if not (found := found or [member for member in members if wanted in member.names]):
        hint = suggest(name, (member.family for member in members))
        remedy = hint if hint.endswith("?") else "Install it, or name a .ttf, .otf or .ttc file."
        raise ConfigError(f"'{name}' is neither a file nor an installed font", remedy)
    return tuple(found)


def face_of(family: tuple[Member, ...], weight: int) -> Face:
    """The upright face of normal width that is nearest to this weight."""
    member = min(family, key=lambda member: (member.oddness, abs(member.nearest(weight) - weight)))
    return _loaded(member, member.nearest(weight) if member.weights[0] < member.weights[1] else None)


@lru_cache(32)
def _loaded(member: Member, weight: int | None) -> Face:
    # Read directly, since the studio may use installed fonts although they lie outside its folder.
    try:
        data = member.file.read_bytes()
    except OSError:
        raise ConfigError(f"{member.file} cannot be read", "Install the font again.") from None
    return checked_face(member.file, data, member.index, weight)


def family_with(letters: str) -> str | None:
    """An installed family that has all these letters, to suggest. Noto Sans suits the built-in font best."""
    import uharfbuzz as hb

    for member in sorted(_members(folders()), key=lambda member: not member.family.startswith("Noto Sans")):
        font = hb.Font(hb.Face(hb.Blob.from_file_path(member.file), member.index))
        glyphs = [font.get_nominal_glyph(ord(letter)) for letter in letters]
        if all(glyphs) and not font.face.has_color_png:
            return member.family
    return None
