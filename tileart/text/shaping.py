"""A line of text as glyphs in their places: joined, kerned, and in order from left to right."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from tileart.text import direction, stand_ins
from tileart.text.faces import FontFace
from tileart.text.scripts import NO_SCRIPT, script_of

# Scripts that run from left to right and whose letters join, stack or change places.
_JOINING = {"Beng", "Deva", "Gujr", "Guru", "Knda", "Mlym", "Orya", "Sinh", "Taml", "Telu"}
_JOINING |= {"Bali", "Java", "Khmr", "Laoo", "Mong", "Mtei", "Mymr", "Thai", "Tibt"}


@dataclass(frozen=True)
class Cluster:
    """Characters, and the glyphs that show them together. Measures are in the face's units."""

    text: str
    face: FontFace
    glyphs: tuple[tuple[int, int, int], ...]
    """Each glyph's number, and how far it stands to the right of the cluster's start and above the baseline."""
    advance: int
    right_to_left: bool


def needs_shaping(text: str) -> bool:
    """Whether the text would be misspelled if it were set letter by letter from the left."""
    return direction.has_right_to_left(text) or not _JOINING.isdisjoint(map(script_of, text))


def graphemes(text: str) -> list[str]:
    """Each letter with the marks and joiners that follow it."""
    starts = [place for place, letter in enumerate(text) if not place or not _clings(letter)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


@lru_cache(4096)
def visible_text(text: str) -> str:
    """The text without joiners, marks of direction and variation selectors, for which a font needs no glyphs."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


@lru_cache(4096)
def shape_line(line: str, faces: tuple[FontFace, ...], weight: int, spacing: float = 0) -> tuple[Cluster, ...]:
    """The line's clusters from left to right, each in the first face that has it.

    What none of them has is set in an installed font, of about this `weight`.
    `spacing` is extra room between clusters in ems. It would break joined letters apart, so their lines get none.
    """
    spacing = 0 if needs_shaping(line) else spacing
    runs = list(_runs(line, _with_stand_ins(line, faces, weight)))
    order = direction.left_to_right([level for _, _, _, level in runs])
    clusters = [cluster for place in order for cluster in _clusters(line, *runs[place], ligatures=not spacing)]
    if not spacing:
        return tuple(clusters)
    spaced = (
        Cluster(one.text, one.face, one.glyphs, one.advance + round(spacing * one.face.em), one.right_to_left)
        for one in clusters[:-1]
    )
    return (*spaced, *clusters[-1:])


def _clings(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "M" or letter in "\u200c\u200d"


def _with_stand_ins(line: str, faces: tuple[FontFace, ...], weight: int) -> tuple[FontFace, ...]:
    """The faces, followed by installed ones for whatever they lack of this line."""
    if lacking := _lacking(line, faces):
        faces += stand_ins.faces_for(lacking, weight)
        if lacking := _lacking(lacking, faces):
            raise stand_ins.Unprintable(visible_text(line), lacking)
    return faces


def _lacking(text: str, faces: tuple[FontFace, ...]) -> str:
    return "".join(
        letter for letter in dict.fromkeys(visible_text(text)) if not any(face.has(letter) for face in faces)
    )


def _runs(line: str, faces: tuple[FontFace, ...]) -> Iterator[tuple[int, int, FontFace, int]]:
    """The start, end, face and level of each stretch that has one face, one direction and one script."""
    levels = direction.levels(line)
    script = next((found for found in map(script_of, line) if found not in NO_SCRIPT), "")
    kinds: list[tuple[FontFace, int, str]] = []
    for grapheme in graphemes(line):
        script = script if (own := script_of(grapheme[0])) in NO_SCRIPT else own
        letters = visible_text(grapheme)
        # A space stays in the face of the word before it.
        tried = (kinds[-1][0], *faces) if kinds and not letters.strip() else faces
        whole = next((face for face in tried if face.has(letters)), None)
        for letter in grapheme:
            face = whole or next(face for face in tried if face.has(visible_text(letter)))
            kinds.append((face, levels[len(kinds)], script))
    start = 0
    for (face, level, _), same in groupby(kinds):
        yield start, (start := start + len(list(same))), face, level


def _clusters(line: str, start: int, end: int, face: FontFace, level: int, ligatures: bool) -> Iterator[Cluster]:
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    # The whole line goes in, so that letters join across the run's ends.
    buffer.add_codepoints([ord(letter) for letter in line], start, end - start)
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.language = "und"  # or the computer's own language would choose among a font's letter forms
    buffer.guess_segment_properties()
    uharfbuzz.shape(face.shaper, buffer, {} if ligatures else {"liga": False, "clig": False})
    placed = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    ends = dict(pairwise([*sorted({info.cluster for info, _ in placed}), end]))
    for first, members in groupby(placed, lambda pair: pair[0].cluster):
        glyphs, pen = [], 0
        for info, position in members:
            glyphs.append((info.codepoint, pen + position.x_offset, position.y_offset))
            pen += position.x_advance
        text = line[first : ends[first]]
        if visible_text(text):
            yield Cluster(text, face, tuple(glyphs), pen, bool(level % 2))
