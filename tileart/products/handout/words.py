"""The words that a handout prints by itself, and which kinds of puzzle print each."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from tileart.artwork.end_pictures import NAMES
from tileart.model.lessons import LETTERS
from tileart.runtime.options import Line, Options, pick


def _with_known_pictures(value: object) -> object:
    return {pick(name, NAMES, "picture"): word for name, word in value.items()} if isinstance(value, dict) else value


class Words(Options):
    """Every word that a handout prints by itself. An empty one is left out."""

    name: Line = Field("Name", description="Before the line for the solver's name.")
    date: Line = Field("Date", description="Before the line for the date.")
    maze: Line = Field("Maze", description="Before each puzzle's number.")
    title: Line = Field("Find the way through", description="The heading of a page of mazes, if it has no `title`.")
    start: Line = Field("Start", description="By a maze's start.")
    finish: Line = Field("Finish", description="By its finish.")
    walls: Line = Field(
        "Draw a line from the start to the finish without crossing a wall.", description="The task, among walls."
    )
    paths: Line = Field("Follow the paths from the start to the finish.", description="The task, on paths.")
    help: Line = Field(
        "Help the {start} find the way to the {finish}.", description="The task, with the names of two `pictures`."
    )
    pictures: Annotated[dict[str, Line], BeforeValidator(_with_known_pictures)] = Field(
        default_factory=dict, description="Your names for the pictures, such as `{mouse: la souris}`."
    )
    bridges: Line = Field("Go over and under the bridges.", description="After the task, in a weave.")
    reveal: Line = Field(
        "Then colour in your route to see what it hides.", description="After it, if the route draws a picture."
    )
    spell: Line = Field(
        "Collect the letters on your way, and write the word.", description="Over a maze that spells a word."
    )
    clue: Line = Field("Clue:", description="Before any clue to that word.")
    multiples: Line = Field(
        "Move along the lines. Step only on multiples of {number}, in any order: {sequence}",
        description="Over a maze of multiples.",
    )
    sequence: Line = Field(
        "Move along the lines. Step on these in order: {sequence}", description="Over a maze that follows a sequence."
    )
    quiz: Line = Field("Answer each question. Your answers show the way.", description="Over a quiz.")
    spell_title: Line = Field("Spelling maze", description="In place of `title`, over such a lesson.")
    multiples_title: Line = Field("Times table maze", description="The same.")
    sequence_title: Line = Field("What comes next?", description="The same.")
    quiz_title: Line = Field("Quiz maze", description="The same.")
    spell_again: Line = Field("Cover the word, and write it twice more.", description="Its `practice`.")
    spell_sentence: Line = Field("Write a sentence with it.", description="The same.")
    multiples_practice: Line = Field("Fill in the missing numbers.", description="The same.")
    sequence_practice: Line = Field("What comes after the finish? Write the next four.", description="The same.")
    letters: Annotated[Line, Field(min_length=len(LETTERS), max_length=len(LETTERS))] = Field(
        LETTERS, description="Eight letters, which stand for a quiz's long answers, or for questions about numbers."
    )
    puzzle: Line = Field("Puzzle", description="Before the number of a puzzle that is not a maze.")
    cut: Line = Field("Tiles to cut out", description="The heading of a kit's tiles.")
    scale: Line = Field("Print at 100%: this bar is 50 mm long.", description="Over a kit's scale bar.")
    page: Line = Field("Page", description="Before the page number.")
    code: Line = Field("Code", description="Before each maze's code.")
    answers: Line = Field("Answers", description="The heading of the answer pages.")
    overview: Line = Field("Plan for the week", description="The heading of the teacher's page about `days`.")
    easy: Line = Field("Easy", description="A level's name.")
    medium: Line = Field("Medium", description="A level's name.")
    hard: Line = Field("Hard", description="A level's name.")
    expert: Line = Field("Expert", description="A level's name.")
    level: Line = Field("Level", description="Before the pips that show a grade.")
    tasks: Line = Field("Tasks", description="The heading of the tasks.")
    pieces: Line = Field("Pieces", description="Over the polyominoes that are still to be placed.")
    fill: Line = Field(
        "Fill the shape with the pieces.", description="The task, where polyominoes must cover every cell."
    )
    fit: Line = Field(
        "Fit all the pieces into the shape. Some spaces may stay empty.", description="The task, where they need not."
    )
    turning: Line = Field("You may turn them.", description="The rule for polyominoes that may rotate.")
    no_turning: Line = Field("Do not turn them.", description="The rule for those that may not.")
    flipping: Line = Field("You may flip them over.", description="The rule for polyominoes that may be reflected.")
    no_flipping: Line = Field("Do not flip them over.", description="The rule for those that may not.")

    @property
    def texts(self) -> list[str]:
        """All of them."""
        return [word for word in dict(self).values() if isinstance(word, str)] + [*self.pictures.values()]


def settings_of_words(*words: str) -> list[str]:
    """The full names of these keys of `words`."""
    return [f"product.words.{word}" for word in words]


TITLE_WORDS = settings_of_words("title", "spell_title", "multiples_title", "sequence_title", "quiz_title")
PRACTICE_WORDS = settings_of_words("spell_again", "spell_sentence", "multiples_practice", "sequence_practice")
LESSON_WORDS = [
    *settings_of_words("spell", "clue", "multiples", "sequence", "quiz", "letters", "overview"),
    *PRACTICE_WORDS,
]
TASK_WORDS = settings_of_words("walls", "paths", "help", "pictures", "bridges", "reveal")
MAZE_WORDS = [
    *settings_of_words("maze", "start", "finish", "code", "easy", "medium", "hard", "expert", "level"),
    *TITLE_WORDS,
    *TASK_WORDS,
    *LESSON_WORDS,
]
KIT_WORDS = settings_of_words("cut", "scale")
RULE_WORDS = settings_of_words("fill", "fit", "turning", "no_turning", "flipping", "no_flipping")
PACKING_WORDS = [*settings_of_words("pieces"), *RULE_WORDS]
