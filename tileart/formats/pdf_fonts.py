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
from typing import Any

from tileart.text.faces import FontFace
from tileart.text.shaping import Cluster

_CODES_PER_FONT = 255
_SYMBOLIC = 4
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<00> <ff>
endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


@dataclass(frozen=True)
class _Sign:
    """What one code stands for."""

    letter: str
    glyphs: tuple[tuple[int, int, int], ...]
    advance: int


@dataclass
class _Subset:
    name: str
    face: FontFace
    codes: dict[_Sign, int] = field(default_factory=dict)


class EmbeddedFonts:
    """Gathers the glyphs that one document shows."""

    def __init__(self) -> None:
        self._subsets: list[_Subset] = []

    def operators(self, clusters: tuple[Cluster, ...], size: float) -> str:
        """What shows these clusters, inside a text object."""
        strings: list[tuple[str, bytearray]] = []
        for cluster in clusters:
            for sign in _signs(cluster):
                subset = self._subset_for(cluster.face, sign)
                if not strings or strings[-1][0] != subset.name:
                    strings.append((subset.name, bytearray()))
                strings[-1][1].append(subset.codes.setdefault(sign, len(subset.codes) + 1))
        return " ".join(f"/{name} {size:.5f} Tf <{codes.hex()}> Tj" for name, codes in strings)

    def _subset_for(self, face: FontFace, sign: _Sign) -> _Subset:
        for subset in self._subsets:
            if subset.face == face and (sign in subset.codes or len(subset.codes) < _CODES_PER_FONT):
                return subset
        self._subsets.append(_Subset(f"Text{len(self._subsets)}", face))
        return self._subsets[-1]

    def add_to(self, document: Any) -> None:
        """Put the fonts among the resources that all the pages of a ReportLab document share."""
        for subset in self._subsets:
            document.idToObject["BasicFonts"].dict[subset.name] = document.Reference(_dictionary(subset, document))


def _signs(cluster: Cluster) -> Iterator[_Sign]:
    # Readers expect characters in their order on the page, and turn right-to-left ones back themselves.
    letters = cluster.text[::-1] if cluster.right_to_left else cluster.text
    share, rest = divmod(max(cluster.advance, 0), len(letters))
    yield _Sign(letters[0], cluster.glyphs, share + rest)
    yield from (_Sign(letter, (), share) for letter in letters[1:])


def _dictionary(subset: _Subset, document: Any) -> Any:
    from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFZCompress

    def stream(content: bytes, **entries: int) -> Any:
        return document.Reference(PDFStream(PDFDictionary(entries), content, [PDFZCompress]))

    name = re.sub(r"[^\w-]", "", subset.face.postscript_name, flags=re.ASCII)[:56] or "Font"
    program, box = _true_type(subset, name)
    # The tag tells apart fonts that have one name, even when a print shop merges several files.
    name = "/" + "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6]) + "+" + name
    scale = 1000 / subset.face.em
    box = [round(side * scale) for side in box]
    descriptor = {"Type": "/FontDescriptor", "FontName": name, "Flags": _SYMBOLIC, "ItalicAngle": 0, "StemV": 80}
    descriptor |= {"FontBBox": PDFArray(box), "Ascent": 800, "Descent": -200, "CapHeight": 700}
    descriptor["FontFile2"] = stream(program, Length1=len(program))
    pairs = [f"<{code:02x}> <{sign.letter.encode('utf-16-be').hex()}>\n" for sign, code in subset.codes.items()]
    hundreds = (pairs[first : first + 100] for first in range(0, len(pairs), 100))
    table = "\n".join(f"{len(some)} beginbfchar\n{''.join(some)}endbfchar" for some in hundreds)
    font = {"Type": "/Font", "Subtype": "/TrueType", "BaseFont": name, "FirstChar": 1, "LastChar": len(pairs)}
    font["Widths"] = PDFArray([sign.advance * scale for sign in subset.codes])
    font["FontDescriptor"] = document.Reference(PDFDictionary(descriptor))
    font["ToUnicode"] = stream((_TO_UNICODE % table).encode())
    return PDFDictionary(font)


def _true_type(subset: _Subset, name: str) -> tuple[bytes, list[int]]:
    """A font file in which each code is the glyph of that number, and the box that holds all the glyphs."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

    signs = {".notdef": _Sign("", (), 0)} | {f"g{code}": sign for sign, code in subset.codes.items()}
    glyphs, em = {}, subset.face.em
    for key, sign in signs.items():
        pen = TTGlyphPen(None)
        for glyph, right, up in sign.glyphs:
            subset.face.draw(glyph, TransformPen(Cu2QuPen(pen, em / 2000), (1, 0, 0, 1, right, up)))
        glyphs[key] = pen.glyph(dropImpliedOnCurves=True)
    builder = FontBuilder(em)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(signs))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({key: (sign.advance, glyphs[key].xMin) for key, sign in signs.items()})
    builder.setupHorizontalHeader(ascent=round(0.8 * em), descent=round(-0.2 * em))
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost(keepGlyphNames=False)
    builder.setupCharacterMap({})
    # PDF looks a code up in the Macintosh table, as the fonts that ReportLab embeds have it do.
    table = CmapSubtable.newSubtable(6)
    table.platformID, table.platEncID, table.language = 1, 0, 0
    table.cmap = {code: f"g{code}" for code in subset.codes.values()}
    builder.font["cmap"].tables = [table]
    builder.save(file := io.BytesIO())
    head = builder.font["head"]
    return file.getvalue(), [head.xMin, head.yMin, head.xMax, head.yMax]
