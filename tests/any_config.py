"""A config for every number: mostly valid, often tiny or extreme, and now and then nonsense."""

import copy
import random
import re
import warnings
from xml.etree import ElementTree

import tileart
from tests.support import ROOT, Heard, pdf_pages, png_pixels
from tileart.generators.load import GENERATOR as LOAD
from tileart.geometry.lattices import LATTICES
from tileart.processes import PROCESSES
from tileart.runtime.feedback import report_to
from tileart.styles.palettes import PALETTES
from tileart.tilesets import TILESETS, built_in

ASSETS = ROOT / "configs" / "assets"
SAVED = ROOT / "tests" / "compatibility" / "version1"
SWITCH = [True, False]
WALLS = ["300 x 200", [1, 1], {"size": [250, 90], "cutouts": [{"at": [0, 20], "size": [60, 900]}]}]
NONSENSE = [None, True, -1, 0, 1.5, 10**30, float("nan"), float("inf"), "", " ", "x", "²", "\0", "~nobody-here/x"]
NONSENSE += ["\ud800", "9" * 5000, [], [[]], [None], [1, 2], ["a", {}], {}, {1: 2}, {"a": None}]
MASKS = ["#", "##", "#.#", "#.\n.#", "...\n.#.\n...", "###\n#.#\n###", ".#.\n###\n.#.", "##.##\n##.##", "#\n#\n#"]
MASKS += ["####\n#..#\n#..#\n####", "###.\n####\n####\n.###", "#####\n#...#\n#.#.#\n#...#\n#####", "heart.png"]
MASKS += ["heart", "star", "ring", "moon", {"text": "{name}"}]
MASKS += [{"text": "I"}, {"text": "i.", "invert": True}, {"image": "moon.png", "invert": True}]
PLACES = [
    "auto",
    "anywhere",
    "centre",
    "top",
    "right",
    "bottom",
    "left",
    "top-left",
    "bottom-right",
    [0, 0],
    [1, 1],
    [0, 2],
]
LEVELS = ["easy", "medium", "hard", "expert", 1, 5.5, 10]
TEXTS = ["Tiles", "", "Ωμέγα Жук é", "<&\"'>(\\", "W" * 300, "a few words " * 30, 7]
GAPS = [0, 0.01, 1, 5, 60]
SIZES = [0.01, 0.5, 3, 10, 20, 20, "1in", 40, 150]
LENGTHS = ("tile_size", "thickness", "depth", "repeat")
SPARES = [0, 1, "10%", "100%"]
PIECES = ["monominoes", "dominoes", "trominoes", "tetrominoes", "pentominoes", "one-sided tetrominoes"]
PIECES += [{"dominoes": "any"}, {"monominoes": "any"}, {"tetrominoes": "any"}, {"L3": "any", "monominoes": 2}]
PIECES += [{"trominoes": "any", "dominoes": "any"}, {"T4": 4}, {"O4": 1}, {"ring": "###/#.#/###", "monominoes": 1}]
PIECES += [{"a/b": {"shape": "##", "count": 2}, "twin": "#/#"}, {"hook": ".##/#.#/###", "monominoes": "any"}]
ENDS = {"start": PLACES, "finish": PLACES, "difficulty": LEVELS}
CARVERS = ["backtracker", "wilson", "kruskal", "prim", "growing-tree", "hunt-and-kill", "eller", "sidewinder"]
FIELDS = ["radial", "noise", "moon.png", {"text": "I"}, ["spiral", "heart"], {"kind": "linear", "range": [0, 0]}]
GENERATORS = {
    "seeded": {"top": ["0", "0110", "10...", "random"], "left": ["1", "01", "0..."]},
    "random": {
        "connected": SWITCH,
        "density": FIELDS,
        "picture": ["moon.png", "heart.png"],
        "symmetry": ["left-right", "top-bottom", "both", "half-turn", "quarter-turn", "all"],
    },
    "maze": ENDS
    | {
        "algorithm": [*CARVERS, "division"],
        "braid": [0, 0.01, 0.5, 1],
        "weave": [True, 0.01, 1],
        "reveal": MASKS,
        "density": FIELDS,
    },
    "labyrinth": ENDS | {"loop": SWITCH},
    "puzzle": {"challenge": ["diagonal", "x", "diamond", "border", ["x", "border"]]},
    "polyomino": {"rotate": SWITCH, "reflect": SWITCH, "exact": SWITCH, "engine": ["auto", "search", "sat"]},
    "load": {"layout": [1, 1, 2]},
}
COLOURED = {"colouring": ["plain", "path", "distance", "gradient"]}
COLOURED["vary"] = [{key: field} for key in ("width", "colour") for field in FIELDS]
PATH_STYLES = {
    "walls": COLOURED | {"width": [0.01, 0.7]},
    "pipes": COLOURED | {"width": [0.02, 0.8], "finish": ["solid", "inlaid", "hollow"]},
    "vine": COLOURED | {"width": [0.02, 0.05], "corners": SWITCH, "variants": SWITCH},
    "knot": COLOURED | {"width": [0.03, 0.36], "finish": ["painted", "outlined", "solid", "kolam"], "vein": SWITCH},
    "ribbons": COLOURED | {"lines": [2, 3, 16], "width": [0.2, 0.9], "overpasses": SWITCH},
    "stitch": COLOURED | {"stitches": [1, 4], "width": [0.03, 0.2], "cloth": SWITCH},
    "circuit": COLOURED | {"width": [0.02, 0.08], "scatter": SWITCH, "variants": SWITCH},
}
STYLES = PATH_STYLES | {
    "wedges": {"gap": [0, 0.2]},
    "segments": {},
    "truchet": COLOURED | {"width": [0, 0.35], "fill": SWITCH},
    "art": {"overhang": [True, 0.2], "recolour": SWITCH},
    "pieces": {"colouring": ["kind", "neighbours"], "rounding": [0, 1], "gap": [0, 0.6]},
}
PICTURES = [True, "bee", ["heart.png", "countryside/meadow.svg"]]
PRODUCTS = {
    "book": {
        "chapters": [[{"count": 1}], [{"count": 2, "per_page": 2, "difficulty": 1}, {"count": 1, "pictures": True}]],
        "trim": ["4x6in", "8.5x11in", "8.25x6in"],
        **dict.fromkeys(("subtitle", "author", "blurb", "how_to_play"), TEXTS),
    },
    "poster": {
        "pictures": PICTURES,
        "subtitle": TEXTS,
        "solution": [True, "page"],
        "full_bleed": SWITCH,
        "split": [True, "A6", {"size": "A6", "overlap": 0, "margin": 0}, {"size": [60, 200], "overlap": 20}],
        "at": ["top-left", [0.5, 20]],
        "size": ["50%", [30, 900]],
        "title_at": ["top", "centre", [5, 5]],
        "align": ["left", "right"],
        "edition": [True],
        "repeat": [True, "half-drop", "brick", 1, 100, {"height": 30}, {"tile_size": 0.01}],
    },
    "handout": {
        "count": [1, 2, 3],
        "per_page": [1, 2, 4, 6, 9, 12],
        "difficulty": ["easy", "easy..hard", ["expert", "easy"], "2..9", [3, "hard"]],
        "age": [3, 7, 90],
        "pictures": PICTURES,
        "names": [["Ada"], ["A B", "<&>", "W" * 100], {"Ada": 3, "Bo": "easy"}, "class.csv"],
        "hide": ["levels", ["levels", "codes"]],
        "tasks": [TEXTS[:1], [{"text": "W" * 300, "lines": 100, "box": 900}]],
        "answers": ["end", "separate", "none"],
        "answers_per_page": [1, 2, 12],
        "instructions": TEXTS,
        "words": [{key: text} for key in ("name", "maze", "answers", "page", "pieces", "scale") for text in TEXTS],
        "book": [True, "6x9in", {"trim": "A6", "pages": 800}],
    },
    "sheet": {"tile_size": SIZES, "copies": [1, 2, "layout", "layout"], "spares": SPARES},
    "plan": {"wall": WALLS, "tile_size": SIZES, "grout": GAPS, "spares": SPARES},
    "contact": {"over": ["seeds", "styles", "palettes", "minimum-sets", "solutions"]},
}
PROCESS_OPTIONS = dict.fromkeys(("gap", "bleed", "corner_radius", "grout", "ties", "clearance"), GAPS) | {
    "labels": ["beside", "face", "none"],
    "backs": [*SWITCH, "pattern", "heart.png"],
    "duplex_offset": [[1, -2]],
    "marks": SWITCH,
    "tray": [True, [2, 1]],
    "box": SWITCH,
    "jigsaw": SWITCH,
    "connectors": ["tabs", "magnets"],
    "marble": [True, 3],
    "duplex": ["short-edge"],
    "cmyk": SWITCH,
    "die_line": ["Cut 1", "none"],
    "kerf": [0, 0.3, 5, [0, 0.4]],
    "kerf_test": SWITCH,
    "pattern": ["engrave", "score"],
    "layers": [{"cut": "blue"}, {"score": {"colour": "lime", "width": 3}}],
    "shrinkage": [0, "12%", 0.5],
    "parts": ["template", "stencil", "stamp"],
    "thickness": [0.01, 2, 100],
    "relief": ["raised", "sunk"],
    "depth": [0.01, 1.9, 50],
}
PAGES = {
    "size": ["A6", "A5", "A3", "letter", [10, 10], [30, 30], [60, 60], [20, 600], [600, 45], [100, 100], [1500, 900]],
    "orientation": ["portrait", "landscape"],
    "margin": [0, 0, 0.01, 4.99, 14, 50],
}
COLOURS = [*PALETTES, ["white", "black"], ["red", "red"], ["black", "white", "white"], ["#fff", "#ffe", "tan", "red"]]


