"""One closed line through as many cells as it can visit, for floors on which no line visits them all.

The line starts short, and grows by Pósa's rotations. It is cut beside a blank cell. One loose end, the *anchor*, stays
where it is, and the other, the *head*, wanders. At each step the head looks at a random neighbour:

- If that is blank, the head moves on into it.
- If it is on the line, the head joins it, and the line is cut just past the join so that no loop is left. The new loose
  end is the head. That is a *rotation*.
- Now and then the head backs out of its cell instead, and leaves it blank.

When the head comes back beside the anchor, the line is closed again if it is no worse. If that does not happen soon,
the steps are undone. A line that is only as long as before is kept if its blanks crowd each other no more. That
spreads them evenly, and brings pairs of them to where both can be taken in.

A line between two ends is closed through one extra cell, which stands for the outside. Paths that must be kept form
*chains*, whose inner cells are *locked*. The head takes in a chain whole, and never cuts one. No search proves that the
result is the longest there is.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.model.grid import Grid
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.graph import DEGREE, sides_in

_NONE = -1
_MOST_STEPS = 120
_RETREAT_ONE_IN = 12
_WORTH_OF_A_CELL = 24
"""To this is added its number of sides, so that small cells are left blank sooner than large ones."""
_WORTH_OF_A_LOCKED_CELL = 1000
_SWEEPS_TO_A_ROUND = 10
_CUTS_TO_A_ROUND = 4000
"""A round has more sweeps if there are few blanks, so as to make about this many cuts."""
_MOST_IDLE_ROUNDS = 6
_NEGLIGIBLE = 2000
"""A round that gains under one cell in so many counts as gaining nothing."""
_COMPILE_FROM_CELLS = 12
_JOINED, _CUT, _TOGGLED = range(3)
_LENGTH, _GAIN, _CROWDING = range(3)


class _Line(NamedTuple):
    """The line as it is being changed. Every array has entries for the outside, after those of the grid's cells."""

    mates: Buffer
    """Two entries to a cell: the cells that it is joined to, or `_NONE`."""
    is_on: Buffer
    is_locked: Buffer
    worth: Buffer
    neighbours: Buffer
    """`sides` entries to a cell: those that it may be joined to, and then `_NONE`."""
    neighbour_counts: Buffer
    stride: int
    log: Buffer
    """The changes since the line was cut, to undo by. Each is its kind and two cells."""
    totals: Buffer
    """The `_LENGTH` of the log, and the `_GAIN` in worth and the rise in `_CROWDING` that its changes make."""


