"""The paths that a solver may take in a maze whose lesson is a rule."""

from collections.abc import Sequence

import numpy as np

from tileart.geometry.arrays import Cell, Ints, number_of
from tileart.geometry.lattices.base import Lattice
from tileart.model.lessons import Multiples, Rule, Sign
from tileart.solvers.graph import sides_in, with_mates


def paths_that_obey(rule: Rule, signs: Sequence[Sign], inner: Ints, lattice: Lattice, start: Cell) -> Ints:
    """Those of these paths that the rule allows. None of them may leave the grid."""
    if isinstance(rule, Multiples):
        obeys = np.zeros(inner.shape, dtype=bool)
        for cell, text in signs:
            obeys[cell] = rule.allows(text)
        return inner & lattice.exits(obeys)

    texts = {number_of(cell, lattice.columns): text for cell, text in signs}
    onward = np.zeros_like(inner)
    reached = {number_of(start, lattice.columns)}
    heads = set(reached)
    for term in rule.terms[1:]:
        steps = [(head, side) for head in heads for side in sides_in(int(inner.flat[head]))]
        heads = set()
        for head, side in steps:
            beyond = int(lattice.neighbours()[head, side])
            if texts.get(beyond) == term and beyond not in reached:
                onward.flat[head] |= 1 << side
                heads.add(beyond)
        reached |= heads
    return with_mates(onward, lattice)
