"""Packing a region with polyominoes, polyhexes or polyiamonds, as exact cover.

A *kind* is a piece of which there are so many, or any number. A *shape* is a kind in one of its orientations, and a
*placement* is a shape at one place. A solution is a set of placements that covers each cell of the region once, and
uses each counted kind as often as it is given. Where cells may stay empty, a one-cell *spare* kind covers those.

Every search here covers the first empty cell next, on a bitboard. That is less clever than choosing the cell with the
fewest options, as Dancing Links does, but a step costs only a few machine instructions.

Read `problem.py` first: it numbers the cells and lists the placements. Then:

- `reasons.py` has the proofs that no search is needed, and `no_packing.py` the error that carries one.
- `engines.py` is the way in. It gives turns to four searches, each of which is best at something:
  `restarts.py` for a tight puzzle, `repair.py` for a large region, `exhaustive.py` to find everything, and
  `formula.py`, which is SAT. The first three work on `bitboard.py`, in slices that `step_budget.py` measures out.
- `counts.py` counts solutions with `count_kernel.py`, on the machinery of `solvers/counting/`.
- `symmetry.py` finds the turns and flips of the region, so that no search is repeated in mirror image.
"""