def longest_line(
    grid: Grid, passable: Ints, kept: Ints, is_locked: Bools, ends: tuple[int, ...], rng: Rng, deadline: Deadline
) -> Ints | None:
    """The sides that a long line leaves each cell by, or None if no line can be begun.

    It runs between two numbered `ends` or, with none, is a loop. It crosses only `passable` sides. It has the `kept`
    paths, which must not branch, of all the locked cells that it manages to visit.
    """
    line = _unjoined_line(grid, passable, kept, is_locked, ends)
    if not _begin(line, grid, ends):
        return None
    cell_count = int(grid.inside.sum())
    grow = compile_kernel(_grow) if cell_count >= _COMPILE_FROM_CELLS else _grow
    state = rng.for_kernel()
    idle_rounds = 0
    while idle_rounds < _MOST_IDLE_ROUNDS:
        deadline.check("lengthening the line")
        blanks = int(((line.is_on == 0) & (line.neighbour_counts > 0)).sum())
        if not blanks:
            break
        sweeps = max(_SWEEPS_TO_A_ROUND, min(_CUTS_TO_A_ROUND // blanks, cell_count))
        gain = grow(rng.order(grid.inside.size), line, state, sweeps)
        idle_rounds = 0 if gain > _WORTH_OF_A_CELL * (cell_count // _NEGLIGIBLE) else idle_rounds + 1
    return _as_sides(line, grid, passable)


def _unjoined_line(grid: Grid, passable: Ints, kept: Ints, is_locked: Bools, ends: tuple[int, ...]) -> _Line:
    """The tables, with only the chains joined. The ends and the outside make one of them."""
    lattice = grid.geometry
    outside = lattice.size
    is_passable = passable.reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    neighbours = np.where(is_passable, lattice.neighbours(), _NONE)
    neighbours = -np.sort(-neighbours, axis=1)  # descending, so that `_NONE` comes last
    worth = np.where(is_locked, _WORTH_OF_A_LOCKED_CELL, _WORTH_OF_A_CELL + DEGREE[lattice.real_sides()])

    def table(values: Ints | Bools, for_outside: object) -> Ints:
        return np.append(values, np.array(for_outside)).astype(np.int64)

    line = _Line(
        mates=np.full(2 * (outside + 1), _NONE, dtype=np.int64),
        is_on=np.zeros(outside + 1, dtype=np.int64),
        is_locked=table(is_locked, True),
        worth=table(worth, 0),
        neighbours=table(neighbours, [_NONE] * lattice.sides),
        neighbour_counts=table(DEGREE[passable], 0),
        stride=lattice.sides,
        # A step makes three changes at most, besides those of the chains that it takes in.
        log=np.zeros(3 * (3 * _MOST_STEPS + 4 + np.count_nonzero(kept)), dtype=np.int64),
        totals=np.zeros(3, dtype=np.int64),
    )
    for cell in np.flatnonzero(kept).tolist():
        for side in sides_in(int(kept.flat[cell])):
            _replace_mate(line, cell, _NONE, lattice.neighbours()[cell, side])
    for end in ends:
        _set_joined(line, end, outside)
    return line


def _begin(line: _Line, grid: Grid, ends: tuple[int, ...]) -> bool:
    """Lay a short closed line: through the outside, or else as near to the middle as one can be."""
    if ends:
        return _close_chain(line, grid.inside.size)
    centres = grid.geometry.centres.ravel()
    cells = np.flatnonzero(grid.inside)
    from_middle = np.abs(centres[cells] - centres[cells].mean()).round(6)
    for cell in cells[np.argsort(from_middle, kind="stable")].tolist():
        if line.is_locked[cell] and line.neighbour_counts[cell] and _close_chain(line, cell):
            return True
        if _mates_of(line, cell):
            continue
        for neighbour in _neighbours_of(line, cell):
            if not _mates_of(line, neighbour):
                _set_joined(line, cell, neighbour)
                if _close_chain(line, cell):
                    return True
                _set_apart(line, cell, neighbour)
    return False


def _neighbours_of(line: _Line, cell: int) -> list[int]:
    first = line.stride * cell
    return list(line.neighbours[first : first + line.neighbour_counts[cell]].tolist())


def _mates_of(line: _Line, cell: int) -> list[int]:
    return [mate for mate in line.mates[2 * cell : 2 * cell + 2].tolist() if mate != _NONE]


def _chain_through(line: _Line, cell: int) -> list[int]:
    """The cells that are joined to this one, in order."""
    chain = deque([cell])
    for mate, extend in zip(_mates_of(line, cell), (chain.append, chain.appendleft), strict=False):
        previous = cell
        while mate != _NONE and mate not in (chain[0], chain[-1]):
            extend(mate)
            following = int(_mate_besides(line, mate, previous))
            previous, mate = mate, following
    return list(chain)


def _close_chain(line: _Line, cell: int) -> bool:
    """Join the tips of the chain through this cell by a breadth-first search, and put it all on the line.

    The search passes along any other chain from one tip to the other.
    """
    chain = _chain_through(line, cell)
    head = chain[0]
    anchor = chain[-1]
    is_closed = len(_mates_of(line, head)) == 2
    seen = set(chain)
    # For each loose end reached: the one before it, and the cell by which its chain was entered.
    came_by: dict[int, tuple[int, int]] = {}
    waiting = deque([] if is_closed else [head])
    while waiting and not is_closed:
        tip = waiting.popleft()
        for neighbour in _neighbours_of(line, tip):
            if neighbour == anchor and anchor not in _mates_of(line, tip):
                _set_joined(line, tip, anchor)
                while tip != head:
                    tip, entry = came_by[tip]
                    _set_joined(line, tip, entry)
                is_closed = True
                break
            if neighbour not in seen and len(_mates_of(line, neighbour)) < 2:
                passed = _chain_through(line, neighbour)
                seen.update(passed)
                came_by[passed[-1]] = tip, neighbour
                waiting.append(passed[-1])
    if is_closed:
        line.is_on[_chain_through(line, cell)] = 1
    return is_closed


def _as_sides(line: _Line, grid: Grid, passable: Ints) -> Ints:
    neighbours = grid.geometry.neighbours()
    mates = line.mates.reshape(-1, 2)[:-1]
    is_open = (neighbours >= 0) & ((neighbours == mates[:, :1]) | (neighbours == mates[:, 1:]))
    sides = (is_open @ (1 << np.arange(grid.geometry.sides))) * line.is_on[:-1]
    return np.asarray(sides.reshape(passable.shape), dtype=passable.dtype)


@helper
def _replace_mate(line: _Line, cell: int, old: int, new: int) -> None:
    place = 2 * cell if line.mates[2 * cell] == old else 2 * cell + 1
    line.mates[place] = new


@helper
def _mate_besides(line: _Line, cell: int, other: int) -> int:
    """The cell's mate that is not this one. At a loose end, `other` may be `_NONE`."""
    mate: int = line.mates[2 * cell + 1] if line.mates[2 * cell] == other else line.mates[2 * cell]
    return mate


@helper
def _are_joined(line: _Line, cell: int, other: int) -> bool:
    return bool(line.mates[2 * cell] == other or line.mates[2 * cell + 1] == other)


@helper
def _has_free_end(line: _Line, cell: int) -> bool:
    return _are_joined(line, cell, _NONE)


@helper
def _set_joined(line: _Line, first: int, second: int) -> None:
    _replace_mate(line, first, _NONE, second)
    _replace_mate(line, second, _NONE, first)


@helper
def _set_apart(line: _Line, first: int, second: int) -> None:
    _replace_mate(line, first, second, _NONE)
    _replace_mate(line, second, first, _NONE)


@helper
def _log(line: _Line, kind: int, first: int, second: int) -> None:
    place = line.totals[_LENGTH]
    line.log[place] = kind
    line.log[place + 1] = first
    line.log[place + 2] = second
    line.totals[_LENGTH] += 3


@helper
def _join(line: _Line, first: int, second: int) -> None:
    _set_joined(line, first, second)
    _log(line, _JOINED, first, second)


@helper
def _cut(line: _Line, first: int, second: int) -> bool:
    """Part two mates, unless either is locked."""
    if line.is_locked[first] or line.is_locked[second]:
        return False
    _set_apart(line, first, second)
    _log(line, _CUT, first, second)
    return True


@helper
def _toggle(line: _Line, cell: int) -> None:
    """Put a blank cell on the line, or take one off it."""
    sign = -1 if line.is_on[cell] else 1
    line.is_on[cell] += sign
    line.totals[_GAIN] += sign * line.worth[cell]
    line.totals[_CROWDING] -= sign * _blanks_near(line, cell)
    _log(line, _TOGGLED, cell, cell)


@helper
def _blanks_near(line: _Line, cell: int) -> int:
    """How many ways of one or two steps lead from a cell to another that is blank. One step counts double."""
    count = 0
    for place in range(line.neighbour_counts[cell]):
        neighbour = line.neighbours[line.stride * cell + place]
        count += 2 * (1 - line.is_on[neighbour])
        for further_place in range(line.neighbour_counts[neighbour]):
            further = line.neighbours[line.stride * neighbour + further_place]
            if further != cell:
                count += 1 - line.is_on[further]
    return count


@helper
def _undo(line: _Line) -> None:
    for place in range(line.totals[_LENGTH] - 3, -1, -3):
        kind = line.log[place]
        first = line.log[place + 1]
        second = line.log[place + 2]
        if kind == _JOINED:
            _set_apart(line, first, second)
        elif kind == _CUT:
            _set_joined(line, first, second)
        else:
            line.is_on[first] = 1 - line.is_on[first]


@helper
def _move_into(line: _Line, head: int, blank: int) -> int:
    """Join the head to a blank cell, and go on along its chain if it is the tip of one. Give the new head."""
    _join(line, head, blank)
    while blank != _NONE:
        _toggle(line, blank)
        following = _mate_besides(line, blank, head)
        head = blank
        blank = following
    return head


@helper
def _mate_towards_head(line: _Line, cell: int, head: int, anchor: int) -> int:
    """Which of a cell's mates leads to the head. It walks both ways at once, so only the shorter way is walked."""
    first_mate: int = line.mates[2 * cell]
    second_mate: int = line.mates[2 * cell + 1]
    first, before_first = first_mate, cell
    second, before_second = second_mate, cell
    while True:
        if first == head or second == anchor:
            return first_mate
        if second == head or first == anchor:
            return second_mate
        after_first = _mate_besides(line, first, before_first)
        after_second = _mate_besides(line, second, before_second)
        first, before_first = after_first, first
        second, before_second = after_second, second


@helper
def _wander(line: _Line, head: int, anchor: int, state: Buffer) -> int:
    """Take one random step, if it can be taken, and give the new head."""
    if not draw(state, _RETREAT_ONE_IN):
        behind = _mate_besides(line, head, _NONE)
        if behind == anchor or line.totals[_GAIN] < 0 or not _cut(line, head, behind):
            return head
        _toggle(line, head)
        return behind
    neighbour = line.neighbours[line.stride * head + draw(state, line.neighbour_counts[head])]
    if neighbour == anchor or line.is_locked[neighbour] or _are_joined(line, head, neighbour):
        return head
    if not line.is_on[neighbour]:
        return _move_into(line, head, neighbour) if _has_free_end(line, neighbour) else head
    new_head = _mate_towards_head(line, neighbour, head, anchor)
    if not _cut(line, neighbour, new_head):
        return head
    _join(line, head, neighbour)
    return new_head


@helper
def _can_close(line: _Line, head: int, anchor: int) -> bool:
    """Whether the head is beside the anchor, and the line no worse than it was."""
    gain = line.totals[_GAIN]
    if gain < 0 or (gain == 0 and line.totals[_CROWDING] > 0) or _are_joined(line, head, anchor):
        return False
    is_beside = False
    for place in range(line.neighbour_counts[head]):
        is_beside = is_beside or line.neighbours[line.stride * head + place] == anchor
    return is_beside


@helper
def _try_to_take_in(line: _Line, blank: int, state: Buffer) -> int:
    """Cut the line beside a blank cell and let the head wander from there. Give the gain in worth."""
    cell = line.neighbours[line.stride * blank + draw(state, line.neighbour_counts[blank])]
    if not line.is_on[cell]:
        return 0
    line.totals[_LENGTH] = line.totals[_GAIN] = line.totals[_CROWDING] = 0
    anchor = line.mates[2 * cell + draw(state, 2)]
    if not _cut(line, cell, anchor):
        return 0
    head = _move_into(line, cell, blank)
    for _ in range(_MOST_STEPS):
        if _can_close(line, head, anchor):
            _set_joined(line, head, anchor)
            gain: int = line.totals[_GAIN]
            return gain
        head = _wander(line, head, anchor, state)
    _undo(line)
    return 0


@kernel
def _grow(order: Buffer, line: _Line, state: Buffer, sweeps: int) -> int:
    """Try to take in each blank cell, so many times over, and give the gain in worth."""
    gain = 0
    for _ in range(sweeps):
        for cell in order:
            if not line.is_on[cell] and line.neighbour_counts[cell] and _has_free_end(line, cell):
                gain += _try_to_take_in(line, cell, state)
    return gain
