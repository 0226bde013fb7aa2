"""Installed fonts that stand in for characters which a job's own fonts lack.

Nothing here runs, and no font folder is searched, until such a character is met.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note
from tileart.text import installed
from tileart.text.faces import FontFace
from tileart.text.scripts import NO_SCRIPT, script_name, script_of

_SYSTEM_SANS = ("Noto Sans", "Segoe UI", "Nirmala UI", "Leelawadee UI", "Ebrima", "Geeza Pro", "Arial", "DejaVu Sans")
"""Plain families of Linux, Windows and macOS that sit well beside the built-in Roboto, the best first."""
_JAPANESE = ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo")
_REGIONAL = {
    "Hani": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei"),
    "Hang": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "Hira": _JAPANESE,
    "Kana": _JAPANESE,
}
"""Families for the scripts of East Asia. Each country draws the Chinese characters in its own way."""
_NEVER_BORROWED = ("Cc", "Co", "Cs")
"""Unicode's categories of controls, private characters and surrogates, which mean something else in each font."""
_MOST_QUOTED = 8

_families_used: ContextVar[set[str]] = ContextVar("families_used")


class Unprintable(ConfigError):
    """A text has characters that neither the job's fonts nor any installed font can print."""

    def __init__(self, text: str, letters: str) -> None:
        if colour_family := installed.colour_family_with(letters[0]):
            emoji = "".join(filter(installed.colour_family_with, letters[:_MOST_QUOTED]))
            why = f"only {colour_family} has {_quote(emoji)}, and colour emoji fonts have no outlines to print"
            remedy = "Remove it, or install a black-and-white emoji font, such as Noto Emoji."
        else:
            why = f"no installed font has {_quote(letters[:_MOST_QUOTED])}"
            remedy = "Install a font that has it, or name such a font's file under `font`."
        super().__init__(f'"{text}" cannot be printed: {why}', remedy)
        self.letters = letters


def _quote(letters: str) -> str:
    return ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in letters)


def faces_for(letters: str, weight: int) -> tuple[FontFace, ...]:
    """Installed faces near this weight that have as many of these characters as can be found."""
    by_script: dict[str, str] = {}
    for letter in letters:
        if unicodedata.category(letter) not in _NEVER_BORROWED:
            script = script_of(letter)
            by_script[script] = by_script.get(script, "") + letter
    # Chinese characters among Japanese or Korean letters are drawn as that country draws them.
    if local := next((script for script in ("Hira", "Kana", "Hang") if script in by_script), None):
        by_script[local] += by_script.pop("Hani", "")

    faces: list[FontFace] = []
    # Marks and punctuation come last, since the faces that were found for the letters usually have them.
    for script in sorted(by_script, key=lambda script: script in NO_SCRIPT):
        lacking = "".join(letter for letter in by_script[script] if not any(face.has(letter) for face in faces))
        if lacking:
            faces += _faces_for_script(lacking, script, weight, installed.folders())
    return tuple(dict.fromkeys(faces))


@lru_cache(1024)
def _faces_for_script(letters: str, script: str, weight: int, folders: tuple[Path, ...]) -> tuple[FontFace, ...]:
    """One face with all the letters, so that a word has one look, or else a face for each letter that has one."""
    for family in sorted(installed.families(folders), key=lambda family: _preference(family[0].family, script)):
        if face := installed.face_with(letters, family, weight):
            return (face,)
    if len(letters) == 1:
        return ()
    return tuple(face for letter in letters for face in _faces_for_script(letter, script, weight, folders))


def _preference(family: str, script: str) -> tuple[int, int, str]:
    """A key that sorts families from the best stand-in for this script to the worst."""
    wanted = (*_REGIONAL.get(script, ()), f"Noto Sans {script_name(script)}", *_SYSTEM_SANS)
    if family in wanted:
        return 0, wanted.index(family), family
    # A longer name is usually a variant for a special use, such as Mono, Math or UI.
    return 1 if "Sans" in family else 2, len(family), family


@contextmanager
def collect_families(already: Iterable[str] = ()) -> Iterator[set[str]]:
    """Collect the names of the families that stand in while text is set inside, so that one note can name them all."""
    families = set(already)
    token = _families_used.set(families)
    try:
        yield families
    finally:
        _families_used.reset(token)
        _report(families)  # to any outer collector


def record(faces: Iterable[FontFace]) -> None:
    """Tell `collect_families` that these faces stood in."""
    _report(face.family for face in faces)


def _report(families: Iterable[str]) -> None:
    collector = _families_used.get(None)
    if collector is not None:
        collector.update(families)


def note_families(families: set[str]) -> None:
    """Say which installed families stood in, if any did."""
    if families:
        note(
            f"installed fonts stand in for missing characters: {', '.join(sorted(families))}. "
            "Another computer may have others; to choose, list them under `font`."
        )
