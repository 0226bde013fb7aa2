"""Centred words in lines of about one length, so that no word is left alone on the last."""

from dataclasses import dataclass

from tileart.drawing.inventory import Inventory
from tileart.runtime.errors import Setting
from tileart.typeset.arrangements import Indented
from tileart.typeset.blocks import draw_in
from tileart.typeset.frames import Block, Fit, Frame, NoRoom
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import TextStyle

_STEP = 0.02
_MOST_STEPS = 12
"""Each indents both sides by that share of the width. Together they halve it, which evens out any two lines."""


@dataclass(frozen=True)
class _EvenLines:
    """A block that sets a paragraph as narrow as it can, with the same size of type and the same number of lines.

    The paragraph must have a `max_height`, so that it stays on one page.
    """

    paragraph: Paragraph

    def fit(self, frame: Frame) -> Fit:
        sizes = self._sizes_of_lines(frame, indent=0)
        indent = 0.0
        if len(sizes) > 1 and sizes[0] > frame.scale.least:  # at the least size, a narrower line might break a word
            for step in range(1, _MOST_STEPS + 1):
                if self._sizes_of_lines(frame, step * _STEP * frame.width) != sizes:
                    break
                indent = step * _STEP * frame.width
        return Indented(self.paragraph, indent, indent).fit(frame)

    def _sizes_of_lines(self, frame: Frame, indent: float) -> list[float]:
        try:
            items, _ = draw_in(frame, [Indented(self.paragraph, indent, indent)])
        except NoRoom:
            return []
        return [line.size for line in Inventory(items).texts]


def centred(words: str, style: TextStyle, max_height: float, setting: Setting) -> Block:
    """A block of centred words in even lines, which shrink to be no taller than this."""
    return _EvenLines(Paragraph(words, style, "centre", max_height, setting))
