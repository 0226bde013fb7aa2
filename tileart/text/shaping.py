"""A line of text as glyphs in their places: joined, kerned, and in order from left to right.

A line is split into *runs*, each with one face, one direction and one script. HarfBuzz shapes a run into *clusters*:
the smallest groups of characters and glyphs that belong together, such as a letter with its accent, or a ligature.
The runs are then put in the order in which they stand on the page.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from tileart.text import direction, stand_ins
from tileart.text.faces import FontFace
from tileart.text.scripts import NO_SCRIPT, script_of

# Scripts that run from left to right and whose letters join, stack or change places.
_JOINING = {"Beng", "Deva", "Gujr", "Guru", "Knda", "Mlym", "Orya", "Sinh", "Taml", "Telu"}
_JOINING |= {"Bali", "Java", "Khmr", "Laoo", "Mong", "Mtei", "Mymr", "Thai", "Tibt"}
_PRINTED_FORMAT_CHARACTERS = "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2"
"""Arabic and Syriac signs that span the digits or letters after them, such as the end of a verse."""


@dataclass(frozen=True)
class Cluster:
    """Characters, and the glyphs that show them together. Measures are in the face's units."""

    text: str
    face: FontFace
    glyphs: tuple[tuple[int, int, int], ...]
    """Each glyph's number, and how far it stands to the right of the cluster's start and above the baseline."""
    advance: int
    right_to_left: bool


class _TextRun(NamedTuple):
    """A slice of a line that has one face, one direction and one script."""

    start: int
    end: int
    face: FontFace
    level: int
    """Its bidirectional level, which is odd if it runs from right to left."""


def needs_shaping(text: str) -> bool:
    """Whether the text would be misspelled if it were set letter by letter from the left."""
    return direction.has_right_to_left(text) or not _JOINING.isdisjoint(map(script_of, text))


def graphemes(text: str) -> list[str]:
    """Each letter with the marks and joiners that follow it."""
    starts = [place for place, letter in enumerate(text) if place == 0 or not _is_mark_or_joiner(letter)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


@lru_cache(4096)
def visible_text(text: str) -> str:
    """The text without joiners, marks of direction and variation selectors, for which a font needs no glyphs."""
    return "".join(letter for letter in text if not _is_invisible(letter))


@lru_cache(4096)
def shape_line(line: str, faces: tuple[FontFace, ...], weight: int, spacing: float = 0) -> tuple[Cluster, ...]:
    """The line's clusters from left to right, each in the first face that has it.

    What none of them has is set in an installed font, of about this `weight`.
    `spacing` is extra room between clusters in ems. It would break joined letters apart, so their lines get none.
    """
    spacing = 0 if needs_shaping(line) else spacing
    runs = list(_split_into_runs(line, _with_stand_ins(line, faces, weight)))
    clusters: list[Cluster] = []
    for place in direction.left_to_right([run.level for run in runs]):
        clusters += _shape_run(line, runs[place], ligatures=not spacing)
    if spacing:
        for place, cluster in enumerate(clusters[:-1]):
            clusters[place] = replace(cluster, advance=cluster.advance + round(spacing * cluster.face.em))
    return tuple(clusters)


def _is_mark_or_joiner(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M") or letter in "\u200c\u200d"


def _is_invisible(letter: str) -> bool:
    """Whether a character only steers those beside it, and so needs no glyph."""
    category = unicodedata.category(letter)
    if category == "Mn":
        return "VARIATION SELECTOR" in unicodedata.name(letter, "")
    return category == "Cf" and letter not in _PRINTED_FORMAT_CHARACTERS


def _with_stand_ins(line: str, faces: tuple[FontFace, ...], weight: int) -> tuple[FontFace, ...]:
    """The faces, followed by installed ones for whatever they lack of this line."""
    if lacking := _lacking(line, faces):
        faces += stand_ins.faces_for(lacking, weight)
        if lacking := _lacking(lacking, faces):
            raise stand_ins.Unprintable(visible_text(line), lacking)
    return faces


def _lacking(text: str, faces: tuple[FontFace, ...]) -> str:
    """The characters of the text that none of the faces has, each once."""
    letters = dict.fromkeys(visible_text(text))
    return "".join(letter for letter in letters if not any(face.has(letter) for face in faces))


def _split_into_runs(line: str, faces: tuple[FontFace, ...]) -> Iterator[_TextRun]:
    """The line's runs, in reading order."""
    levels = direction.levels(line)
    # Spaces and punctuation take the script of the letter before them, or at the start, of the first letter.
    script = next((code for code in map(script_of, line) if code not in NO_SCRIPT), "")
    letter_styles: list[tuple[FontFace, int, str]] = []
    for grapheme in graphemes(line):
        grapheme_script = script_of(grapheme[0])
        if grapheme_script not in NO_SCRIPT:
            script = grapheme_script
        letters = visible_text(grapheme)
        candidates = faces
        if letter_styles and not letters.strip():  # a space stays in the face of the word before it
            previous_face = letter_styles[-1][0]
            candidates = (previous_face, *faces)
        # A letter and its marks come from one face if they can, since only then are the marks placed well.
        face_with_all = next((face for face in candidates if face.has(letters)), None)
        for letter in grapheme:
            face = face_with_all or next(face for face in candidates if face.has(visible_text(letter)))
            position = len(letter_styles)
            letter_styles.append((face, levels[position], script))

    start = 0
    for (face, level, _), alike in groupby(letter_styles):
        end = start + len(list(alike))
        yield _TextRun(start, end, face, level)
        start = end


def _shape_run(line: str, run: _TextRun, ligatures: bool) -> Iterator[Cluster]:
    """The run's clusters, from left to right."""
    import uharfbuzz

    right_to_left = run.level % 2 == 1

    buffer = uharfbuzz.Buffer()
    # The whole line goes in, so that letters join across the run's ends.
    buffer.add_codepoints([ord(letter) for letter in line], run.start, run.end - run.start)
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = "und"  # or the computer's own language would choose among a font's letter forms
    buffer.guess_segment_properties()
    uharfbuzz.shape(run.face.shaper, buffer, {} if ligatures else {"liga": False, "clig": False})

    # HarfBuzz labels each glyph with the place in the line at which its cluster starts.
    shaped_glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    starts = sorted({info.cluster for info, _ in shaped_glyphs})
    end_of = dict(pairwise([*starts, run.end]))
    for start, members in groupby(shaped_glyphs, lambda glyph: glyph[0].cluster):
        glyphs = []
        advance = 0
        for info, position in members:
            glyphs.append((info.codepoint, advance + position.x_offset, position.y_offset))
            advance += position.x_advance
        text = line[start : end_of[start]]
        if visible_text(text):
            yield Cluster(text, run.face, tuple(glyphs), advance, right_to_left)
