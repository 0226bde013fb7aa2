"""How many cells suit a lesson, and how many it can have."""

from tileart.model.lessons import Lesson, Multiples, Quiz, Spelling, Succession

MOST_CELLS = 2500
_LEAST_CELL = {Spelling: 12.0, Multiples: 13.0, Succession: 13.0, Quiz: 13.0}
"""In millimetres: the cell that holds a sign which can be read at arm's length."""
_WIDER_FOR_A_SIGN = 1.6
"""A cell with a sign is at least so many times as wide as the narrowest that suits the solver's pencil."""
_HEIGHT_LEFT = {Spelling: 0.8, Quiz: 0.75}
_CELLS_FOR_A_LETTER = 4
_CELLS_FOR_A_TERM = 3.2
_CELLS_FOR_A_QUESTION = 17
_FEWEST_CELLS = 20
_FEWEST_TO_SPELL = 30
_MOST_CELLS_OF_A_RULE = 110
_SHARE_FOR_A_SEQUENCE = 0.55
"""Its numbers grow at every step, so it has fewer cells than a times table."""


def least_cell_for(lesson: Lesson, least_plain_cell: float) -> float:
    """The width in millimetres below which a cell is too small for this lesson's signs."""
    return max(_LEAST_CELL[type(lesson)], _WIDER_FOR_A_SIGN * least_plain_cell)


def height_left_by(lesson: Lesson | None) -> float:
    """The share of its height that a maze keeps, once any boxes or questions stand under it."""
    return _HEIGHT_LEFT[type(lesson)] if isinstance(lesson, Spelling | Quiz) else 1


def cells_for(lesson: Lesson, plain_cells: float, cells_that_fit: float) -> float:
    """About how many cells suit a lesson, given how many a plain maze would have, and how many leave room for signs."""
    match lesson:
        case Spelling():
            return max(min(plain_cells, cells_that_fit), _CELLS_FOR_A_LETTER * len(lesson.letters), _FEWEST_TO_SPELL)
        case Quiz():
            return max(min(plain_cells, cells_that_fit), _CELLS_FOR_A_QUESTION * len(lesson.questions))
        case Succession(shown=0):
            return max(_CELLS_FOR_A_TERM * len(lesson.terms), _FEWEST_CELLS)
    # Each cell of a rule is a sum to do, so its maze grows more slowly with the level.
    cells = 4.2 * plain_cells**0.55
    if isinstance(lesson, Succession):
        cells *= _SHARE_FOR_A_SEQUENCE
    return max(min(cells, cells_that_fit, _MOST_CELLS_OF_A_RULE), _FEWEST_CELLS)
