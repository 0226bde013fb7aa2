"""Mazes as a handout's puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import Colour, grey, mix
from tileart.drawing.fonts import MEDIUM
from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.model.levels import Level, as_grade
from tileart.model.tiling import Maze, Tiling, fills_a_rectangle
from tileart.products import figure
from tileart.products.base import Setup
from tileart.products.figure.end_names import name_ends
from tileart.products.figure.signs import SignType, sign_texts
from tileart.products.handout import lesson_blocks, practice, timetable
from tileart.products.handout.class_list import ListedPupil
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.series import PrintedPuzzle, Series
from tileart.products.handout.template import instruction_style
from tileart.products.handout.words import Words
from tileart.products.interior import in_black_ink
from tileart.products.kdp import FINE_LINE
from tileart.runtime.feedback import warn
from tileart.styles import STYLES
from tileart.styles.base import StyleOptions
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.text.options import childrens_font
from tileart.typeset.arrangements import AtFoot
from tileart.typeset.blocks import Figure, draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.scale import LABEL

PENCIL = 3.0
"""The narrowest corridor, in millimetres, that a pencil can follow without touching the walls."""
_LEAST_SIGN = 3.2
_LEAST_SIGN_FOR_THE_YOUNG = 4.2
"""Both are sizes of type, in millimetres: about 9 pt and 12 pt."""
_KEY_WALLS = 0.56
"""How far a key's walls fade towards the paper, so that its route stands out even in black and white."""
_WALL_SHARE = 0.075
_MOST_FOR_WALL = 0.3
"""The usual thickness of a wall and the greatest, as shares of a cell."""
_THINNEST_WALL = 0.35
_THICKEST_WALL = 0.8
_THICKEST_WALL_FOR_CHILDREN = 1.5
"""These three are in millimetres."""
_SLOT_ASPECT = 1.45
"""An upright slot is about this many times as tall as it is wide."""
_CELLS_TO_A_SIGN = 3.5
"""A key's cell that holds a sign needs as much room as so many plain ones."""
_WIDE_PLACE = 140.0
_TASK_IN_A_WIDE_PLACE = 1.2
"""In a place of more millimetres than that, a lesson's words are so much larger than body text."""
_END_NAME, _END_NAME_BY_A_PICTURE = 0.6, 0.78
"""Its size, as a share of `figure.arrow_room`."""
_TINTS = ("#cfe8f7", "#d6efc7", "#ffe2b8", "#f9d5dc", "#e0d8f3", "#fbeeb0", "#c9ece4")
"""What lies between the paths, by turns, on pages that have pictures in colour."""


def has_bridges(tiling: Tiling) -> bool:
    """Whether any path passes over another. A small weave may have none that does."""
    return bool(tiling.bridges.any())


def series(options: HandoutOptions, setup: Setup, tilings: Sequence[Tiling]) -> Series:
    """The mazes as puzzles, each with its level and the pictures at its ends."""
    mazes = [maze_on_page(options, setup, tiling, place) for place, tiling in enumerate(tilings)]

    def instructions(places: Sequence[int]) -> str:
        if options.instructions is not None:
            return options.instructions
        return _instructions(options.words, [mazes[place] for place in places])

    stated_levels = set(options.stated_levels)
    puzzles = []
    for maze in mazes:
        # A level that only the age chose is not printed.
        is_by_age = maze.maze.level == options.age_grade and maze.maze.level not in stated_levels
        puzzles.append(maze.as_puzzle(shows_level=not is_by_age))
    title = options.words.title if options.title is None else options.title
    return Series(title, options.words.maze, instructions, puzzles)


