"""Numbers as a lesson writes them: exactly, with a point or a comma."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

_NEAR = (1, -1, 2, -2, 3, -3)
"""In units of a number's last place."""


def as_number(text: str) -> Decimal | None:
    """The number that a text is, if it is one."""
    is_number = re.fullmatch(r"[-−]?[0-9]{1,12}([.,][0-9]{1,6})?", text)
    return Decimal(text.replace(",", ".").replace("−", "-")) if is_number else None


def _written_like(number: Decimal, model: str) -> str:
    text = f"{number:f}"
    return text.replace(".", ",") if "," in model else text


def near_misses(text: str) -> list[str]:
    """Numbers that are close to this one, the closest first. None is below zero unless it is."""
    number = as_number(text)
    assert number is not None
    unit = Decimal(1).scaleb(int(number.as_tuple().exponent))
    misses = (number + steps * unit for steps in _NEAR)
    return [_written_like(miss, text) for miss in misses if miss >= 0 or number < 0]


def step_of(terms: Sequence[str]) -> Decimal | None:
    """What is added from each term to the next, if they are numbers and it is always the same."""
    numbers = [number for number in map(as_number, terms) if number is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    return steps.pop() if len(numbers) == len(terms) and len(steps) == 1 else None


def term_at(terms: Sequence[str], place: int) -> str:
    """The term at any place of a sequence that goes on from these: in equal steps, or else round and round."""
    step = step_of(terms)
    first = as_number(terms[0])
    if place < len(terms) or step is None or first is None:
        return terms[place % len(terms)]
    return _written_like(first + place * step, "".join(terms))
