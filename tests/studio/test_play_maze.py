from itertools import pairwise

from tests.studio.test_play import counts, expect, hand_over, part, press

SQUARE = "{seed: 4, style: walls, generator: maze, grid: {columns: 7, rows: 7}}"
WEAVE = "{seed: 2, style: pipes, generator: {method: maze, weave: 1}, grid: {columns: 8, rows: 8}}"
ROUND = "{seed: 1, style: walls, generator: maze, grid: {lattice: round, rows: 4}}"
HEART = "{seed: 1, style: walls, generator: maze, grid: {lattice: triangle, mask: heart, columns: 21}}"
HEX = "{seed: 8, style: walls, generator: {method: maze, algorithm: prim}, grid: {lattice: hex, columns: 6, rows: 6}}"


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

    def points(self, stops):
        box = part(self.page, ".sheet").bounding_box()
        unit, centres = box["width"] / self.data["width"], (self.stops[stop]["centre"] for stop in stops)
        return [{"x": box["x"] + x * unit, "y": box["y"] + y * unit} for x, y in centres]

    def stroke(self, stops):
        first, *others = self.points(stops)
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def step(self, start, end):
        return tuple(round(b - a) for a, b in zip(*(self.stops[stop]["centre"] for stop in (start, end)), strict=True))

    def is_solved(self, hints="no hints"):
        expect(part(self.page, ".finish")).to_contain_text(f"in {len(self.route) - 1} steps, with {hints}.")


def test_a_fast_mouse_traces_every_kind_of_maze(visit, studio):
    page = visit("play")
    for text in (WEAVE, ROUND, HEART):
        maze = Maze(page, studio, text)
        assert text != WEAVE or any(maze.stops[stop]["under"] for stop in maze.route)
        maze.stroke([*maze.route[::2], maze.route[-1]])
        maze.is_solved()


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
