"""Counting a puzzle's solutions without listing them. Packings and edge puzzles share this.

A count is a depth-first search through every *position*, or partly filled board. Three things make it fast:

- Different orders of moves often reach the same position, so its count is kept in a transposition table.
- The search tree is shared out among threads.
- Of solutions that are turns or mirror images of each other, only some are searched for, each with a *weight*.

Each kind of puzzle brings its own kernel, in its package's `count_kernel.py`. This package has the rest, which is best
read in this order:

1. `walk.py`: the stack of one search, which can pause, and split in two.
2. `memo.py`: the transposition table, which all threads share without a lock.
3. `running.py`: running a kernel in slices, on all cores, until it ends or the time does.
4. `burnside.py`: from several such counts, how many solutions differ by more than a symmetry.
"""
