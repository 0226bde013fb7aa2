"""The chapters of a book that lists none, written as a config would have them."""

from itertools import combinations_with_replacement

from pydantic import JsonValue

from tileart.artwork.end_pictures import PAIRS
from tileart.products.book.ages import YOUNGEST, AgeRange
from tileart.products.book.words import BookWords, ChapterTitles
from tileart.products.handout.ages import age_of
from tileart.runtime.randomness import Rng

_Chapter = dict[str, object]

_TOP_TO_BOTTOM = {"start": "top", "finish": "bottom"}
_FROM_CORNER_TO_CORNER = {"start": "auto"}
"""A book's ends go anywhere unless a chapter says. At a block's sides, they would be far from their pictures."""
# Between them, these three have each of our drawings once. The last ends with the roomiest, for the most cells.
_ANIMALS = ["cat", "dog", "rabbit", "fish", "duck", "turtle", "owl", "snail"]
_JOURNEYS = ["castle", "car", "train", "boat", "rocket", "tree", "snowman"]
_FINALE = ["dinosaur", "elephant", "whale", "egg", "butterfly", "apple", "pumpkin"]
_PLAIN_SHAPES = ["heart", "star", "circle", "flower", "diamond", "hexagon", "cross", "octagon"]
_HONEYCOMBS = ["heart", "flower", "star", "circle", "cross", "octagon", "ring"]
_SHORT_WORDS = ("cat", "dog", "bee", "car", "frog", "crab", "boat", "chick")
_LONGER_WORDS = ("bear", "mouse", "ghost", "rocket", "rabbit", "dragon", "monkey", "penguin")
"""Each names the picture at its maze's start, which is the clue."""
_FIRST_COUNTS = [[1, 2, "…", 10], [1, 2, "…", 12], [10, 9, "…", 1], [1, 2, "…", 15], [1, 2, "…", 20]]
_LATER_COUNTS = [[1, 2, "…", 20], [20, 19, "…", 1], [2, 4, "…", 24], [10, 20, "…", 100], [5, 10, "…", 60]]

# The least age for each kind of maze.
_SPELLS = 5
_ADDS = 6
_CROSSES_BRIDGES = 6
_SKIP_COUNTS = 7
_SPELLS_LONGER_WORDS = 8
_MULTIPLIES = 9
_TAKES_A_GRADES_SIZE = 7
"""A stated grade sets a maze's size, which is too large for anyone younger."""

_SUMS = 28
"""They make four mazes of seven each. With a row of questions more than the others, one would be drawn smaller."""


def for_any_age(titles: ChapterTitles) -> list[JsonValue]:
    """Three chapters of plain mazes."""
    grades = ((titles.easy, "1..3"), (titles.medium, "4..6"), (titles.hard, "7..9"))
    return [{"title": title, "count": 11, "difficulty": difficulty} for title, difficulty in grades]


def for_ages(ages: AgeRange, words: BookWords) -> list[_Chapter]:
    """Chapters that rise through these ages, and come to about 100 pages."""
    if not ages.has_children:
        return _for_older_solvers(words)
    if ages.youngest == ages.oldest:  # such a book still starts gently, and ends with a stretch
        ages = AgeRange(max(ages.youngest - 1, YOUNGEST), ages.oldest + 1)
    themes = (_paths, _animals, _numbers, _rings, _journeys, _spelling, _honeycombs, _sums, _bridges, _finale)
    chapter_ages = ages.spread(len(themes))
    chapters = [theme(age, words) | {"age": age} for theme, age in zip(themes, chapter_ages, strict=True)]
    # Bridges are a new idea, so they start gently, and the finale is a stretch.
    before_bridges, at_bridges, at_finale = chapter_ages[-3:]
    if before_bridges >= _TAKES_A_GRADES_SIZE:
        chapters[-2] |= _rising(before_bridges, at_bridges)
        chapters[-1] |= _rising(at_finale + 1, at_finale + 2)
    return chapters


def _for_older_solvers(words: BookWords) -> list[_Chapter]:
    """Chapters with no drawings and no lessons."""
    titles = words.titles
    return [
        {"title": titles.paths, "count": 13, "difficulty": "3..6"},
        {"title": titles.shapes, "count": 7, "difficulty": "4..6", "grid": {"mask": _PLAIN_SHAPES}},
        {"title": titles.rings, "count": 13, "difficulty": "5..7", "grid": {"lattice": "round"}},
        {"title": titles.honeycombs, "count": 13, "difficulty": "5..8", "grid": {"lattice": "hex"}},
        {"title": titles.bridges, "count": 13, "difficulty": "6..8", "generator": {"weave": 0.6}},
        {"title": titles.finale, "count": 13, "difficulty": "8..10"},
    ]