class Dice(random.Random):
    def chance(self, share):
        return self.random() < share

    def some(self, choices, share=0.25):
        """Values for about this share of the keys."""
        return {key: self.choice(values) for key, values in choices.items() if self.chance(share)}


def any_config(number):
    dice = Dice(number)
    method = dice.choice([*GENERATORS, "random", "random", "maze", "polyomino"])
    generator = {"method": method, "time_limit": 0.5, **dice.some(GENERATORS[method])}
    config = {"seed": dice.choice([0, number, number, 2**63 - 1]), "generator": generator}
    names, styles = ["0"], [*PATH_STYLES, "wedges", "segments"]
    if method == "load":
        generator["file"] = str(SAVED / dice.choice(["kit.json", "maze.json", "own-tiles.json", "packing.json"]))
        styles = ["pieces"] if "packing" in generator["file"] else styles
    elif method == "polyomino":
        generator["pieces"], styles = dice.choice(PIECES), ["pieces"]
    else:
        config["tileset"], names, styles = _tileset(dice, method)
    if method != "load" and dice.chance(0.6 if method in ("puzzle", "polyomino") else 0.97):
        config["grid"] = _grid(dice, method, names)
    style = dice.choice(styles if dice.chance(0.95) else [*STYLES])
    if dice.chance(0.8):
        config["style"] = {"name": style, **dice.some(STYLES[style] | {"palette": COLOURS}, 0.35)}
    config["product"] = _product(dice, method)
    config["page"] = dice.some(PAGES) | dice.some({"bleed": [0.01, 3, 40]}, 0.07)
    if "repeat" in config["product"] and dice.chance(0.8):
        config["product"], config["page"] = {"repeat": config["product"]["repeat"]}, {}
        config["grid"] = config.get("grid", {}) | {"border": "wrap"}
    config["output"] = _output(dice, config["product"])
    if dice.chance(0.08):
        config |= {
            "tileset": dice.choice(["carlson", "truchet2"]),
            "generator": {"density": "radial"} if dice.chance(0.3) else None,
        }
        config["grid"] = config.get("grid", {}) | {
            "scales": {"levels": dice.randint(1, 3), **dice.some({"by": FIELDS}, 0.5)}
        }
        config["style"] = {"name": dice.choice(["truchet", "ribbons"]), **dice.some(COLOURED)}
    if dice.chance(0.05):
        config["layers"] = [{}, {"size": "50%", "backing": True}]
    if dice.chance(0.5):
        _stretch(config, dice)
    return mutated(config, dice) if dice.chance(0.1) else _mended(config)


