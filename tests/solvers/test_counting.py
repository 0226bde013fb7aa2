"""Counts against brute force that knows only where cells and sides lie, and against published figures."""

import cmath
import random
import signal
import threading
from collections import Counter

import numpy as np
import pytest

import tileart
from tests.support import job_of
from tileart.generators import puzzles
from tileart.generators.polyomino.catalogue import family
from tileart.generators.spec import request_for
from tileart.runtime.errors import CountGaveUp
from tileart.runtime.feedback import Listener, report_to
from tileart.solvers.counting import memo, running

TURNS = {"square": 4, "hex": 6, "triangle": 6}
SIDES = {"square": 4, "hex": 6, "triangle": 3}
ENDLESS = [
    {"grid": {"columns": 10, "rows": 12}, "generator": {"pieces": {"tetrominoes": 6}}},
    {"tileset": "segment64", "grid": {"columns": 5, "rows": 5}, "generator": {"method": "puzzle"}},
]


def counts(**config):
    try:
        found = puzzles.count(job_of(**config).spec, 1)
    except tileart.Impossible:
        return 0, 0
    return found.count, found.distinct


@pytest.fixture(params=["plain", "threads"])
def either_way(request, monkeypatch):
    """As plain Python, which checks every index, or compiled and cut into tiny slices for three threads."""
    if request.param == "plain":
        monkeypatch.setattr(running, "compile_kernel", lambda kernel: kernel)
    else:
        monkeypatch.setattr(running, "_PLAIN_SECONDS", -1)
        monkeypatch.setattr(running, "_FIRST_SLICE", 3)
        monkeypatch.setattr(running, "_SECONDS_A_SLICE", (2e-5, 2e-5))
        monkeypatch.setattr(running, "_cores", lambda: 3)
        monkeypatch.setattr(memo, "_FIRST_SLOTS", 2)


def spot(point):
    return round(point.real + 1e-7, 3), round(point.imag + 1e-7, 3)


def motions(lattice, flipping):
    turns = [cmath.exp(2j * cmath.pi * turn / TURNS[lattice]) for turn in range(TURNS[lattice])]
    flips = [lambda point, turn=turn: point.conjugate() * turn for turn in turns]
    return [lambda point, turn=turn: point * turn for turn in turns] + flips * flipping


def families(solutions, centres, moves):
    """A solution is a set of named sets of points, which are measured from the middle of the board."""
    kept = [move for move in moves if {spot(move(centre)) for centre in centres} == set(map(spot, centres))]

    def image(solution, move):
        return frozenset((name, frozenset(spot(move(point)) for point in points)) for name, points in solution)

    return len({frozenset(image(solution, move) for move in kept) for solution in solutions})


def packings(centres, pieces, moves, exact):
    number_at = {spot(centre): number for number, centre in enumerate(centres)}
    placements = {
        (name, frozenset(cells))
        for name, (points, _) in pieces.items()
        for move in moves
        for centre in centres
        if None not in (cells := [number_at.get(spot(centre + move(point - points[0]))) for point in points])
    }

    def extend(free, chosen):
        used = Counter(name for name, _ in chosen)
        if not free:
            if all(count in ("any", used[name]) for name, (_, count) in pieces.items()):
                yield [(name, [centres[cell] for cell in cells]) for name, cells in chosen]
            return
        for name, cells in placements:
            if min(free) in cells and cells <= free and used[name] != pieces[name][1]:
                yield from extend(free - cells, [*chosen, (name, cells)])
        if not exact:
            yield from extend(free - {min(free)}, chosen)

    return list(extend(frozenset(range(len(centres))), []))


def small_grid(rng, lattice, largest):
    masks = {
        "square": ["##/##", "###/###", ".#./###/.#.", "###/###/###", "###/#.#/###", "####/####/####"],
        "hex": ["##/#.", "##/##", ".##/###/.##", ".##/#.#/.##", "###/###", "####/###./.##."],
        "triangle": ["###", ".#./###", "###/###", "..#../.###./#####", "#####/#####"],
    }
    return {"lattice": lattice, "mask": rng.choice([mask for mask in masks[lattice] if mask.count("#") <= largest])}


