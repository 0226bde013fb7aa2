"""Shaped text in a PDF, as text that readers can search and copy.

A reader finds text by mapping each code in a string to a character, but shaping merges, splits and reorders glyphs.
So each PDF gets small TrueType fonts of its own with one code for each character: the first code of a cluster draws
all of it, the rest draw nothing, and they share its width. This serves for any kind of font file.
"""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import pydyf

from tileart.text.faces import FontFace
from tileart.text.shaping import Cluster

if TYPE_CHECKING:
    from tileart.formats.pdf.document import PdfFile

_CODES_PER_FONT = 255
_SYMBOLIC = 4
"""The flag of a font whose codes follow no standard encoding."""
_PDF_EM = 1000
_ASCENT = 800
_DESCENT = -200
_CAP_HEIGHT = 700
_STEM = 80
"""These four are in `_PDF_EM`. A font must state them, though nothing that is drawn depends on them."""
_LONGEST_NAME = 56
"""With its tag, a font's name is then within PostScript's 63 letters."""
_MOST_PAIRS_IN_A_BLOCK = 100
_CURVE_ERROR = 1 / 2000
"""How far, in ems, a quadratic curve may stray from the cubic one that it replaces."""
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<00> <ff>
endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


@dataclass(frozen=True)
class _Character:
    """What one code stands for: the letter that is copied, the glyphs that are drawn, and the room that it takes."""

    letter: str
    glyphs: tuple[tuple[int, int, int], ...]
    advance: int


@dataclass
class _Subset:
    """One of the small fonts."""

    name: str
    face: FontFace
    codes: dict[_Character, int] = field(default_factory=dict)

    def can_take(self, character: _Character) -> bool:
        return character in self.codes or len(self.codes) < _CODES_PER_FONT


class EmbeddedFonts:
    """Gathers the glyphs that one document shows."""

    def __init__(self) -> None:
        self._subsets: list[_Subset] = []

    def operators(self, clusters: tuple[Cluster, ...], size: float) -> str:
        """What shows these clusters, inside a text object."""
        strings: list[tuple[str, bytearray]] = []
        font_name = ""
        for cluster in clusters:
            for character in _characters(cluster):
                subset = self._subset_for(cluster.face, character)
                if subset.name != font_name:
                    font_name = subset.name
                    codes = bytearray()
                    strings.append((font_name, codes))
                codes.append(subset.codes.setdefault(character, len(subset.codes) + 1))
        return " ".join(f"/{name} {size:.5f} Tf <{codes.hex()}> Tj" for name, codes in strings)

    def embed_in(self, pdf: "PdfFile") -> dict[str, bytes]:
        """Add the fonts to a file, and return their references by the names that `operators` gave them."""
        return {subset.name: _add_font(subset, pdf) for subset in self._subsets}

    def _subset_for(self, face: FontFace, character: _Character) -> _Subset:
        for subset in self._subsets:
            if subset.face == face and subset.can_take(character):
                return subset
        self._subsets.append(_Subset(f"Text{len(self._subsets)}", face))
        return self._subsets[-1]


def _characters(cluster: Cluster) -> Iterator[_Character]:
    # Readers expect characters in their order on the page, and turn right-to-left ones back themselves.
    letters = cluster.text[::-1] if cluster.right_to_left else cluster.text
    share, rest = divmod(max(cluster.advance, 0), len(letters))
    yield _Character(letters[0], cluster.glyphs, share + rest)
    yield from (_Character(letter, (), share) for letter in letters[1:])


def _add_font(subset: _Subset, pdf: "PdfFile") -> bytes:
    """Add one font to the file, and return its reference."""
    name = re.sub(r"[^\w-]", "", subset.face.postscript_name, flags=re.ASCII)[:_LONGEST_NAME] or "Font"
    font_file, glyph_box = _true_type(subset)
    # The tag tells apart fonts that have one name, even when a print shop merges several files.
    tag = "".join(ascii_uppercase[byte % 26] for byte in hashlib.sha256(font_file).digest()[:6])
    tagged_name = f"/{tag}+{name}"
    scale = _PDF_EM / subset.face.em
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": tagged_name,
        "Flags": _SYMBOLIC,
        "FontBBox": pydyf.Array([round(side * scale) for side in glyph_box]),
        "ItalicAngle": 0,
        "Ascent": _ASCENT,
        "Descent": _DESCENT,
        "CapHeight": _CAP_HEIGHT,
        "StemV": _STEM,
        "FontFile2": pdf.add_stream(font_file, Length1=len(font_file)),
    }
    font = {
        "Type": "/Font",
        "Subtype": "/TrueType",
        "BaseFont": tagged_name,
        "FirstChar": 1,
        "LastChar": len(subset.codes),
        "Widths": pydyf.Array([character.advance * scale for character in subset.codes]),
        "FontDescriptor": pdf.add(pydyf.Dictionary(descriptor)),
        "ToUnicode": pdf.add_stream(_to_unicode(subset)),
    }
    return pdf.add(pydyf.Dictionary(font))


def _to_unicode(subset: _Subset) -> bytes:
    """The table from which a reader finds the letter that each code stands for."""
    pairs = []
    for character, code in subset.codes.items():
        letter = character.letter.encode("utf-16-be")
        pairs.append(f"<{code:02x}> <{letter.hex()}>\n")
    blocks = []
    for first in range(0, len(pairs), _MOST_PAIRS_IN_A_BLOCK):
        block = pairs[first : first + _MOST_PAIRS_IN_A_BLOCK]
        blocks.append(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar")
    return (_TO_UNICODE % "\n".join(blocks)).encode()


def _true_type(subset: _Subset) -> tuple[bytes, list[int]]:
    """A font file in which each code is the glyph of that number, and the box that holds all the glyphs.

    It has no `name` table. PDF asks for none, and fontTools takes longer to load its writer than to draw a page.
    """
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib import getTableModule

    glyph_names = {code: f"g{code}" for code in subset.codes.values()}
    characters = {".notdef": _Character("", (), 0)}
    characters |= {glyph_names[code]: character for character, code in subset.codes.items()}
    glyphs = {key: _glyph(subset.face, character) for key, character in characters.items()}
    em = subset.face.em

    builder = FontBuilder(em)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(characters))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({key: (characters[key].advance, glyph.xMin) for key, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=round(_ASCENT / _PDF_EM * em), descent=round(_DESCENT / _PDF_EM * em))
    builder.setupPost(keepGlyphNames=False)
    builder.setupCharacterMap({})
    # A reader looks up a symbolic font's codes in its Macintosh Roman table. Format 6 is a plain list.
    table = getTableModule("cmap").CmapSubtable.newSubtable(6)
    table.platformID = 1
    table.platEncID = table.language = 0
    table.cmap = glyph_names
    builder.font["cmap"].tables = [table]

    font_file = io.BytesIO()
    builder.save(font_file)
    head = builder.font["head"]
    return font_file.getvalue(), [head.xMin, head.yMin, head.xMax, head.yMax]


def _glyph(face: FontFace, character: _Character) -> Any:
    """One TrueType glyph that shows all of a character's glyphs."""
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    for glyph, right, up in character.glyphs:
        quadratic_pen = Cu2QuPen(pen, face.em * _CURVE_ERROR)
        face.draw(glyph, TransformPen(quadratic_pen, (1, 0, 0, 1, right, up)))
    return pen.glyph(dropImpliedOnCurves=True)