def _stretch(config, dice):
    """Give one length any legal value, or leave the page only a sliver of room."""
    product, side = config["product"], dice.choice([10, 25, 40, 70, 120, 300])
    length = round(dice.choice([0.01, 20_000, 10 ** dice.uniform(-2, 4.3), 10 ** dice.uniform(-1, 1.7)]), 3)
    if (keys := [key for key in product if PROCESS_OPTIONS.get(key) is GAPS or key in LENGTHS]) and dice.chance(0.7):
        product[dice.choice(keys)] = length
    elif dice.chance(0.5):
        room = dice.choice([0.001, 0.5, dice.uniform(0, side)])
        config["page"] = {"size": dice.sample([side, 3 * side], 2), "margin": round((side - room) / 2, 4)}
    else:
        config["page"] = {"size": dice.sample([max(length, 10), dice.choice([side, 20_000])], 2)}
    config["output"]["dpi"] = 1


def _mended(config):
    """Without the settings that are refused at once, so that most configs get as far as drawing."""
    for _ in range(4):
        try:
            with report_to(Heard()):
                tileart.build_job(config, folder=ASSETS)
            break
        except tileart.TileartError as error:
            section, key, *_ = *error.setting, None, None
            if not isinstance(config.get(section), dict) or key in ("method", "columns", "rows", "count"):
                break
            config[section].pop(key, None)
    return config


