"""The `font` setting: files and installed families, to be tried in order."""

import os
import re
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import PlainValidator, ValidationInfo

from tileart.runtime.errors import ConfigError, FileError, about
from tileart.runtime.files import read_bytes
from tileart.runtime.options import Folder, describe, shown_as
from tileart.text import installed
from tileart.text.built_in import GARAMOND, LEXEND, variable_font_file
from tileart.text.faces import MAX_MEGABYTES, FontFace, checked_face

MAX_FONTS = 12
_REGULAR = 400
_LIKE_A_FILE = re.compile(r"[/\\]|\.[A-Za-z]\w{1,4}$")
_IN_A_COLLECTION = re.compile(r"(?i)(.*\.[ot]tc)#(\d{1,4})")


@dataclass(frozen=True)
class FontList:
    """Each entry is a file's one face, or the members of an installed family."""

    entries: tuple[FontFace | installed.Family, ...]
    varies_files: bool = True
    """Whether a variable font's file takes the weight that is asked for. Version 1 maze codes leave it as it is."""

    def faces(self, weight: int) -> tuple[FontFace, ...]:
        """A face for each entry. A family or a variable font gives the nearest to this weight, where 400 is regular."""
        return tuple(self._face(entry, weight) for entry in self.entries)

    def _face(self, entry: FontFace | installed.Family, weight: int) -> FontFace:
        if not isinstance(entry, FontFace):
            return installed.face_of(entry, weight)
        # A file is named for its ordinary look, so a title that is light in the built-in font is regular in it.
        return entry.at_weight(max(weight, _REGULAR)) if self.varies_files else entry


def display_font() -> FontList:
    """The built-in face for the titles of ornament."""
    return FontList((FontFace(variable_font_file(GARAMOND)),))


def childrens_font() -> FontList:
    """The built-in face for early readers. Its a and g are as children write them, and its I is unlike its l."""
    return FontList((FontFace(variable_font_file(LEXEND)),))


def _font_list(value: object, info: ValidationInfo) -> FontList:
    """Read the setting, which is one font or a list of them."""
    if isinstance(value, FontList):
        return value
    names = value if isinstance(value, list | tuple) else [value]
    if not 1 <= len(names) <= MAX_FONTS:
        raise ConfigError(f"found {describe(value)}", f"List from 1 to {MAX_FONTS} fonts.")
    entries = []
    for number, name in enumerate(names):
        try:
            with about(number) if names is value else nullcontext():
                entries.append(_entry(name, info.context or Folder()))
        except FileError as error:  # pydantic says where only its own kind of error arose
            error.setting = (str(info.field_name), *error.setting)
            raise
    return FontList(tuple(entries))


def _entry(given: object, folder: Folder) -> FontFace | installed.Family:
    """Read one font: a file, a face of a collection such as `fonts.ttc#2`, or an installed family."""
    if not isinstance(given, str | Path):
        raise ConfigError(f"expected a font, but found {describe(given)}", "Name a file or an installed family.")
    name = str(given).strip()
    index = 0
    if numbered := _IN_A_COLLECTION.fullmatch(name):
        name = numbered[1]
        index = int(numbered[2])
    file = Folder(folder.path).find(name)  # only a look, since a family's name is none of the config's files
    # Unlike Path.is_file, this never raises on a name that no file could have.
    if _LIKE_A_FILE.search(name) or os.path.isfile(file):  # noqa: PTH113
        return checked_face(file, read_bytes(folder.find(name), MAX_MEGABYTES), index)
    family = installed.family_named(name)
    installed.face_of(family, _REGULAR)  # so that a font that cannot be used is named even if it prints nothing
    return family


FontValue = Annotated[FontList, PlainValidator(_font_list), shown_as("string", "array", format="font", files="font")]
