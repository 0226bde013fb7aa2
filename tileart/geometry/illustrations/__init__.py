"""The named shapes that are drawings of our own, such as the cat. Each is an SVG file in this folder, 100 units square.

A file has these parts, by their ids. The first three are painted in this order:

    behind    Scenery that is too thin for a corridor, such as a tail or a flag.
    body      One closed path with no holes. It is the shape itself, and a maze's outer wall.
    front     Details, such as a face.
    islands   What those details take up. A maze goes round them. It is never painted.

Its `data-pair` names the picture that suits the start of its maze (`artwork/end_pictures.py`).

A cell of an easy maze is about 10 units wide. So keep a body plump, leave 10 units round a detail or set it against
the outline, and keep two opposite sides free of scenery for the entrance and the exit. Use only plain fills and
strokes. Printed maze codes depend on the body, the islands and where the scenery lies, so those may never change.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points

if TYPE_CHECKING:
    from tileart.geometry.svg_paths import Brushstroke

IllustrationName = Literal[
    "cat", "dog", "rabbit", "elephant", "owl", "duck", "fish", "whale", "turtle", "snail", "butterfly", "dinosaur",
    "car", "train", "rocket", "boat", "castle", "apple", "pumpkin", "snowman", "tree", "egg",
]  # fmt: skip
ILLUSTRATIONS: tuple[IllustrationName, ...] = get_args(IllustrationName)
_TOLERANCE = 0.02


@dataclass(frozen=True, eq=False)
class Illustration:
    """One drawing, in the units of its file."""

    body: Points
    colour: str
    """That of its body."""
    islands: list[Points]
    behind: list["Brushstroke"]
    front: list["Brushstroke"]
    start_picture: str

    @property
    def scenery(self) -> list[Points]:
        """A line along each path that is painted behind the body or in front of it, and round each island."""
        painted = [line for stroke in (*self.behind, *self.front) for line in _flatten(stroke.path)]
        return painted + [np.append(island, island[0]) for island in self.islands]


@cache
def illustration(name: str) -> Illustration:
    """The drawing of this name."""
    import svgelements

    from tileart.geometry.svg_paths import brushstrokes_in, placed_path_of

    drawing = svgelements.SVG.parse(str(Path(__file__).with_name(f"{name}.svg")))
    body = drawing.get_element_by_id("body")
    (outline,) = _flatten(placed_path_of(body))
    return Illustration(
        body=outline,
        colour=body.fill.hexrgb,
        islands=_flatten(placed_path_of(drawing.get_element_by_id("islands"))),
        behind=list(brushstrokes_in(drawing.get_element_by_id("behind"))),
        front=list(brushstrokes_in(drawing.get_element_by_id("front"))),
        start_picture=drawing.values["data-pair"],
    )


def _flatten(path: paths.Path) -> list[Points]:
    return [as_points(np.array(paths.flatten(part, _TOLERANCE))) for part in paths.subpaths(path)]
