"""Shapes that stand for the paper itself."""

from tileart.drawing.model import Shape


class Bare(Shape):
    """A printer paints it like any shape. A plotter leaves it bare, whatever its colour."""