def _paths(age: int, words: BookWords) -> _Chapter:
    return {"title": words.titles.paths, "count": 10, "generator": _TOP_TO_BOTTOM}


def _animals(age: int, words: BookWords) -> _Chapter:
    return _in_drawings(words.titles.animals, _ANIMALS)


def _journeys(age: int, words: BookWords) -> _Chapter:
    return _in_drawings(words.titles.journeys, _JOURNEYS)


def _finale(age: int, words: BookWords) -> _Chapter:
    return _in_drawings(words.titles.finale, _FINALE) | {"generator": _FROM_CORNER_TO_CORNER}


def _in_drawings(title: str, drawings: list[str]) -> _Chapter:
    # Walls leave more of a drawing to be seen than paths do.
    return {"title": title, "count": len(drawings), "grid": {"mask": drawings}, "style": "walls"}


def _numbers(age: int, words: BookWords) -> _Chapter:
    lesson: dict[str, object] = {"sequence": _FIRST_COUNTS if age < _ADDS else _LATER_COUNTS}
    if age >= _MULTIPLIES:
        lesson = {"multiples": [3, 4, 6, 7, 8]}
    elif age >= _SKIP_COUNTS:
        lesson = {"multiples": [2, 10, 5, 3, 4]}
    return {"title": words.titles.numbers, "count": 5, "lesson": lesson, "generator": _TOP_TO_BOTTOM}


def _rings(age: int, words: BookWords) -> _Chapter:
    # In the centre, the picture at the finish would be too small to enjoy.
    return {"title": words.titles.rings, "count": 9, "grid": {"lattice": "round"}, "generator": _TOP_TO_BOTTOM}


def _spelling(age: int, words: BookWords) -> _Chapter:
    if age < _SPELLS:
        return {"title": words.titles.shapes, "count": len(_PLAIN_SHAPES), "grid": {"mask": _PLAIN_SHAPES}}
    starts = _LONGER_WORDS if age >= _SPELLS_LONGER_WORDS else _SHORT_WORDS
    # A translation may have an article before its noun.
    nouns = [(words.pictures.get(start) or start).split()[-1] for start in starts]
    pictures = tuple((start, PAIRS[start]) for start in starts)
    return {
        "title": words.titles.spelling,
        "count": len(starts),
        "lesson": {"spell": nouns},
        "pictures": pictures,
        "generator": _TOP_TO_BOTTOM,
    }


def _honeycombs(age: int, words: BookWords) -> _Chapter:
    grid = {"lattice": "hex", "mask": _HONEYCOMBS}
    return {"title": words.titles.honeycombs, "count": len(_HONEYCOMBS), "grid": grid, **_paths_for_children(age)}


def _sums(age: int, words: BookWords) -> _Chapter:
    if age < _ADDS:
        return {"title": words.titles.walls, "count": 4, "style": "walls"}
    # Between walls, the answers have more room than on paths.
    return {
        "title": words.titles.sums,
        "count": 4,
        "lesson": {"quiz": _questions(age)},
        "style": "walls",
        "generator": _TOP_TO_BOTTOM,
    }


def _questions(age: int) -> list[tuple[str, int]]:
    """Different sums with their answers, in a mixed order."""
    if age >= _MULTIPLIES:
        factors = combinations_with_replacement(range(2, 10), 2)
        sums = [(f"{smaller} × {larger}", smaller * larger) for smaller, larger in factors]
    else:
        largest_sum = 12 if age == _ADDS else 18
        terms = combinations_with_replacement(range(1, 10), 2)
        sums = [
            (f"{larger} + {smaller}", larger + smaller) for smaller, larger in terms if larger + smaller <= largest_sum
        ]
    rng = Rng(age)
    return [sums.pop(rng.below(len(sums))) for _ in range(_SUMS)]


def _bridges(age: int, words: BookWords) -> _Chapter:
    if age < _CROSSES_BRIDGES:
        return {"title": words.titles.twists, "count": 10, "generator": _FROM_CORNER_TO_CORNER}
    weave = {"weave": 0.3, **_FROM_CORNER_TO_CORNER}
    return {"title": words.titles.bridges, "count": 10, "generator": weave, **_paths_for_children(age)}


def _rising(first_age: int, last_age: int) -> _Chapter:
    """The difficulty of a chapter whose mazes grow from what suits one age to what suits another."""
    return {"difficulty": f"{age_of(first_age).grade}..{age_of(last_age).grade}"}


def _paths_for_children(age: int) -> _Chapter:
    """Paths have colour between them, which walls lack. Older solvers' cells are too small for them."""
    return {"style": "pipes"} if age_of(age).is_young else {}