def mutated(data, dice, values=NONSENSE):
    """A copy with one value, at any depth, removed or swapped for one of `values`."""
    holder = data = copy.deepcopy(data)
    while True:
        key = dice.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.chance(0.85)):
            break
        holder = holder[key]
    holder[key] = copy.deepcopy(dice.choice(values))
    if key not in ("time_limit", "dpi", "seed") and dice.chance(0.1):
        del holder[key]
    return data


def _tileset(dice, method):
    """The section, its tiles' names, and the styles that suit it."""
    plain, paths = ["wedges", "segments"], [*PATH_STYLES, "wedges"]
    if dice.chance(0.22):
        labels = dice.choice([[0], [1], [0, 1], [0, 1], [0, 1], ["a", "b", "c"], [[0, 1], [1, 0], [0, 0]], [0, [1, 2]]])
        names = dice.sample(["a", "b", 0, 1, "Ж", "x/y", "<&>", "A", "long name " * 9], dice.randint(1, 9))
        extras = {"weight": [0, 1e-300, 1e-6, 10**6], "count": [2, 4]}
        sides = dice.choice([4, 4, 3, 6])
        tiles = [{"id": name, "edges": dice.choices(labels, k=sides), **dice.some(extras, 0.15)} for name in names]
        if dice.chance(0.25):
            tiles, paths = [t | {"art": dice.choice(["heart.png", "countryside/lake.svg"])} for t in tiles], ["art"]
        return {"tiles": tiles, "rotate": dice.chance(0.7)}, names, paths if labels == [0, 1] else plain
    if method == "random" and dice.chance(0.1):
        return "countryside.yaml", ["lake", "meadow"], ["art", "art", "wedges"]
    suited = {"maze": ["wang16", "wang16", "reduced10", "vine4"], "labyrinth": ["labyrinth6", "wang16", "hex-path"]}
    suited["maze"] += ["hex64", "hex14", "triangle8", "triangle4", "round"]
    suited["seeded"] = ["wang16", "minimal4", "reduced10"]
    name = dice.choice(suited[method] if method in suited and dice.chance(0.85) else [*TILESETS])
    names = [tile.id for tile in built_in(name).tiles]
    few = dice.sample(names, dice.randint(1, min(9, len(names))))
    narrowing = {"include": [few], "exclude": [few[:1]], "rotate": SWITCH}
    narrowing["weights"] = [{few[-1]: weight} for weight in (0, 1e-300, 10**6)]
    styles = ["truchet"] if "truchet" in name else paths if built_in(name).has_paths else plain
    return {"name": name, **dice.some(narrowing, 0.1)}, names, styles


