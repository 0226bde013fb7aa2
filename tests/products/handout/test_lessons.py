"""Mazes that teach, judged from their layout files and their pages."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
from typer.testing import CliRunner

import tileart
from tests.support import file_of, job_of, mostly_slow, pdf_texts
from tileart.checker import check
from tileart.cli.app import application
from tileart.drawing.pages import Text
from tileart.geometry.lattices import LATTICES
from tileart.model.lessons import Sign
from tileart.runtime.errors import CheckFailed

PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23]
SUMS = [["2 + 3", 5, 6], ["4 + 4", 8, 7, 9], ["6 + 1", 7], ["5 + 5", 10]]
CAPITALS = [["France", "Paris", "Lyons"], ["Italy", "Rome", "Milan", "Turin"], ["Spain", "Madrid"]]
LESSONS = {"spell": ["rabbit"], "multiples": 7, "sequence": PRIMES, "quiz": SUMS}


def handout(lesson, **product):
    return {"kind": "handout", "lesson": lesson, **product}


def pages_of(product):
    """Each page's text, with its line breaks and with every space a plain one."""
    return [page.replace("\N{NO-BREAK SPACE}", " ") for page in pdf_texts(file_of("pdf", product=product))]


def ways_of(tiling):
    """For each cell, those that a path leads to. They are found from the cells' outlines and the tiles' open sides."""
    cells = [
        (row, column) for row in range(tiling.rows) for column in range(tiling.columns) if tiling.inside[row, column]
    ]
    tree = shapely.STRtree([shapely.Polygon(tiling.outline(cell)) for cell in cells])
    ways = {cell: [] for cell in cells}
    for cell in cells:
        for side in range(12):
            if tiling.path_sides[cell] >> side & 1:
                door, way_out = tiling.geometry.door(cell, side)
                beyond = door + 0.03 * way_out
                ways[cell] += (cells[other] for other in tree.query(shapely.Point(beyond.real, beyond.imag), "within"))
    return ways


def routes(tiling, may_step):
    """Every route from the start to the finish that `may_step(cell, steps so far)` allows."""
    ways = ways_of(tiling)
    waiting = [[tiling.maze.start.cell]] if may_step(tiling.maze.start.cell, 0) else []
    while waiting:
        route = waiting.pop()
        if route[-1] == tiling.maze.finish.cell:
            yield route
        else:
            waiting += ([*route, cell] for cell in ways[route[-1]] if cell not in route and may_step(cell, len(route)))


SHAPES = [{"lattice": lattice} for lattice in LATTICES] + [{"mask": mask} for mask in ("cat", "star", {"text": "H"})]


@pytest.mark.parametrize("case", mostly_slow([(kind, grid) for kind in LESSONS for grid in SHAPES], quick=14))
def test_a_lesson_has_one_route_and_it_is_the_solution(case):
    kind, grid = case
    tiling = tileart.generate(job_of(grid=grid, product=handout({kind: LESSONS[kind]})))
    texts = dict(tiling.maze.signs)
    solution = [tuple(cell) for cell in tiling.maze.solution.tolist()]
    passed = [texts[cell] for cell in solution if cell in texts]
    may_step = {
        "multiples": lambda cell, steps: int(texts[cell]) % 7 == 0,
        "sequence": lambda cell, steps: steps < len(PRIMES) and texts[cell] == str(PRIMES[steps]),
    }.get(kind, lambda cell, steps: True)
    assert list(routes(tiling, may_step)) == [solution]
    if kind == "spell":
        assert "".join(passed) == "rabbit"
        assert len(texts) > len(passed)
    elif kind == "multiples":
        assert len(texts) == tiling.inside.sum()
        assert {cell for cell, text in texts.items() if int(text) % 7 == 0} == set(solution)
        assert all(min(int(text) % 7, -int(text) % 7) <= 2 for text in texts.values())
    elif kind == "sequence":
        assert passed == list(map(str, PRIMES))
    else:
        ways = ways_of(tiling)
        forks = [cell for cell in solution[:-1] if set(ways[cell]) - set(solution)]
        assert [texts[fork] for fork in forks] == ["1", "2", "3", "4"]
        for fork, (_, right, *_) in zip(forks, SUMS, strict=True):
            onward = solution[solution.index(fork) + 1]
            assert texts[onward] == str(right)
            assert all(texts[cell] != str(right) for cell in ways[fork] if cell not in solution)


