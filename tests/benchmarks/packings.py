"""Packing and counting, warm and with set-up included, beside xcover and a plain pairwise encoding for Glucose."""

import json
import multiprocessing
import random
import subprocess
import sys
from functools import partial
from itertools import combinations
from statistics import median

import tileart
from tests.benchmarks.timing import FIRST_RELEASE, Row, fastest, released, seconds
from tileart.generators import puzzles
from tileart.generators.polyomino.catalogue import family, one_sided_family
from tileart.model.packing import Rules
from tileart.solvers.cover.problem import orientations

PEER_LIMIT = 10.0
HOLED = ["#" * 15] * 6 + ["#####.....#####"] * 3 + ["#" * 15] * 6
BOARD_6_10, BOARD_8_7 = ["#" * 6] * 10, ["#" * 8] * 7
FOURTEEN = {f"{name}{copy}": cells for name, cells in one_sided_family(4).items() for copy in "ab"}
TWO_EACH = {"pieces": {"one-sided-tetrominoes": 2}, "reflect": False}
COUNT_IN_THE_RELEASE = """
import json, sys, timeit, tileart
from tileart.generators import puzzles
count = lambda: puzzles.count(tileart.build_job(json.loads(sys.argv[1])).order, 1)
print(min(timeit.repeat(count, number=1, repeat=2)))
"""


def job(region, seed=1, **options):
    return tileart.build_job({"seed": seed, "grid": {"mask": region}, "generator": {"method": "polyomino", **options}})


def placements(region, pieces, reflect=True):
    """Each as its piece's name and its cells' names, which is what both peers start from."""
    free = {(row, column) for row, line in enumerate(region) for column, mark in enumerate(line) if mark == "#"}
    return [
        [name, *map(str, placed)]
        for name, cells in pieces.items()
        for shape in orientations(cells, Rules(reflect=reflect), "square")
        for down in range(len(region))
        for across in range(len(region[0]))
        if free.issuperset(placed := [(row + down, column + across) for row, column in shape])
    ]


def by_xcover(options):
    from xcover import covers

    return covers(options)


def by_glucose(options):
    from pysat.solvers import Glucose4

    groups = {}
    for variable, option in enumerate(options, start=1):
        for item in option:
            groups.setdefault(item, []).append(variable)
    with Glucose4() as solver:
        for group in groups.values():
            solver.add_clause(group)
            for first, second in combinations(group, 2):
                solver.add_clause([-first, -second])
        if not solver.solve():
            raise RuntimeError("Glucose found no packing")


def xcover_on_hexominoes(seed):
    options = placements(HOLED, family(6))
    random.Random(seed).shuffle(options)
    next(by_xcover(options))


def within_the_limit(work, seed):
    """xcover cannot be interrupted, so it runs in a fork, which is as warm as this process."""
    process = multiprocessing.get_context("fork").Process(target=work, args=(seed,))
    taken = seconds(lambda: (process.start(), process.join(PEER_LIMIT)))
    if process.exitcode:
        raise RuntimeError("xcover failed")
    process.kill()
    return taken


def require_counts(config, *known):
    counts = puzzles.count(tileart.build_job(config).spec, 1)
    if (counts.count, counts.distinct) != known:
        raise RuntimeError(f"wrong counts: {counts}")


def count_ours():
    require_counts({"grid": {"mask": BOARD_6_10}, "generator": "polyomino"}, 9356, 2339)


def count_theirs():
    if sum(1 for _ in by_xcover(placements(BOARD_6_10, family(5)))) != 9356:
        raise RuntimeError("xcover gave the wrong count")


def repeated_pieces():
    """xcover knows no copies, and would find each packing 128 times. So the peer is the release, taken from git."""
    config = {"grid": {"mask": BOARD_8_7}, "generator": {"method": "polyomino", **TWO_EACH}}
    ours, theirs = [], []
    with released(FIRST_RELEASE) as folder:
        for _ in range(2):
            ours += fastest(lambda: require_counts(config, 233_956, 117_036))
            command = [sys.executable, "-c", COUNT_IN_THE_RELEASE, json.dumps(config)]
            theirs.append(float(subprocess.check_output(command, cwd=folder)))
    yield Row("8 × 7, all 233,956 packings of 14 tetrominoes", min(ours), f"tileart {FIRST_RELEASE}", min(theirs), 10)


def macmahon():
    """No peer is at hand for edge puzzles, so these are held to a time."""
    for name, known in (("squares", (106_624, 53_312)), ("triangles", (11_853_792, 1_975_632))):
        (ours,) = fastest(partial(require_counts, {"tileset": f"macmahon-{name}"}, *known), repeats=2)
        yield Row(f"MacMahon's {name}, all {known[0]:,} solutions", ours, "a fixed limit", 20.0, at_most_slower=1)


def measure():
    count_ours()
    tileart.generate(job(HOLED, pieces="hexominoes"))
    next(by_xcover(placements(BOARD_6_10, family(5))))

    *ours, theirs = fastest(*[count_ours] * 5, count_theirs, repeats=2)
    yield Row("6 × 10, all 9356 packings and the 2339 distinct", min(ours), "xcover, all", theirs, at_least_faster=100)
    yield from repeated_pieces()
    yield from macmahon()

    ours = median(
        seconds(lambda seed=seed: tileart.generate(job(HOLED, seed, pieces="hexominoes"))) for seed in range(10)
    )
    theirs = median(within_the_limit(xcover_on_hexominoes, seed) for seed in range(10))
    peer = f"xcover, stopped at {PEER_LIMIT:g} s" if theirs >= PEER_LIMIT else "xcover"
    yield Row("35 hexominoes, holed 15 × 15, median of 10 seeds", ours, peer, theirs, at_least_faster=20)

    firsts = (
        ("8 × 7, 14 tetrominoes", BOARD_8_7, FOURTEEN, TWO_EACH),
        ("6 × 10, 12 pentominoes", BOARD_6_10, family(5), {}),
    )
    for what, region, pieces, options in firsts:
        yield from first_solution(f"First solution, {what}", region, pieces, options)


def first_solution(what, region, pieces, options):
    ours = median(seconds(lambda seed=seed: tileart.generate(job(region, seed, **options))) for seed in range(11))
    reflect = options.get("reflect", True)
    (xcover,) = fastest(lambda: next(by_xcover(placements(region, pieces, reflect))))
    yield Row(what, ours, "xcover", xcover, at_least_faster=1)
    yield Row(what, ours, "Glucose, pairwise", seconds(lambda: by_glucose(placements(region, pieces, reflect))), 1)
