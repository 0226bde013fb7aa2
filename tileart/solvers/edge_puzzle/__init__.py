"""Edge matching with a limited stock: each tile is laid at most as often as the set holds it.

A *pose* is a tile turned one way, and a *code* is the number of an edge's pattern. A solution gives each cell a pose,
so that neighbours' edges match. A *joint* is the place where two cells meet.

Read `board.py` first: it turns a tileset and a grid into arrays. Then:

- `arguments.py` has the proofs that no search is needed.
- `solving.py` is the way in. It gives turns to `backtrack.py` and to `formula.py`, which is SAT.
- `hints.py` chooses the tiles to show, so that one solution is left.
- `counts.py` counts solutions, on the machinery of `solvers/counting/`. `steps.py` plans the order of the choices,
  `blank_guide.py` prunes them, and `count_kernel.py` makes them.
- `symmetry.py` finds the turns and shifts of the board, under which two solutions count as one.
"""