@pytest.mark.parametrize(
    ("sequence", "terms"),
    [
        ("5, 10, 15, ...", ["5", "10", "15", "20", "25"]),
        ("0,5; 1,0; 1,5 …", ["0,5", "1,0", "1,5", "2,0", "2,5"]),
        (["red", "blue", "green", "..."], ["red", "blue", "green", "red", "blue"]),
        ("Mon Tue Wed Thu Fri", ["Mon", "Tue", "Wed", "Thu", "Fri"]),
    ],
)
def test_a_sequence_may_go_on(sequence, terms):
    maze = tileart.generate(job_of(product=handout({"sequence": sequence}, age=6))).maze
    assert [dict(maze.signs)[tuple(cell)] for cell in maze.solution.tolist()][:5] == terms


@pytest.mark.parametrize(
    ("sequence", "terms"),
    [("1, 2, 3, ..., 10", range(1, 11)), ([20, 18, "…", 2], range(20, 0, -2)), ("5 10 … 40", range(5, 41, 5))],
)
def test_a_count_is_told_by_its_first_terms_and_its_last(sequence, terms):
    product = handout({"sequence": sequence})
    maze = tileart.generate(job_of(product=product)).maze
    assert [dict(maze.signs)[tuple(cell)] for cell in maze.solution.tolist()] == list(map(str, terms))
    assert f"{terms[0]}, {terms[1]}, {terms[2]}, …, {terms[-1]}" in pages_of(product)[0]


@pytest.mark.parametrize("sequence", ["2, 4, ..., 9", "1, 2, ..., 1000", "3, 2, ..., 5", "Mon, Tue, ..., Sun"])
def test_a_count_that_misses_its_last_term_is_refused(sequence):
    with pytest.raises(tileart.TileartError, match="does not come to"):
        job_of(product=handout({"sequence": sequence}))


def test_a_line_breaks_before_a_list_of_terms_unless_that_is_longer_than_a_line():
    lesson = {"sequence": [PRIMES, [*PRIMES, *range(101, 121)]]}
    short, long = pages_of(handout(lesson, age=7, answers="none"))
    assert "in order:\n2, 3, 5, 7, 11, 13, 17, 19, 23" in short
    assert {str(term) for term in range(101, 121)} <= set(re.findall(r"(\d+)(?:,|\n)", long))


def test_several_sequences_take_turns():
    pages = pages_of(handout({"sequence": [[2, 4, "..."], PRIMES]}, answers="none"))
    assert [("2, 4, …" in page, "17, 19, 23" in page) for page in pages] == [(True, False), (False, True)]


@pytest.mark.parametrize(("age", "most_terms"), [(4, 10), (7, 12), (9, 18)])
def test_a_sequence_goes_no_further_than_suits_the_age(age, most_terms):
    maze = tileart.generate(job_of(product=handout({"sequence": "3, 6, ..."}, age=age))).maze
    assert most_terms / 2 < len(maze.solution) <= most_terms


def test_the_word_is_only_on_the_key():
    puzzle, key = pdf_texts(file_of("pdf", product=handout({"spell": "elephant"}, age=6)))
    assert "elephant" not in "".join(puzzle.split())
    assert "elephant" in key


def test_a_clue_stands_over_its_own_word():
    lesson = {"spell": "sun, moon", "clues": {"Moon": "It shines at night."}}
    sun, moon, _ = pdf_texts(file_of("pdf", product=handout(lesson)))
    assert "It shines at night." in moon
    assert "shines" not in sun
    with pytest.raises(tileart.ConfigError, match="'star' has a clue, but is not spelt"):
        job_of(product=handout(lesson | {"clues": {"star": "It twinkles."}}))


