"""The styles, by name."""

from typing import Any

from tileart.styles import pieces, pipes, segments, vine, walls, wedges
from tileart.styles.base import Style

STYLES: dict[str, Style[Any]] = {
    "walls": walls.STYLE,
    "pipes": pipes.STYLE,
    "wedges": wedges.STYLE,
    "segments": segments.STYLE,
    "vine": vine.STYLE,
    "pieces": pieces.STYLE,
}
