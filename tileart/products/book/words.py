"""The words that a book prints by itself, besides a handout's."""

from pydantic import Field

from tileart.products.handout.words import Words
from tileart.runtime.options import Line, Lines, Options


class ChapterTitles(Options):
    """The titles of the chapters of a book that lists none."""

    easy: Line = Field("Warming up", description="With no `age`, the first.")
    medium: Line = Field("Finding your way", description="The second.")
    hard: Line = Field("Properly lost", description="The third.")
    paths: Line = Field("First steps", description="With an `age`: plain mazes.")
    animals: Line = Field("Animal friends", description="Mazes in animals.")
    numbers: Line = Field("Number trails", description="Counting, or multiples.")
    rings: Line = Field("Round and round", description="Round mazes.")
    journeys: Line = Field("Out and about", description="Mazes in vehicles and places.")
    spelling: Line = Field("Word hunt", description="Mazes that spell a word.")
    shapes: Line = Field("Hearts and stars", description="Mazes in plain shapes.")
    honeycombs: Line = Field("Squiggles", description="Mazes of hexagons.")
    sums: Line = Field("Super sums", description="Mazes with a sum at each fork.")
    walls: Line = Field("Mind the walls", description="Mazes of walls, for those too young for sums.")
    bridges: Line = Field("Over and under", description="Mazes with bridges.")
    twists: Line = Field("Twists and turns", description="Plain mazes, for those too young for bridges.")
    finale: Line = Field("The big challenge", description="The last and hardest mazes.")


class Topics(Options):
    """The topics of How to play. The first line of each is its heading, and an empty one is left out."""

    ends: Lines = Field(
        "Start and finish\nGo in at one arrow and come out at the other. "
        "Use a pencil: you will want to take some turns back.",
        description="For mazes with only arrows at their ends.",
    )
    pictures: Lines = Field(
        "Start and finish\nBegin at the picture marked {start}, and find the way to the one marked {finish}.",
        description="For mazes with pictures at their ends.",
    )
    walls: Lines = Field(
        "Walls\nDraw your route between the walls, and never cross one. At a dead end, go back and try another turn.",
        description="For mazes of walls.",
    )
    paths: Lines = Field(
        "Paths\nKeep your route on the paths. At a dead end, go back and try another turn.",
        description="For mazes of paths.",
    )
    bridges: Lines = Field(
        "Bridges\nWhere one path passes over another, go straight on, above or below. "
        "You cannot jump from one to the other.",
        description="For weaves.",
    )
    goals: Lines = Field(
        "Goals\nSome mazes finish inside. Find your way in to the star or the picture.",
        description="For mazes that finish inside.",
    )
    hidden: Lines = Field(
        "Hidden pictures\nSome routes draw a picture. When you are through, colour in your route to see it.",
        description="For routes that draw a picture.",
    )
    spell: Lines = Field(
        "Words\nThe letters on the right route spell a word. Write them in the boxes as you pass them.",
        description="For mazes that spell.",
    )
    sequence: Lines = Field(
        "Stepping stones\nStep from stone to stone, in the order that the top of the page gives.",
        description="For sequences.",
    )
    multiples: Lines = Field(
        "Times tables\nStep only on stones that are in the times table of the number at the top of the page.",
        description="For multiples.",
    )
    quiz: Lines = Field(
        "Questions\nA number at a fork stands for a question under the maze. Take the way with the right answer.",
        description="For quizzes.",
    )
    pieces: Lines = Field(
        "Pieces\nFill the shape with the pieces shown, with no overlaps. "
        "Any that are drawn in already stay where they are.",
        description="For polyominoes.",
    )
    tiles: Lines = Field(
        "Tiles\nPut one tile on each empty space, so that all the edges that touch are alike.",
        description="For edge puzzles.",
    )
    levels: Lines = Field(
        "Levels\nThe dots over a maze show its level. The more of them are filled, the harder it is.",
        description="For puzzles with pips.",
    )
    answers: Lines = Field(
        "Stuck?\nEach puzzle names the page of its answer. The answers begin on page {page}.",
        description="For every book.",
    )

    def for_the_young(self) -> "Topics":
        """The topics in simpler words, but for those that the author has written."""
        simpler = {name: text for name, text in _SIMPLER_TOPICS.items() if name not in self.model_fields_set}
        return self.model_copy(update=simpler)


_SIMPLER_TOPICS = {
    "ends": "Start and finish\nGo in at one arrow. Come out at the other!",
    "pictures": "Start and finish\nPut your pencil on {start}. Draw a line all the way to {finish}!",
    "walls": "Walls\nDo not cross a wall. No way through? Go back and try again.",
    "paths": "Paths\nStay on the path. If it stops, go back and try another.",
    "bridges": "Bridges\nGo straight over, or straight under. No jumping off!",
    "goals": "Find the middle\nSome mazes end inside. Look for the star or the picture.",
    "hidden": "Hidden pictures\nFind the way, then colour it in. What can you see?",
    "spell": "Words\nPick up the letters on your way. Write them in the boxes.",
    "sequence": "Stepping stones\nHop from stone to stone in the right order.",
    "multiples": "Times tables\nHop only on numbers in the times table.",
    "quiz": "Questions\nWork out the answer. It shows you which way to go.",
    "pieces": "Pieces\nFit all the pieces into the shape.",
    "tiles": "Tiles\nPut a tile on each space. Sides that touch must match.",
    "levels": "Levels\nMore black dots mean a trickier maze.",
    "answers": "Stuck?\nThe answers start on page {page}. Try first, then peek!",
}


class BookWords(Words):
    """The words that a book prints by itself, besides a handout's."""

    title: Line = Field("Mazes", description="The book's title, if it has no `title`.")
    contents: Line = Field("Contents", description="A heading.")
    how_to_play: Line = Field("How to play", description="A heading.")
    topics: Topics = Field(
        default_factory=Topics, description="What that page says. For the young, the defaults are simpler."
    )
    chapter: Line = Field("Chapter", description="Before a chapter's number.")
    titles: ChapterTitles = Field(default_factory=ChapterTitles, description="Of the default chapters.")
    notes: Line = Field("Notes", description="The heading of pages that make up the least that KDP binds.")
    answer_on: Line = Field("Answer on page", description="Over a puzzle, before its key's page.")
    mazes: Line = Field("mazes", description="After their number.")
    puzzles: Line = Field("puzzles", description="The same, where some are not mazes.")
    copyright: Line = Field("Copyright", description="Before the year and the author.")
    rights: Line = Field("All rights reserved.", description="Under them.")
    ages: Line = Field("Ages", description="On the cover, over the `age`.")
    blurb: Lines = Field(
        "Pick up a pencil and find the way! This book has {puzzles} for ages {ages}, "
        "to build patience, pencil control and thinking ahead. Stuck? Every answer is at the back.",
        description="On the back of a children's book, if it has no `blurb`.",
    )
    belongs_to: Line = Field("This book belongs to", description="The heading of that page.")
    well_done: Line = Field("Well done!", description="The heading of a certificate.")
    finished: Lines = Field("You found your way through the whole book.", description="Under it.")
