"""Breaking text into lines."""

from tileart.drawing.fonts import Font


def wrapped(text: str, font: Font, size: float, width: float) -> list[str]:
    """Lines no wider than `width`. They break at spaces, or anywhere in a word that is too long for one."""
    lines: list[str] = []
    for word in text.split():
        if lines and font.width(f"{lines[-1]} {word}") * size <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and font.width(lines[-1] + letter) * size > width:
                lines.append("")
            lines[-1] += letter
    return lines