def _grid(dice, method, names):
    sides = [1, 1, 2, 2, 3, 4, 4, 5, 6, 6, 8, 13]
    grid = {"columns": dice.choice(sides), "rows": dice.choice(sides)}
    if dice.chance(0.2):
        grid["rows"] = grid["columns"]
    if dice.chance(0.4 if method == "polyomino" else 0.05):
        grid["lattice"] = dice.choice([*LATTICES])
    if dice.chance(0.3):
        mask = dice.choice(MASKS)
        grid = {"mask": mask} | ({} if "#" in mask and dice.chance(0.7) else grid)
    if dice.chance(0.5 if method in ("random", "puzzle") else 0.06):
        grid["border"] = dice.choice(["open", "closed", "wrap"])
    if dice.chance(0.2 if method in ("random", "puzzle", "polyomino") else 0.02):
        key, names = ("piece", ["L3", "T4", "ring", "X5"]) if method == "polyomino" else ("tile", names)
        cells = dice.sample([[0, 0], [0, 1], [1, 0], [1, 1]], dice.randint(1, 2))
        grid["pins"] = [{"cell": cell, key: dice.choice(names), **dice.some({"turns": [0, 1, 3]})} for cell in cells]
    return grid


def _product(dice, method):
    puzzle = method in ("puzzle", "polyomino")
    handouts = ["handout"] * (3 if puzzle or method in ("maze", "labyrinth", "load") else dice.chance(0.3))
    kind = dice.choice(["poster", "poster", "poster", "sheet", "sheet", "sheet", "plan", "contact", *handouts])
    product = {"kind": kind, **dice.some(PRODUCTS[kind] | {"title": TEXTS}, 0.4 if kind == "sheet" else 0.2)}
    if kind == "sheet":
        process = product["process"] = dice.choice([*PROCESSES])
        product |= dice.some(
            {key: values for key, values in PROCESS_OPTIONS.items() if key in PROCESSES[process].options.model_fields}
        )
        product |= {"backs": True} if "duplex" in product else {}
    elif kind == "handout" and puzzle:
        product.pop("difficulty", None)
        product |= dice.some({"hints": [0, 1, 3, 500, "unique"], "tile_size": SIZES}, 0.35)
    elif kind == "contact":
        product["count"] = dice.choice([1, 2, 3])
    return product


def _output(dice, product):
    formats = ["svg", "png", "pdf", "json"] + ["csv"] * (product.get("kind") in ("plan", "sheet"))
    formats += {"laser": ["dxf"], "ceramic": ["dxf", "stl"], "print3d": ["stl", "3mf"]}.get(product.get("process"), [])
    formats += ["dxf", "eps", "stl", "csv"] * dice.chance(0.05)
    output = {"formats": dice.sample(formats, dice.randint(1, 3)), "dpi": dice.choice([1, 7.3, 20])}
    if dice.chance(0.15):
        output["formats"].append("svg")
        output["plotter"] = dice.choice([True, 1, 30, {"hatch": 0}, {"pens": 1, "hatch": 5}, {"hatch": 900}])
    return output | dice.some({"transparent": [True], "separations": [True]}, 0.15)


def outcome(config, folder):
    """The files that the config gives, or the error that explains why not. Anything else is raised."""
    with warnings.catch_warnings(), report_to(Heard()):
        warnings.simplefilter("error", RuntimeWarning)
        try:
            paths = tileart.render(tileart.build_job(config, folder=ASSETS), folder)
        except tileart.TileartError as error:
            names_no_file = isinstance(error, tileart.FileError) and error.cause.startswith("cannot read")
            if not error.cause or not (error.exit_status in (2, 3, 4) or names_no_file):
                raise
            return error
        for path in paths:
            read_back(path)
    return paths


def read_back(path):
    data = path.read_bytes()
    assert data
    if path.suffix == ".svg":
        ElementTree.fromstring(data)
        assert not re.search(rb'[ ",(MLC-](nan|inf)[ ",)]|(width|height)="-', data)
    elif path.suffix == ".pdf":
        assert min(min(page.mediabox.width, page.mediabox.height) for page in pdf_pages(data)) > 0
    elif path.suffix == ".png":
        assert png_pixels(data).size
    elif path.suffix == ".json":
        assert LOAD.stored(LOAD.options.model_validate({"file": path}))
