from io import BytesIO
from itertools import pairwise

import numpy as np
from PIL import Image

from tests.studio.browsers import in_chromium_only
from tests.studio.test_play import counts, expect, hand_over, part, press

SQUARE = "{seed: 4, style: walls, generator: maze, grid: {columns: 7, rows: 7}}"
WEAVE = "{seed: 2, style: pipes, generator: {method: maze, weave: 1}, grid: {columns: 8, rows: 8}}"
ROUND = "{seed: 1, style: walls, generator: maze, grid: {lattice: round, rows: 4}}"
HEART = "{seed: 1, style: walls, generator: maze, grid: {lattice: triangle, mask: heart, columns: 21}}"
HEX = "{seed: 8, style: walls, generator: {method: maze, algorithm: prim}, grid: {lattice: hex, columns: 6, rows: 6}}"
HEX_WEAVE = "{seed: 1, generator: {method: maze, weave: 1}, grid: {lattice: hex, columns: 8, rows: 8}}"
DODECAGONS = "{seed: 1, style: walls, generator: maze, grid: {lattice: 3.12.12, columns: 12, rows: 6}}"
CAT = "{seed: 1, grid: {mask: cat}, product: {kind: handout, age: 5}}"
QUIZ = "{seed: 1, product: {kind: handout, age: 7, lesson: {quiz: [[2 + 3, 5], [4 + 4, 8], [6 + 1, 7]]}}}"
WINDING = "{seed: 5, style: walls, generator: {method: maze, algorithm: backtracker}, grid: {columns: 12, rows: 12}}"
MULTIPLES = "{seed: 1, product: {kind: handout, age: 9, lesson: {multiples: 7}}}"
COLOURED = """
seed: 1
style: {name: pipes, palette: %s, colouring: distance}
generator: {method: maze, finish: %s}
grid: {columns: 50, rows: 40}
"""
TWELVE_WAYS = """
seed: 1
style: walls
generator: {method: maze, start: [3, 4]}
grid: {lattice: 3.12.12, columns: 12, rows: 6, pins: [{cell: [3, 4], tile: 4095}]}
"""
_HINT_TO_THE_END = """() => {
    const hint = document.querySelector("#play-view .hint");
    for (let count = 0; count < 500 && !hint.disabled; count++) hint.click();
}"""


class Maze:
    """A maze on the screen, with what the server says of it."""

    def __init__(self, page, studio, text):
        self.page, self.data = page, studio.ask("play/deal", config={"text": text}, own_seed=True)["result"]
        self.stops = self.data["stops"]
        hand_over(page, text, path := f"maze-{self.data['stamp']}.yaml")
        expect(part(page, ".title h2")).to_have_text(path)
        expect(part(page, ".sheet")).to_be_visible()
        routes = [[self.data["start"]["stop"]]]
        for route in routes:
            routes += [[*route, stop] for stop in self.next_to(route[-1]) if stop not in route]
        self.route = next(route for route in routes if route[-1] == self.data["finish"]["stop"])

    def next_to(self, stop):
        return [way["to"] for way in self.stops[stop]["ways"] if way["to"] is not None]

    def on_screen(self, places):
        box = part(self.page, ".sheet").bounding_box()
        unit = box["width"] / self.data["width"]
        return [{"x": box["x"] + x * unit, "y": box["y"] + y * unit} for x, y in places]

    def points(self, stops):
        return self.on_screen(self.stops[stop]["centre"] for stop in stops)

    def line_in(self, stop, neighbour):
        """The points of the line that comes in to a stop from its neighbour's door."""
        [way] = [way for way in self.stops[stop]["ways"] if way["to"] == neighbour]
        return np.array(way["line"].removeprefix("M").split(), float).reshape(-1, 2)

    def stroke(self, stops):
        self.drag(self.points(stops))

    def drag(self, points):
        first, *others = points
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def step(self, start, end):
        return tuple(round(b - a) for a, b in zip(*(self.stops[stop]["centre"] for stop in (start, end)), strict=True))

    def is_solved(self, hints="no hints"):
        expect(part(self.page, ".finish")).to_contain_text(f"in {len(self.route) - 1} steps, with {hints}.")


def greys_in(page, box):
    """The lightness of each pixel in a box on the screen."""
    picture = page.screenshot(clip=box)
    return np.array(Image.open(BytesIO(picture)).convert("L"))