def test_wrong_turns_offer_likely_slips():
    slips = []
    for tiling in tileart.generate_all(job_of(product=handout({"spell": "friend"}, age=7, count=12))):
        texts, ways = dict(tiling.maze.signs), ways_of(tiling)
        route = [tuple(cell) for cell in tiling.maze.solution.tolist()]
        for fork, onward in pairwise(route):
            slips += ((texts.get(onward), texts.get(cell)) for cell in ways[fork] if cell not in route)
    assert slips.count(("i", "e")) >= 4
    assert sum(all(slip) for slip in slips) >= 12 * 3


def test_no_wrong_turn_of_a_quiz_is_seen_through_at_a_glance():
    for tiling in tileart.generate_all(job_of(product=handout({"quiz": SUMS}, age=7, count=6))):
        ways = ways_of(tiling)
        route = [tuple(cell) for cell in tiling.maze.solution.tolist()]
        for turn in (cell for fork in route for cell in ways[fork] if cell not in route):
            reached = [turn]
            for cell in reached:
                reached += (other for other in ways[cell] if other not in reached and other not in route)
            assert len(reached) >= 4


def test_practice_follows_from_the_route_and_the_key_answers_it():
    product = handout({"multiples": 7, "sequence": "5, 10, ..."}, age=8)
    table, counting, key = (" ".join(text.split()) for text in pdf_texts(file_of("pdf", product=product)))
    products = re.findall(r"× 7 = (\d+)", table)
    assert len(set(products)) == 4
    assert all(f"{int(number) // 7} × 7 = {number}" in key for number in products)
    last = 5 * len(tileart.generate_all(job_of(product=product))[1].maze.solution)
    assert "next four" in counting
    assert " · ".join(str(last + step) for step in (5, 10, 15, 20)) in key


@pytest.mark.parametrize(
    ("lesson", "product", "has_practice"),
    [
        ({}, {}, True),
        ({}, {"age": 5}, False),
        ({}, {"per_page": 2}, False),
        ({"practice": False}, {}, False),
        ({"practice": True}, {"age": 5}, True),
    ],
)
def test_practice_is_for_those_who_can_write(lesson, product, has_practice):
    page, _ = pdf_texts(file_of("pdf", product=handout({"spell": "sun", **lesson}, **product)))
    assert ("Write a sentence" in page) == has_practice


def test_a_pupil_with_a_week_of_sheets_has_a_page_of_keys():
    product = handout({"spell": "sun"}, names=["Ada", "Bruno"], each=5)
    *_, first, second = pdf_texts(file_of("pdf", product=product))
    assert (first.count("Ada"), first.count("Bruno"), second.count("Bruno")) == (5, 0, 5)


def taught(**product):
    """What each maze teaches, as a word or a number."""
    lessons = (tiling.maze.lesson for tiling in tileart.generate_all(job_of(product={"kind": "handout", **product})))
    return [getattr(lesson, "word", None) or lesson.number for lesson in lessons]


WEEK = {"days": "Mon, Tue", "lesson": {"spell": ["sun", "moon"], "multiples": [2, 5]}}
GROUPS = {
    "names": {"Ada": "red", "Bo": "Blue", "Cy": None},
    "levels": {"Red": 2, "Blue": 4},
    "groups": {"Red": {"spell": ["up", "on"], "clues": {"up": "Not down."}}, "BLUE": {"multiples": [7, 8]}},
}


@pytest.mark.parametrize(
    ("product", "lessons"),
    [
        (WEEK, ["sun", 2, "moon", 5]),
        (WEEK | {"count": 3}, ["sun", 2, "moon"]),
        (WEEK | {"days": ["Mon", "Tue", "Wed"]}, ["sun", 5, "moon", 2]),
        (WEEK | {"names": ["Ada", "Bo"], "each": 2}, ["sun", "moon"] * 2),
        (WEEK | GROUPS, ["up", 2, "on", 5, "sun", 7, "moon", 8, "sun", 2, "moon", 5]),
        (GROUPS | {"lesson": {"spell": "sun"}}, ["up", 7, "sun"]),
    ],
)
def test_lessons_are_dealt_to_the_days_and_a_group_has_its_own(product, lessons):
    assert taught(**product) == lessons


