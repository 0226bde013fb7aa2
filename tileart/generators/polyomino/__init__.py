"""`method: polyomino`, which packs a region with polyominoes, polyhexes or polyiamonds.

`options.py` reads the settings, and finds standard pieces by name in `catalogue.py`. `pack.py` is the generator: it
poses the problem to `solvers/cover/`, and turns the answer into a `Packing` or a reason why there is none.
`regions.py` first trims a shape that was traced from a picture, since its area is a matter of chance.
"""