def maze_on_page(options: HandoutOptions, setup: Setup, tiling: Tiling, place: int) -> "MazeOnPage":
    """The maze at this place in a handout, with the pictures and the tint whose turn it is."""
    look = setup.look
    pair = options.pair_for(place, tiling.silhouette)
    tint: Colour | None = _TINTS[place % len(_TINTS)] if pair and not look.palette.has_light_ink else None
    walls = STYLES["walls"]
    # Plain walls are for a photocopier or black ink, unless a book is in colour. A drawing has colours of its own.
    is_in_a_colour_book = options.book and options.book.ink not in (None, "black")
    is_in_colour = (is_in_a_colour_book or look.style is not walls) and tiling.silhouette not in ILLUSTRATIONS
    if tiling.maze and tiling.maze.has_rule and setup.situation.style_gives_way:
        # Paths on every side would crowd the stepping stones, so these lie on an open floor.
        shared = {key: getattr(look.options, key) for key in StyleOptions.model_fields}
        look = replace(look, style=walls, options=walls.options.model_construct(**shared))
    if is_in_colour and look.style is walls:
        look = look.with_context(floor=tint)
    pupil = timetable.pupil_at(options, place)
    return MazeOnPage(options, tiling, look.with_medium(is_for_pencil=True, tint=tint), pair, pupil)