def test_a_week_names_its_days_and_has_a_plan():
    pages = pdf_texts(file_of("pdf", product={"kind": "handout", **WEEK, **GROUPS, "collate": False}))
    sheets, plan, keys = pages[:12], " ".join(pages[12].split()), pages[13:]
    assert [re.search(r"(Mon|Tue): ", sheet)[1] for sheet in sheets] == ["Mon"] * 6 + ["Tue"] * 6
    assert ["Not down." in sheet for sheet in sheets] == [True] + [False] * 11
    assert re.search("red: Ada Blue: Bo Mon 1 Spelling maze sun · red: up · Blue: sun .* Tue .* Blue: 8, 16, 24", plan)
    assert ["Mon: Answers" in keys[0], "Tue: Answers" in keys[1]] == [True, True]


def test_days_that_share_a_page_are_named_over_their_mazes():
    page, _ = pdf_texts(file_of("pdf", product={"kind": "handout", "days": ["Mon", "Tue"], "per_page": 2}))
    assert re.findall(r"(\w+): Maze (\d)", page) == [("Mon", "1"), ("Tue", "2")]


@pytest.mark.parametrize("days", ["Day 1, Day 2", "Day 1;Day 2;", ["Day 1", "", "Day 2"]])
def test_days_are_read_as_they_are_typed(days):
    assert job_of(product={"kind": "handout", "days": days}).options.days == ("Day 1", "Day 2")
    with pytest.raises(tileart.ConfigError, match="Name each day"):
        job_of(product={"kind": "handout", "days": 5})


def test_a_groups_clue_is_for_its_own_pupils():
    lesson = {"spell": "sun, moon", "clues": {"sun": "A star."}}
    groups = {"easy": {"spell": "sun, moon", "clues": {"sun": "It is hot.", "moon": "It is out at night."}}}
    pages = pages_of(handout(lesson, names={"Ada": "easy", "Bo": "hard"}, groups=groups, each=2, answers="none"))
    assert [re.findall("Clue: (.*)", page) for page in pages] == [
        ["It is hot."],
        ["It is out at night."],
        ["A star."],
        [],
    ]


def test_days_do_not_lift_the_limit_on_puzzles():
    with pytest.raises(tileart.ConfigError, match=r"product.days: .*limit of 5,000"):
        job_of(product={"kind": "handout", "names": [f"P{n}" for n in range(1000)], "days": list("abcdef")})


def test_a_layout_file_takes_the_place_of_days_and_groups(tmp_path, heard):
    product = {"kind": "handout", **WEEK, **GROUPS, "each": 4}
    (file,) = tileart.render(job_of(product=product, output="json"), tmp_path)
    again = tileart.generate_all(job_of(generator={"method": "load", "file": str(file)}, product=product))
    assert [tiling.maze.lesson.word for tiling in again[::4]] == ["up", "sun", "sun"]
    assert all(
        any(f"product.{key}: this has no effect" in text for text in heard.warnings) for key in ("days", "groups")
    )


def test_a_groups_maze_comes_back_from_its_code():
    product = {"kind": "handout", **WEEK, **GROUPS}
    maze = tileart.generate_all(job_of(product=product))[0].maze
    again = tileart.generate(job_of(product=product | {"codes": [maze.code]})).maze
    assert (again.lesson.word, again.signs) == ("up", maze.signs)


@pytest.mark.parametrize(
    ("product", "words"),
    [(GROUPS, "Give the class a `lesson`"), (WEEK | GROUPS | {"names": {"Bo": "Blue"}}, "Put someone in 'Red'")],
)
def test_lessons_that_nobody_would_get_are_refused(product, words):
    with pytest.raises(tileart.ConfigError, match=words):
        taught(**product)