def test_a_fast_mouse_traces_every_kind_of_maze(visit, studio):
    page = visit("play")
    for text in (WEAVE, HEX_WEAVE, ROUND, HEART, CAT, QUIZ):
        maze = Maze(page, studio, text)
        assert "weave" not in text or any(maze.stops[stop]["under"] for stop in maze.route)
        maze.stroke([*maze.route[::2], maze.route[-1]])
        maze.is_solved()


@in_chromium_only
def test_a_quick_swipe_is_followed_round_corners(visit, studio):
    page = visit("play")
    maze = Maze(page, studio, WINDING)
    maze.stroke([*maze.route[::4], maze.route[-1]])
    maze.is_solved()
    press(page, "Restart")
    # This finger is seen often, but rounds off every corner and so passes through walls.
    centres = np.array([maze.stops[stop]["centre"] for stop in maze.route])
    rounded = [centres[index - 2 : index + 3].mean(axis=0) for index in range(2, len(centres) - 2)]
    maze.drag(maze.on_screen([centres[0], *rounded, centres[-1]]))
    maze.is_solved()


@in_chromium_only
def test_a_swipe_that_shows_no_way_does_not_find_one(visit, studio):
    page = visit("play")
    for text in (WINDING, MULTIPLES):
        maze = Maze(page, studio, text)
        ends = np.array([maze.stops[maze.route[index]]["centre"] for index in (0, -1)])
        for sightings in (2, 4, 20):
            maze.drag(maze.on_screen(np.linspace(*ends, sightings)))
            steps = part(page, ".count").inner_text().removesuffix(" steps").removesuffix(" step")
            assert steps == "At the start" or int(steps) < len(maze.route) / 3
            press(page, "Restart")