def _instructions(words: Words, mazes: Sequence["MazeOnPage"]) -> str:
    """What to do on a page with these mazes."""
    pair = mazes[0].pair if len({maze.pair for maze in mazes}) == 1 else None
    if pair and isinstance(pair[0], str) and isinstance(pair[1], str):
        start, finish = (words.pictures.get(name, name) for name in (pair[0], pair[1]))
        task = words.help.replace("{start}", start).replace("{finish}", finish)
    else:
        task = words.walls if mazes[0].look.wall_of(mazes[0].tiling) else words.paths
    # A lesson has its own task, which stands with its maze.
    sentences = [] if all(maze.maze.lesson for maze in mazes) else [task]
    if any(has_bridges(maze.tiling) for maze in mazes):
        sentences.append(words.bridges)
    if any(maze.maze.reveals for maze in mazes):
        sentences.append(words.reveal)
    return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class MazeOnPage:
    """One maze, with all that decides how it and its key are drawn."""

    options: HandoutOptions
    tiling: Tiling
    look: Look
    pair: Pair | None
    pupil: ListedPupil | None

    @property
    def maze(self) -> Maze:
        assert self.tiling.maze
        return self.tiling.maze

    def as_puzzle(self, shows_level: bool) -> PrintedPuzzle:
        """The maze as a series holds it."""
        words = self.options.words
        lesson = self.maze.lesson
        level = self.maze.level if shows_level else None
        extent = figure.extent(self.tiling)
        across = max(extent.width, extent.height / _SLOT_ASPECT) / self.tiling.geometry.typical_shape.passage
        return PrintedPuzzle(
            draw=self.draw,
            draw_key=self.draw_key,
            level=_word_for(level, words),
            grade=as_grade(level),
            code=self.maze.code or "",
            title=lesson_blocks.title_of(lesson, words) if lesson and self.options.title is None else "",
            cells_across=across * _CELLS_TO_A_SIGN if self.maze.signs else across,
        )

    def draw(self, frame: Frame) -> list[Item]:
        """The maze as large as the frame holds, between the task and the written work of any lesson."""
        lesson = self.maze.lesson
        if not lesson:
            return self._draw_maze(frame)
        words = self.options.words
        style = instruction_style(self.options, frame.width)
        if frame.width > _WIDE_PLACE:
            style = replace(style, ratio=max(style.ratio, _TASK_IN_A_WIDE_PLACE))
        clue = self.options.clue_to(lesson, self.pupil)
        below = [lesson_blocks.under_maze(lesson, words, style)]
        if self.options.has_practice:
            below.append(practice.practice_block(self.maze, words, style))
        above = lesson_blocks.above_maze(lesson, words, style, frame, clue)
        items, _ = draw_in(frame, [above, AtFoot(below, above=Figure(self._draw_maze))])
        return items

    def draw_key(self, frame: Frame) -> list[Item]:
        """The same for its key, which has thin pale walls, the route, and the answer of any lesson."""
        lesson = self.maze.lesson
        if not lesson:
            return self._draw_solved(frame)
        exercises = practice.exercises(self.maze) if self.options.has_practice else []
        answer = lesson_blocks.answer_of(lesson, self.options.words, frame, exercises)
        items, _ = draw_in(frame, [answer, Figure(self._draw_solved)])
        return items

    def _draw_maze(self, frame: Frame) -> list[Item]:
        options, tiling, box = self.options, self.tiling, frame.box
        cell = self._fit(self.look.with_medium(wall_width=0.1), box).size
        thickest = _THICKEST_WALL_FOR_CHILDREN if options.age else _THICKEST_WALL
        # The walls' thickness follows from the cells' size, and then changes it a little.
        look = _with_walls(self.look, min(max(_WALL_SHARE * cell, _THINNEST_WALL), thickest), cell)
        placed = self._fit(look, box)

        # A shape that has a page to itself stays in the middle of it, and so does any such maze in a book.
        stays_in_middle = options.per_page == 1 and (options.book or self.maze.lesson or not fills_a_rectangle(tiling))
        if not (self.pair or stays_in_middle):
            placed = _move_to_top(placed, look, box)
        sign_type = self._sign_type(frame)
        self._warn_if_too_small(placed, look, sign_type)

        name_size = (_END_NAME_BY_A_PICTURE if self.pair else _END_NAME) * figure.arrow_room(box)
        style = replace(LABEL, ratio=name_size / frame.scale.body)
        start, finish = (frame.scale.text(name, style) for name in (options.words.start, options.words.finish))
        items = figure.draw(placed, look, bold=True, sign_type=sign_type)
        return self._in_its_ink(items + name_ends(placed, self.maze, look, box, (start, finish)))

    def _fit(self, look: Look, box: Box) -> figure.FittedLayout:
        if self.options.book and not self.pair:
            # A book's ends move from maze to maze, and its mazes must still be of one size.
            return figure.fit_with_room_all_round(self.tiling, box, look)
        return figure.fit(self.tiling, box, look, pictures=self.pair)

    def _draw_solved(self, frame: Frame) -> list[Item]:
        box = frame.box
        cell = figure.fit_with_room_all_round(self.tiling, box, self.look.with_medium(wall_width=0.1)).size
        look = _with_walls(self.look, FINE_LINE, cell)
        paper, ink, *others = look.palette.colours
        look = look.with_context(palette=Palette((paper, mix(ink, paper, _KEY_WALLS), *(others or [ink]))))
        look = look.with_medium(tint=self.look.context.tint)
        placed = _move_to_top(figure.fit_with_room_all_round(self.tiling, box, look), look, box)
        return self._in_its_ink(figure.draw(placed, look, solution=True, bold=True, sign_type=self._sign_type(frame)))

    def _sign_type(self, frame: Frame) -> SignType:
        font = MEDIUM.as_fallback_for(self.options.font or childrens_font())
        return SignType(replace(frame.scale.text(""), font=font), self.options.words.letters)

    def _warn_if_too_small(self, placed: figure.FittedLayout, look: Look, sign_type: SignType) -> None:
        remedy = "use fewer cells, fewer mazes to a page, or a larger page"
        look = look.suited_to(self.tiling)
        if look.corridor.width * placed.size < PENCIL:
            warn(f"some corridors are under {PENCIL:g} mm wide, which is narrow for a pencil; {remedy}")
        sizes = sorted(text.size for text in sign_texts(placed, self.maze, look, sign_type).values())
        least = _LEAST_SIGN_FOR_THE_YOUNG if self.options.is_for_the_young else _LEAST_SIGN
        if sizes and sizes[len(sizes) // 2] < least:
            warn(f"the lesson's signs are under {least:g} mm tall, which is small to read; {remedy}")

    def _in_its_ink(self, items: list[Item]) -> list[Item]:
        book = self.options.book
        is_grey = all(grey(colour) == colour for colour in self.look.palette.colours)
        if book and is_grey and book.ink in (None, "black"):
            # The marks at the ends and the route must not make it a book in colour.
            return [in_black_ink(item) for item in items]
        return items


def _word_for(level: Level | None, words: Words) -> str:
    """What stands before a level's pips."""
    if isinstance(level, str):
        return str(getattr(words, level))
    return words.level if level else ""


def _with_walls(look: Look, thickness: float, cell: float) -> Look:
    return look.with_medium(wall_width=min(thickness / cell, _MOST_FOR_WALL))


def _move_to_top(placed: figure.FittedLayout, look: Look, box: Box) -> figure.FittedLayout:
    """Move a maze that is shorter than its box up, so that it stays with its caption."""
    slack = placed.box.top - figure.rim_width(placed, look) - figure.arrow_room(box) - box.top
    x, y = placed.at
    return replace(placed, at=(x, y - max(slack, 0)))
