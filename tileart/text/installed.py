"""The fonts that are installed on this computer, by name or by the characters that they have."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tileart.runtime.errors import ConfigError, suggest
from tileart.runtime.options import normalise_name
from tileart.text import faces
from tileart.text.built_in import font_folders
from tileart.text.faces import FontFace

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PLACEHOLDERS = (".", "LastResort", "Last Resort")
"""How the names start of macOS's hidden families, and of those that draw a box for every character."""


@dataclass(frozen=True)
class Member:
    """One installed face, or one named weight of a variable face."""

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
        """The nearest to this weight that it can be set in."""
        return faces.nearest_weight(self.weights, weight)


Family = tuple[Member, ...]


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
    """Every face of every font file in these folders."""
    members: list[Member] = []
    for folder in searched:
        for file in sorted(folder.rglob("*")):
            if file.suffix.lower() in SUFFIXES and os.access(file, os.R_OK) and file.is_file():
                members += _faces_in(file)
    return tuple(members)


def _faces_in(file: Path) -> Iterator[Member]:
    import uharfbuzz as hb

    blob = hb.Blob.from_file_path(file)
    for index in range(hb.Face(blob).count):
        face = hb.Face(blob, index)
        if not (family := faces.family_of(face)):
            continue
        style = hb.Font(face).get_style_value
        names = (face.get_name(number) for number in (faces.OLD_FAMILY, faces.FULL_NAME, faces.POSTSCRIPT_NAME))
        weights = faces.weight_range(face) or (style(hb.StyleTag.WEIGHT),) * 2
        slants = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
        oddness = slants, abs(style(hb.StyleTag.WIDTH) - 100)
        member = Member(file, index, family, frozenset(map(normalise_name, filter(None, names))), weights, oddness)
        yield from _named_weights(face, member)
        yield member


def _named_weights(face: Any, member: Member) -> Iterator[Member]:
    """The styles of a variable face that differ from its default only in weight, such as Montserrat Bold."""
    defaults = {axis.tag: axis.default_value for axis in face.axis_infos}
    for instance in face.named_instances:
        values = dict(zip(defaults, instance.design_coords, strict=True))
        if "wght" in values and values == defaults | {"wght": values["wght"]}:
            name = f"{member.family} {face.get_name(instance.subfamily_name_id)}"
            yield replace(member, names=frozenset({normalise_name(name)}), weights=(values["wght"],) * 2)


def families(searched: tuple[Path, ...]) -> list[Family]:
    """The families in these folders that may stand in for another."""
    by_name: dict[str, list[Member]] = {}
    for member in _members(searched):
        if not member.family.startswith(_PLACEHOLDERS):
            by_name.setdefault(member.family, []).append(member)
    return [tuple(members) for members in by_name.values()]


def family_named(name: str) -> Family:
    """The faces of a family such as Noto Sans, or the one face that has a name such as Noto Sans Bold.

    The built-in families answer to their names too, unless the computer has its own.
    """
    members = _members(folders())
    installed_families = {member.family for member in members}
    built_in = _members(font_folders())
    members += tuple(member for member in built_in if member.family not in installed_families)
    wanted = normalise_name(name)
    matches = [member for member in members if normalise_name(member.family) == wanted]
    if not matches:
        matches = [member for member in members if wanted in member.names]
    if not matches:
        hint = suggest(name, (member.family for member in members))
        remedy = hint if hint.endswith("?") else "Install it, or name a .ttf, .otf or .ttc file."
        raise ConfigError(f"'{name}' is neither a file nor an installed font", remedy)
    return tuple(matches)


def face_of(family: Family, weight: int) -> FontFace:
    """The upright face of normal width that is nearest to this weight."""
    member = _nearest_member(family, weight)
    return _read_face(member.file, member.index).at_weight(member.nearest(weight))


def face_with(letters: str, family: Family, weight: int) -> FontFace | None:
    """The family's face nearest to this weight, if it has outlines for all these characters and may be embedded."""
    if not faces.has_outlines(_font_on_disk(_nearest_member(family, weight)), letters):
        return None
    try:
        return face_of(family, weight)
    except ConfigError:
        return None


def colour_family_with(letter: str) -> str | None:
    """The name of an installed colour font that has this character."""
    for member in _members(folders()):
        font = _font_on_disk(member)
        if faces.is_coloured(font.face) and font.get_nominal_glyph(ord(letter)):
            return member.family
    return None


def _nearest_member(family: Family, weight: int) -> Member:
    return min(family, key=lambda member: (member.oddness, abs(member.nearest(weight) - weight)))


def _font_on_disk(member: Member) -> Any:
    """The face as a HarfBuzz font that reads from disk only what it is asked for."""
    import uharfbuzz as hb

    return hb.Font(hb.Face(hb.Blob.from_file_path(member.file), member.index))


@lru_cache(32)
def _read_face(file: Path, index: int) -> FontFace:
    # Read directly, since the studio may use installed fonts although they lie outside its folder.
    try:
        data = file.read_bytes()
    except OSError:
        raise ConfigError(f"{file} cannot be read", "Install the font again.") from None
    return faces.checked_face(file, data, index)
