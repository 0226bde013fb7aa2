"""Breaking text into lines, and stacking them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import Font
from tileart.drawing.pages import Text
from tileart.geometry.boxes import Box
from tileart.text.direction import LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK, starts_at_right
from tileart.text.shaping import graphemes, needs_shaping, visible

CAPITAL = 0.72
"""The height of a capital letter, in ems."""


def wrapped(text: str, font: Font, size: float, width: float) -> list[str]:
    """Lines no wider than `width`. They break where the text does, at spaces, or within a word that is too long."""
    lines = []
    for paragraph in text.splitlines():
        # A line that happens to start with a foreign word must still run as its paragraph does.
        backwards = starts_at_right(paragraph)
        mark = RIGHT_TO_LEFT_MARK if backwards else LEFT_TO_RIGHT_MARK
        found = _filled(paragraph, lambda line: font.width(line) * size <= width, graphemes) or [""]
        lines += [line if starts_at_right(line) == backwards else mark + line for line in found]
    return lines


def nominal_line_count(text: str, font: Font, size: float, width: float) -> int:
    """The lines that the text would take as one paragraph of unshaped letters. Default grid sizes follow from this."""
    return len(_filled(visible(text), lambda line: font.nominal_width(line) * size <= width, list))


def _filled(paragraph: str, fits: Callable[[str], bool], letters: Callable[[str], Iterable[str]]) -> list[str]:
    lines: list[str] = []
    for word in paragraph.split():
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        elif fits(word):
            lines.append(word)
        else:
            lines.append("")
            for letter in letters(word):
                if lines[-1] and not fits(lines[-1] + letter):
                    lines.append("")
                lines[-1] += letter
    return lines


def leading(text: str) -> float:
    """From one baseline of a heading to the next, in ems. Arabic and Indic letters reach further up and down."""
    return 1.5 if needs_shaping(text) else 1.2


def depth(text: str) -> float:
    """From a heading's first baseline to its last, in ems."""
    return text.count("\n") * leading(text)


def further_room(text: str, size: float, area: Box) -> float:
    """The room to give a heading's further lines: what they ask for, up to a sixth of the page."""
    return min(depth(text) * size, area.height / 6)


def stacked(heading: Text, width: float, drop: float) -> list[Text]:
    """A heading's lines in one size: the largest that fits `width` and puts the last baseline within `drop` of `at`.

    The tops of the first line's capitals stay where a single line at full size would have them.
    """
    lines = [replace(heading, text=line) for line in heading.text.split("\n")]
    if len(lines) == 1:
        return [heading.within(width)]
    capital, (x, y) = CAPITAL, heading.at
    tallest = (capital * heading.size + drop) / (capital + depth(heading.text))
    size = min(tallest, *(line.within(width).size for line in lines))
    first, step = y - capital * (heading.size - size), leading(heading.text) * size
    return [replace(line, size=size, at=(x, first + number * step)) for number, line in enumerate(lines) if line.text]


def flush(line: Text, area: Box) -> Text:
    """A line that was set against the area's left side, moved to its right side if it is read from there."""
    return replace(line, at=(area.right, line.at[1]), align="right") if starts_at_right(line.text) else line


def block(text: str, box: Box, style: Text, leading: float = 1.4) -> tuple[list[Text], float]:
    """Wrapped text from the top of the box, in the type of `style` or as much smaller as it must be; and its foot."""
    size, leading = style.size, max(leading, 1.5 * needs_shaping(text))

    def splits_a_word(size: float) -> bool:
        return any(style.font.width(word, style.spacing) * size > box.width for word in text.split() if len(word) < 30)

    while True:
        lines = wrapped(text, style.font, size * (1 + 2 * style.spacing), box.width)
        height = size * (CAPITAL + leading * (len(lines) - 1)) if lines else 0
        if size < 1 or (height <= box.height and not splits_a_word(size)):
            break
        size *= 0.95
    x = {"left": box.left, "centre": box.centre[0], "right": box.right}[style.align]
    placed = (
        replace(style, text=line, size=size, at=(x, box.top + size * (CAPITAL + leading * n)))
        for n, line in enumerate(lines)
    )
    return [flush(line, box) if style.align == "left" else line for line in placed if line.text], box.top + height


def face(size: float, font: Font, colour: Colour = BLACK, centred: bool = False, spacing: float = 0) -> Text:
    """A style for `block`."""
    return Text("", (0, 0), size, colour, font, "centre" if centred else "left", spacing)
