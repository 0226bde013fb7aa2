"""Small fonts made for the tests, so that none depends on what this computer has installed."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

EM = 1000
BAR_HEIGHT = 700
EMBEDDING_FORBIDDEN = 2


def _bar(width):
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((0, 0))
        for corner in ((0, BAR_HEIGHT), (width, BAR_HEIGHT), (width, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def _builder(family, letters, width, weight=400, licence=0):
    """A font in which each of these letters is an upright bar."""
    builder = FontBuilder(EM)
    glyphs = {".notdef": _bar(0), "bar": _bar(width), "layer": _bar(500)}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "bar"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (EM, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": f"{family}-{weight}"})
    builder.setupOS2(usWeightClass=weight, fsType=licence)
    builder.setupPost()
    return builder


def _saved(builder):
    builder.save(file := io.BytesIO())
    return file.getvalue()


def bar_font(family, letters, weight=400, licence=0):
    """Its bars are as many units wide as its weight."""
    return _saved(_builder(family, letters, weight, weight, licence))


def variable_font(family, letters):
    """Its weight runs from 100, the default, to 900, and its bars are as many units wide."""
    builder = _builder(family, letters, width=100, weight=100)
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [{"stylename": "Bold", "location": {"wght": 700}}])
    corners_and_bearings = [(0, 0), (0, 0), (800, 0), (800, 0)] + [(0, 0)] * 4
    builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, corners_and_bearings)]})
    return _saved(builder)


def colour_font(family, letters):
    """Its letters are layers of colour, with no outlines of their own."""
    builder = _builder(family, letters, width=0)
    builder.setupCOLR({"bar": [("layer", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    return _saved(builder)