def test_each_pupil_spells_their_own_name():
    product = handout({"spell": "{first}"}, names=["Ada Byron", "Zoë Li", "Ada Byron"])
    tilings = tileart.generate_all(job_of(product=product))
    assert [tiling.maze.lesson.word for tiling in tilings] == ["Ada", "Zoë", "Ada"]
    assert tilings[0].ids != tilings[2].ids
    with pytest.raises(tileart.ConfigError, match="no names to spell"):
        job_of(product=handout({"spell": "{first}"}))


def test_lessons_take_turns_and_a_long_quiz_is_shared_out():
    questions = [[f"{number} + 1", number + 1] for number in range(10)]
    tilings = tileart.generate_all(job_of(product=handout({"spell": "sun, moon", "quiz": questions})))
    lessons = [tiling.maze.lesson for tiling in tilings]
    assert [lesson.word for lesson in lessons[:2]] == ["sun", "moon"]
    assert [question.text for quiz in lessons[2:] for question in quiz.questions] == [text for text, _ in questions]


@pytest.mark.parametrize(
    ("question", "answer", "wrong"),
    [("7 × 8", 56, {"48", "63", "64"}), ("What is 3x3?", 9, {"6", "12"}), ("2 × 3 + 1", 7, {"5", "6", "8", "9"})],
)
def test_a_products_wrong_answers_are_its_neighbours_in_the_tables(question, answer, wrong):
    (quiz,) = job_of(product=handout({"quiz": [[question, answer]]})).options.lessons
    _, *offered = quiz.questions[0].answers
    assert len(offered) >= 2
    assert set(offered) <= wrong


def test_long_answers_are_lettered_and_the_key_names_the_right_ones():
    puzzle, key = (" ".join(text.split()) for text in pdf_texts(file_of("pdf", product=handout({"quiz": CAPITALS}))))
    for question, right, *_ in CAPITALS:
        assert question in puzzle
        letter = puzzle[puzzle.index(f") {right}") - 1]
        assert f"{letter}) {right}" in key


@pytest.mark.parametrize("kind", LESSONS)
@pytest.mark.parametrize(("age", "least"), [(5, 5.0), (10, 3.5)])
def test_signs_are_large_enough_and_the_key_has_them_too(kind, age, least, heard):
    artwork = tileart.lay_out(job_of(product=handout({kind: LESSONS[kind]}, age=age)))
    wanted = sorted(text for _, text in artwork.layouts[0].maze.signs)
    if kind == "quiz":  # questions about numbers are lettered
        wanted = sorted((Counter(wanted) - Counter("1234") + Counter("ABCD")).elements())
    for page in artwork.pages:
        signs = [item for item in page.items if isinstance(item, Text) and item.font.weight == 500]
        signs = [sign for sign in signs if sign.align == "centre"]
        assert sorted(sign.text for sign in signs) == wanted
        assert min(sign.size for sign in signs) > least
    assert heard.warnings == []


@pytest.mark.parametrize("kind", LESSONS)
def test_a_lesson_survives_its_layout_file_and_its_code(kind, tmp_path):
    config = {"product": handout({kind: LESSONS[kind]})}
    maze = tileart.generate(job_of(**config)).maze
    data = file_of("json", **config)
    assert {"cell", "text"} == set(json.loads(data)["layouts"][0]["signs"][0])
    (tmp_path / "maze.json").write_bytes(data)
    loaded = tileart.generate(job_of(generator={"method": "load", "file": str(tmp_path / "maze.json")})).maze
    by_code = tileart.generate(job_of(seed=9, product=config["product"] | {"codes": maze.code})).maze
    for again in (loaded, by_code):
        assert (again.lesson, again.signs) == (maze.lesson, maze.signs)
        assert again.solution.tolist() == maze.solution.tolist()
    with pytest.raises(tileart.ConfigError, match="a lesson"):
        tileart.generate(job_of(product={"kind": "handout", "codes": maze.code}))


