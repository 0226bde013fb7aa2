"""The styles, by name."""

from typing import Any

from tileart.runtime.registry import Registry
from tileart.styles.base import Style

STYLES: Registry[str, Style[Any]] = Registry(
    __name__,
    "STYLE",
    {
        "walls": "walls",
        "pipes": "pipes",
        "wedges": "wedges",
        "segments": "segments",
        "vine": "vine",
        "truchet": "truchet",
        "art": "art",
        "knot": "knot",
        "ribbons": "ribbons",
        "stitch": "stitch",
        "circuit": "circuit",
        "islands": "islands",
        "floor": "floor",
        "stars": "stars",
        "pieces": "pieces",
    },
    unlisted={"function": "function"},
)