@pytest.mark.parametrize("lattice", list(TURNS))
def test_packings_agree_with_brute_force(lattice, either_way):
    shapes = {name: cells for size in (1, 2, 3, 4) for name, cells in family(size, lattice).items()}
    symmetric = 0
    for seed in range(30):
        rng = random.Random(seed)
        names = [list(shapes)[seed % 3 == 0], *rng.sample(list(shapes)[1:6], 2)][: rng.choice([2, 3])]
        chosen = {name: rng.choice([1, 2, 3, "any", "any"]) for name in names} | {
            names[0]: rng.choice([2, "any", "any"])
        }
        reflect, exact = rng.random() < 0.6, rng.random() < 0.7
        generator = {"method": "polyomino", "pieces": chosen, "reflect": reflect, "exact": exact}
        config = {"grid": small_grid(rng, lattice, 12 if exact else 8), "generator": generator}
        grid = request_for(job_of(**config).spec, 1).grid
        centres, moves = grid.geometry.centres[grid.inside], motions(lattice, reflect)
        centres = (centres - centres.mean()).tolist()
        pieces = {name: (grid.geometry.centres_of(*np.array(shapes[name]).T), n) for name, n in chosen.items()}
        found = packings(centres, pieces, moves, exact)
        distinct = families(found, centres, moves)
        assert counts(**config) == (len(found), distinct), config
        symmetric += distinct > 1 and len(found) % distinct > 0
    assert symmetric >= 2, "too few cases had symmetric solutions"


def layouts(tileset, grid):
    """Each tile is its id at its cell's centre, with each of its edges a little way towards its side."""
    cells, middle = [tuple(cell) for cell in np.argwhere(grid.inside)], grid.geometry.centres[grid.inside].mean()
    doors = [[grid.geometry.door(cell, side)[0] for side in range(tileset.sides)] for cell in cells]
    sharing = Counter(spot(door) for own in doors for door in own)
    ways = {
        (tile.id, tile.edges_after_turns(turns)): tile.count for tile in tileset.tiles for turns in range(tileset.sides)
    }

    def extend(laid, shown):
        if len(laid) == len(cells):
            yield [
                ((name, edge), [(grid.geometry.centres[cell] + door) / 2 - middle])
                for cell, own, (name, edges) in zip(cells, doors, laid, strict=True)
                for door, edge in zip(own, edges, strict=True)
            ]
            return
        for (name, edges), count in ways.items():
            own = {spot(door): edge for door, edge in zip(doors[len(laid)], edges, strict=True)}
            outer = {label for door, edge in own.items() if sharing[door] == 1 for label in edge}
            matches = all(shown.get(door, edge[::-1]) == edge[::-1] for door, edge in own.items())
            if (
                matches
                and sum(name == other for other, _ in laid) < count
                and (grid.border == "open" or outer <= {"0"})
            ):
                yield from extend([*laid, (name, edges)], shown | own)

    return list(extend([], {}))


@pytest.mark.slow
@pytest.mark.parametrize("lattice", list(TURNS))
def test_edge_puzzles_agree_with_brute_force(lattice, either_way):
    solvable = 0
    for seed in range(30):
        rng = random.Random(seed)
        border = rng.choice(["open", "closed", "closed"])
        tiles = [
            {"id": number, "edges": rng.choices("012", [6, 3, 1], k=SIDES[lattice]), "count": count}
            for number, count in enumerate(rng.choice([[4, 1, 1], [3, 3, 1], [2, 2, 1, 1], [6, 1], [1] * 4]))
        ]
        grid = small_grid(rng, lattice, 7 if border == "closed" else 3 if lattice == "hex" else 4) | {"border": border}
        config = {"tileset": {"tiles": tiles, "rotate": True}, "grid": grid, "generator": "puzzle"}
        spec = job_of(**config).spec
        grid = request_for(spec, 1).grid
        found, centres = layouts(spec.tileset, grid), grid.geometry.centres[grid.inside]
        distinct = families(found, (centres - centres.mean()).tolist(), motions(lattice, False))
        assert counts(**config) == (len(found), distinct), config
        solvable += bool(found)
    assert solvable >= 8


def test_macmahon_s_squares():
    # The published 13,328 also takes mirror images, and swapping the two inner colours, as the same.
    assert counts(tileset="macmahon-squares") == (13_328 * 8, 13_328 * 4)