@in_chromium_only
def test_the_finish_stands_out_on_any_colours(visit, studio):
    page = visit("play", viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    for palette, finish in (("midnight", "[20, 25]"), ("bauhaus", "[15, 30]"), ("ember", "right")):
        maze = Maze(page, studio, COLOURED % (palette, finish))
        flag = page.get_by_role("img", name="Finish")
        expect(flag).to_be_in_viewport(ratio=0.99)
        box = flag.bounding_box()
        [cell] = maze.points(maze.route[-1:])
        assert box["width"] >= 24
        assert abs(box["x"] + box["width"] / 2 - cell["x"]) < box["width"]
        assert abs(box["y"] + box["height"] / 2 - cell["y"]) < box["height"] / 2
        greys = greys_in(page, box)
        assert (greys < 70).mean() > 0.1
        assert (greys > 200).mean() > 0.1


@in_chromium_only
def test_a_lessons_signs_show_through_the_trace(visit, studio):
    page = visit("play")
    maze = Maze(page, studio, MULTIPLES)
    maze.stroke(maze.route[:3])
    counts(page, "2 steps")
    for point in maze.points(maze.route[1:3]):
        middle = {"x": point["x"] - 6, "y": point["y"] - 6, "width": 12, "height": 12}
        greys = greys_in(page, middle)
        assert np.ptp(greys) > 100


@in_chromium_only
def test_the_menu_reaches_shapes_lessons_lattices_boards_and_books(visit):
    page = visit("play")
    ready_made = ["Animal", "Word", "Octagon", "Cairo", "Girih", "Spelling", "Times table", "Counting", "Quiz"]
    for title in (*(f"{kind} maze" for kind in ready_made), "ball-maze.yaml", "childrens-book.yaml"):
        press(page, title)
        expect(part(page, ".title h2")).to_have_text(title)
        counts(page, "At the start")
        page.evaluate(_HINT_TO_THE_END)
        expect(part(page, ".finish")).to_contain_text("You found the way")
        press(page, "Games")


def test_a_mouse_keeps_to_its_own_cell_among_large_and_small_ones(visit, studio):
    """Near its wall, a dodecagon is closer to the centre of the triangle beyond than to its own."""
    maze = Maze(visit("play"), studio, DODECAGONS)
    places = [maze.stops[maze.route[0]]["at"]]
    for stop, next_stop in pairwise(maze.route):
        for line in (maze.line_in(stop, next_stop)[::-1], maze.line_in(next_stop, stop)):
            places += [line[len(line) // 2], line[-1]]
    maze.drag(maze.on_screen(places))
    maze.is_solved()


def test_each_of_twelve_ways_has_a_key(visit, studio):
    page = visit("play")
    maze = Maze(page, studio, TWELVE_WAYS)
    page.keyboard.press("Backspace")
    keys = "123456789ABC"
    expect(part(page, ".numbers text")).to_have_text(list(keys))
    for key, stop in zip(keys.lower(), maze.next_to(maze.route[0]), strict=True):
        page.keyboard.press(key)
        x, y = maze.stops[stop]["at"]
        expect(part(page, ".head")).to_have_attribute("transform", f"translate({x:g} {y:g})")
        page.keyboard.press("Backspace")


def test_walls_retracing_and_reload(visit, studio):
    page = visit("play")
    maze = Maze(page, studio, SQUARE)
    route = maze.route
    maze.stroke([route[-1]])
    expect(part(page, ".note")).to_contain_text("Start from the red dot")
    maze.stroke(route[:9])
    counts(page, "8 steps")
    side = max(map(abs, maze.step(*route[:2])))
    beyond_a_wall = next(
        stop
        for stop in range(len(maze.stops))
        if sorted(map(abs, maze.step(route[8], stop))) == [0, side] and stop not in maze.next_to(route[8])
    )
    maze.stroke([route[8], beyond_a_wall, route[8], route[9]])
    counts(page, "9 steps")
    maze.stroke(route[9:5:-1])
    counts(page, "6 steps")
    maze.stroke([route[2]])
    counts(page, "2 steps")
    page.reload()
    counts(page, "2 steps")
    press(page, "Undo")
    counts(page, "6 steps")
    press(page, "Hint")
    press(page, "Undo")
    maze.stroke(route[6:])
    maze.is_solved("1 hint")


def test_keys_trace_a_maze_without_a_click(visit, studio):
    page = visit("play")
    maze = Maze(page, studio, WEAVE)
    for start, end in pairwise(maze.route):
        x, y = maze.step(start, end)
        page.keyboard.press("ArrowRight" if x > 0 else "ArrowLeft" if x < 0 else "ArrowDown" if y > 0 else "ArrowUp")
    maze.is_solved()
    page.keyboard.press("Backspace")
    expect(part(page, ".finish")).to_be_hidden()
    maze, numbers_shown = Maze(page, studio, HEX), 0
    for before, stop, after in zip([None, *maze.route], maze.route, maze.route[1:], strict=False):
        page.keyboard.press(str([way for way in maze.next_to(stop) if way != before].index(after) + 1))
        numbers_shown += part(page, ".numbers text").count()
    maze.is_solved()
    assert numbers_shown


def test_a_finger_traces_and_scrolls_on_a_phone(visit, studio):
    page = visit("play", viewport={"width": 390, "height": 664}, has_touch=True)
    maze = Maze(page, studio, "{seed: 3, style: walls, generator: maze, grid: {columns: 20, rows: 20}}")
    finger = page.context.new_cdp_session(page)

    def swipe(points):
        for kind, touched in (("touchStart", points[:1]), *(("touchMove", [p]) for p in points[1:]), ("touchEnd", [])):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touched})

    swipe(maze.points(maze.route[:13]))
    counts(page, "12 steps")
    press(page, "Zoom in")
    swipe([{"x": 350, "y": 460}, {"x": 300, "y": 300}, {"x": 20, "y": 140}])
    expect(part(page, ".frame")).not_to_have_js_property("scrollTop", 0)
    counts(page, "12 steps")


def test_ready_made_mazes_and_a_handouts_series(visit):
    page = visit("play")
    press(page, "Round maze")
    counts(page, "At the start")
    for name, value, title in (("difficulty", "1", "Round maze"), ("maze", "penrose", "Penrose maze")):
        press(page, "Hint")
        expect(part(page, ".count")).to_contain_text("step")
        part(page, f"[name={name}]").select_option(value)
        counts(page, "At the start")
        expect(part(page, ".title h2")).to_have_text(title)
    expect(part(page, "[name=difficulty]")).to_have_value("1")
    press(page, "Games")
    press(page, "young-mazes.yaml")
    picture = part(page, ".sheet img").get_attribute("src")
    part(page, "[name=number]").select_option(label="12 of 12")
    expect(part(page, ".sheet img")).not_to_have_attribute("src", picture)