@pytest.mark.parametrize("kind", LESSONS)
def test_the_checker_finds_a_wrong_sign_on_the_route(kind):
    tiling = tileart.generate(job_of(product=handout({kind: LESSONS[kind]})))
    on_route = {tuple(cell) for cell in tiling.maze.solution.tolist()}
    for cell in on_route & dict(tiling.maze.signs).keys():
        signs = tuple(Sign(cell, "99") if sign.cell == cell else sign for sign in tiling.maze.signs)
        with pytest.raises(CheckFailed):
            check(replace(tiling, maze=replace(tiling.maze, signs=signs)))


def test_the_checker_finds_a_second_route():
    tiling = tileart.generate(job_of(product=handout({"multiples": 7})))
    every_cell_obeys = tuple(Sign(cell, "14") for cell, _ in tiling.maze.signs)
    with pytest.raises(CheckFailed, match="second route"):
        check(replace(tiling, maze=replace(tiling.maze, signs=every_cell_obeys)))


@pytest.mark.parametrize(
    "text",
    [
        "France,Paris,Lyons\nItaly,Rome,Milan\n",
        "Capitals quiz\n\nQUESTION;ANSWER;WRONG\r\nFrance;Paris;Lyons\r\n\r\nItaly;Rome;Milan\r\n",
        "\ufeffNo.\tQuestion\tWrong answer\tCorrect\tTopic\n1\tFrance\tLyons\tParis\tEU\n2\tItaly\tMilan\tRome\tEU\n",
        "Question,A,B,Answer\nFrance,Paris,Lyons,A\nItaly,Milan,Rome,b\n",
        "Question,Option 1,Option 2,Correct\nFrance,Paris,Lyons,Paris\nItaly,Milan,Rome,Rome\n",
        "Wrong,Answer,,Country\nLyons,Paris,,France\nMilan,Rome,,Italy\n",
        "1,France,Paris,Lyons\n2,Italy,Rome,Milan\n",
    ],
)
def test_a_quiz_is_read_as_teachers_save_it(text, tmp_path):
    (tmp_path / "quiz.csv").write_text(text, "utf-8")
    (quiz,) = job_of(product=handout({"quiz": str(tmp_path / "quiz.csv")})).options.lessons
    assert [(question.text, *question.answers) for question in quiz.questions] == [
        ("France", "Paris", "Lyons"),
        ("Italy", "Rome", "Milan"),
    ]


def test_a_question_with_no_answer_is_named_with_its_line(tmp_path):
    (tmp_path / "quiz.csv").write_text("France,Paris\nItaly\nSpain,Madrid\n")
    with pytest.raises(tileart.ConfigError, match=r"quiz\.csv:2.*'Italy' has no answer"):
        job_of(product=handout({"quiz": str(tmp_path / "quiz.csv")}))


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"generator": {"braid": 0.5}}, "loops would make others"),
        ({"generator": {"weave": True}}, "lays its own route"),
        ({"generator": "labyrinth"}, "made for it"),
        ({"tileset": "reduced10"}, "the set lacks some"),
        ({"grid": {"columns": 80, "rows": 80}}, "too small to hold signs"),
        ({"grid": {"columns": 2, "rows": 3}}, "has no room for a route"),
    ],
)
def test_what_cannot_teach_is_refused_by_name(config, words):
    with pytest.raises(tileart.TileartError, match=words):
        tileart.generate(job_of(product=handout({"sequence": PRIMES}), **config))


@pytest.mark.parametrize(
    ("flag", "value", "printed"),
    [
        ("--spell", "otter", "otter"),
        ("--multiples", "6", "multiples of 6"),
        ("--sequence", "1,4,9,16,25", "1, 4, 9, 16, 25"),
        ("--quiz", "quiz.csv", "France"),
    ],
)
def test_each_lesson_is_one_flag(flag, value, printed, here):
    (here / "quiz.csv").write_text("France,Paris\nItaly,Rome\n")
    assert CliRunner().invoke(application(), ["maze", flag, value, "--seed", "1"]).exit_code == 0
    (file,) = (here / "outputs").glob("*.pdf")
    assert printed in " ".join(pdf_texts(file.read_bytes()))