def test_a_wrapped_board_counts_its_shifts_as_one():
    assert counts(tileset="wang16", grid={"border": "wrap"}, generator="puzzle") == (203_520, 12_720)


def dominoes(columns, rows):
    return {"grid": {"columns": columns, "rows": rows}, "generator": {"pieces": {"I2": "any"}}}


def test_counts_stay_exact_past_a_machine_word():
    assert counts(**dominoes(14, 14))[0] == 112_202_208_776_036_178_000_000  # OEIS A004003
    fibonacci = [1, 1]
    while len(fibonacci) <= 301:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert counts(**dominoes(301, 2)) == (fibonacci[301], (fibonacci[301] + fibonacci[150]) // 2)


def test_threads_that_crowd_one_small_memo_still_count_exactly(monkeypatch):
    monkeypatch.setattr(running, "_cores", lambda: 4)
    monkeypatch.setattr(memo, "_FIRST_SLOTS", 4)
    monkeypatch.setattr(memo, "_MOST_BYTES", 0)
    assert {counts(**dominoes(8, 7))[0] for _ in range(8)} == {1_292_697}


def test_a_count_with_too_many_digits_says_so(monkeypatch):
    monkeypatch.setattr(running, "_MOST_DIGITS", 2)
    with pytest.raises(CountGaveUp, match="too many solutions to count"):
        counts(**dominoes(300, 2))


def test_pieces_may_reach_further_than_a_machine_word(either_way):
    # Bars as long as the square's side all lie across or all lie down.
    generator = {"pieces": {"bar": {"shape": "#" * 12, "count": 12}}}
    assert counts(grid={"columns": 12, "rows": 12}, generator=generator) == (2, 1)
    far_apart = ["##" + "." * 70 + "##"] * 2 + ["." * 74] * 70 + ["##" + "." * 70 + "##"] * 2
    assert counts(grid={"mask": far_apart}, generator={"pieces": {"I2": "any"}})[0] == 16


class Shares(Listener):
    def __init__(self, then=lambda: None):
        self.seen, self.then = [], then

    def progress(self, task, share):
        if task == "counting solutions" and share:
            self.seen.append(share)
            self.then()


@pytest.mark.parametrize("config", ENDLESS)
def test_a_count_that_gives_up_says_how_far_it_got(config):
    counts(**dominoes(10, 10)), counts(tileset="wang16", grid={"border": "wrap"}, generator="puzzle")  # These compile.
    with pytest.raises(tileart.GaveUp) as caught:
        counts(**config | {"generator": config["generator"] | {"time_limit": 1}})
    assert 0 <= caught.value.searched < 0.5
    assert f"at least {caught.value.at_least:,} found in " in caught.value.cause


def test_what_a_count_has_found_never_passes_the_whole(monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_A_SLICE", (1e-4, 1e-4))
    shares = Shares()
    monkeypatch.setattr(
        running.Deadline, "has_passed", property(lambda self: self.seconds < 1 or len(shares.seen) > 20)
    )
    with report_to(shares), pytest.raises(CountGaveUp) as caught:
        counts(grid={"columns": 8, "rows": 8}, generator={"pieces": {"pentominoes": 1, "O4": 1}})
    assert caught.value.at_least < 129_168
    assert 0 < shares.seen[0] < shares.seen[-1] == caught.value.searched < 1


def test_sat_says_what_it_found_but_cannot_tell_its_share():
    with pytest.raises(CountGaveUp, match=r"at least [\d,]+ found\.") as caught:
        counts(
            grid={"columns": 12, "rows": 12}, generator={"pieces": {"I2": "any"}, "engine": "sat", "time_limit": 0.3}
        )
    assert caught.value.searched is None


@pytest.mark.parametrize("config", ENDLESS)
def test_ctrl_c_stops_every_thread(config):
    threads, before = set(threading.enumerate()), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with report_to(Shares(lambda: signal.raise_signal(signal.SIGINT))), pytest.raises(KeyboardInterrupt):
            counts(**config)
    finally:
        signal.signal(signal.SIGINT, before)
    assert set(threading.enumerate()) <= threads
