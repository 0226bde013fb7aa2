"""A word's letters along a maze's route, with decoys on its wrong turns.

Where it can, a letter stands just past a fork, and the wrong turn there begins with its *rival*: a letter that a
speller might put in its place. So the way is found by knowing how the word is spelt.
"""

from collections.abc import Container
from itertools import pairwise

import numpy as np

from tileart.generators.lessons.board import Board, too_small
from tileart.geometry.arrays import Bools, Ints
from tileart.model.lessons import Sign, Spelling
from tileart.model.tiling import Maze
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import flood

_COMMON_LETTERS = "aeiostrnlhdcmpbgu"
_VOWELS = "aeiou"
_ALIKE = ("ae", "ei", "iy", "aou", "ck", "csz", "bdp", "dt", "fv", "gj", "mn", "rw")
_FEWEST_DECOYS = 4
_DECOYS_TO_A_LETTER = 1.4
_CELLS_TO_A_DECOY = 3
"""At least so many cells off the route go to each."""
_SMALL_CELL = 0.8
"""A sign keeps out of a cell that has less than this share of the usual room, if it can."""


def has_room_for(spelling: Spelling, maze: Maze, is_bridge: Bools) -> bool:
    """Whether the maze's route has a cell for each letter."""
    return len(_places_on_route(maze, is_bridge)) >= len(spelling.letters)


def spell(spelling: Spelling, board: Board, maze: Maze, sides: Ints, is_bridge: Bools, rng: Rng) -> tuple[Sign, ...]:
    """The signs for a maze with these paths."""
    letters = spelling.letters
    places = _places_on_route(maze, is_bridge)
    if len(places) < len(letters):
        raise too_small(board, f"a route with the {len(letters)} letters of '{spelling.word}'")
    is_roomy = _roomy_cells(board)
    roomy_places = [place for place in places if is_roomy[place]]
    if len(roomy_places) >= len(letters):
        places = roomy_places
    route = maze.solution[:, 0] * board.grid.columns + maze.solution[:, 1]
    depths = flood(sides, board.grid.geometry, np.unique(route)).distance  # a route may cross a bridge twice
    may_hold_decoy = (depths > 0) & ~is_bridge.ravel() & is_roomy
    turn_beside = _wrong_turns(route.tolist(), sides, board, may_hold_decoy)

    texts = dict(zip(_choose_places(places, turn_beside, len(letters)), letters, strict=True))
    for number, cell in enumerate(list(texts)):
        rivals = _rivals(letters, number)
        if cell in turn_beside and rivals:
            texts[turn_beside[cell]] = rng.choice(rivals)
            may_hold_decoy[turn_beside[cell]] = False

    wanted = max(round(_DECOYS_TO_A_LETTER * len(letters)), _FEWEST_DECOYS)
    most = max(int((depths > 0).sum()) // _CELLS_TO_A_DECOY, 1)
    count = min(wanted, most) - (len(texts) - len(letters))
    pool = _decoy_letters(letters)
    for cell in _spread_out(np.flatnonzero(may_hold_decoy), list(texts), count, board, rng):
        texts[cell] = rng.choice(pool)
    return board.signs(texts)


def _wrong_turns(route: list[int], sides: Ints, board: Board, may_hold_decoy: Bools) -> dict[int, int]:
    """For each cell of the route that is just past a fork, the first cell of a wrong turn at that fork."""
    neighbours = board.grid.neighbours()
    turns = {}
    for fork, onward in pairwise(route):
        for side, cell in enumerate(neighbours[fork].tolist()):
            if sides.flat[fork] >> side & 1 and may_hold_decoy[cell]:
                turns[onward] = cell
    return turns


def _choose_places(places: list[int], past_forks: Container[int], count: int) -> list[int]:
    """One place in each of so many equal stretches of the route: past a fork if it has one, and near its middle."""
    chosen = []
    for number in range(count):
        stretch = places[number * len(places) // count : (number + 1) * len(places) // count]
        from_middle = sorted(stretch, key=lambda place: abs(2 * stretch.index(place) + 1 - len(stretch)))
        chosen.append(next((place for place in from_middle if place in past_forks), from_middle[0]))
    return chosen


def _rivals(letters: list[str], place: int) -> list[str]:
    """What might be written for the letter at this place: the next one, or one that sounds or looks like it."""
    letter = letters[place]
    in_case = str.upper if letter.isupper() else str.lower
    following = [in_case(other) for other in letters[place + 1 : place + 2]]
    alike = [in_case(other) for group in _ALIKE if letter.lower() in group for other in group]
    if {letter.lower(), "".join(following).lower()} <= set(_VOWELS) and following != [letter]:
        return following  # as in "freind"
    return [other for other in alike if other != letter] or [other for other in following if other != letter]


def _places_on_route(maze: Maze, is_bridge: Bools) -> list[int]:
    """The numbers of the route's cells that a letter can stand in. An end within the maze has its own mark."""
    marked = [end.cell for end in (maze.start, maze.finish) if end.opening is None]
    cells = [(row, column) for row, column in maze.solution.tolist()]
    return [
        row * is_bridge.shape[1] + column
        for row, column in cells
        if not is_bridge[row, column] and (row, column) not in marked
    ]


def _roomy_cells(board: Board) -> Bools:
    """For each cell's number, whether it is about as large as the largest that are common."""
    widths = board.grid.widths()
    usual = np.percentile(widths[board.grid.inside], 60, method="lower")
    return np.asarray(widths.ravel() >= _SMALL_CELL * usual)


def _decoy_letters(letters: list[str]) -> list[str]:
    """The word's own letters and, if it is in the Latin alphabet, common ones of its usual case."""
    capitals = sum(letter.isupper() for letter in letters)
    in_case = str.upper if 2 * capitals > len(letters) else str.lower
    own = [in_case(letter) for letter in letters]
    if not any(letter.isascii() and letter.isalpha() for letter in letters):
        return own
    return own * (1 + len(_COMMON_LETTERS) // len(own)) + list(in_case(_COMMON_LETTERS))


def _spread_out(cells: Ints, taken: list[int], count: int, board: Board, rng: Rng) -> list[int]:
    """So many of these cells. Of a few that are picked at random, each is the furthest from all signs so far."""
    centres = board.grid.geometry.centres.ravel()
    chosen: list[int] = []
    for _ in range(min(count, len(cells))):
        few = cells[rng.order(len(cells))[: 2 * _FEWEST_DECOYS]]
        distances = np.abs(centres[few, None] - centres[taken + chosen]).min(axis=1).round(6)
        chosen.append(int(few[distances.argmax()]))
        cells = cells[cells != chosen[-1]]
    return chosen
