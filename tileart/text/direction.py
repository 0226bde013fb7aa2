"""Which parts of a line run from right to left, by Unicode's bidirectional algorithm (UAX #9).

The algorithm gives each character a *level*: 0 for left to right, 1 for right to left, 2 for left to right within
that, and so on. It goes by each character's class: L and R are letters of the two directions, AL is an Arabic letter,
EN and AN are digits, and BN is a joiner. `levels` finds the levels, and `left_to_right` turns them into an order.
"""

import re
import unicodedata
from typing import Any

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_OPEN_ISOLATE, _CLOSE_ISOLATE = "\u2068", "\u2069"
_ISOLATE = re.compile("[\u2066-\u2068]([^\u2069]*)\u2069?|\u2069")
"""Text that is ordered apart from its line. A break in the line may leave it with only one of its two marks."""
_NEUTRAL = "\ufffc"
"""A character with no direction of its own."""
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
"""What each class of character counts as when it comes to placing brackets."""


def has_right_to_left(text: str) -> bool:
    """Whether any letter of the text is read from right to left."""
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def isolate_name(name: str, line: str) -> str:
    """Put marks round a name that is to stand within this line, so that neither changes the order of the other."""
    if not name or not has_right_to_left(name + line):
        return name
    return "\n".join(_OPEN_ISOLATE + part + _CLOSE_ISOLATE for part in name.split("\n"))


def without_isolates(text: str) -> str:
    """The text less the marks that `isolate_name` adds."""
    return text.replace(_OPEN_ISOLATE, "").replace(_CLOSE_ISOLATE, "")


def starts_at_right(text: str) -> bool:
    """Whether a paragraph reads from the right, as its first letter decides. An isolated name comes last in that."""
    classes = map(unicodedata.bidirectional, _ISOLATE.sub("", text) + text)
    return next((kind for kind in classes if kind in ("L", "R", "AL")), "L") != "L"


def levels(line: str) -> list[int]:
    """How deeply each character is nested in changes of direction. Odd levels run from right to left."""
    if not has_right_to_left(line):
        return [0] * len(line)
    # python-bidi's steps know no isolates. To the line around it one is neutral, and within, it is a line of its own.
    around = _ISOLATE.sub(lambda isolate: _NEUTRAL * len(isolate[0]), line)
    line_levels = _plain_levels(around, starts_at_right(line))
    for isolate in _ISOLATE.finditer(line):
        if isolate[1]:
            outer = line_levels[isolate.start()]
            next_even_level = outer + 2 - outer % 2
            line_levels[isolate.start(1) : isolate.end(1)] = [next_even_level + level for level in levels(isolate[1])]
    return line_levels


def _plain_levels(line: str, from_right: bool) -> list[int]:
    """The levels of a line that has no isolates."""
    # python-bidi's one call gives only a reordered string, which cannot be shaped, so its steps are taken here.
    from bidi import algorithm

    base = int(from_right)
    kinds = [unicodedata.bidirectional(letter) or "L" for letter in line]
    letters: list[dict[str, Any]] = [
        {"ch": letter, "level": base, "type": kind, "orig": kind} for letter, kind in zip(line, kinds, strict=True)
    ]
    storage = algorithm.get_empty_storage() | {"base_level": base, "chars": list(letters)}
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    _pair_brackets(storage["chars"], "LR"[base])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    letter_levels: list[int] = []
    for letter, kind in zip(letters, kinds, strict=True):
        # The algorithm passes over joiners, which belong with the letter before them.
        letter_levels.append(letter_levels[-1] if kind == "BN" and letter_levels else letter["level"])
    return letter_levels


def _pair_brackets(letters: list[dict[str, Any]], base: str) -> None:
    """Give both brackets of a pair one direction. This is the algorithm's rule N0, which those steps lack."""
    open_brackets: list[int] = []
    pairs = []
    for place, letter in enumerate(letters):
        if letter["ch"] in _BRACKETS:
            open_brackets.append(place)
        elif open_brackets and letter["ch"] == _BRACKETS[letters[open_brackets[-1]]["ch"]]:
            pairs.append((open_brackets.pop(), place))
    for first, last in sorted(pairs):
        before = _strong_directions(letters[:first])
        within = _strong_directions(letters[first:last])
        if not within:
            continue
        # Brackets round text that all runs against the line follow whatever comes before them.
        pair_direction = before[-1] if before and base not in within else base
        letters[first]["type"] = pair_direction
        letters[last]["type"] = pair_direction


def _strong_directions(letters: list[dict[str, Any]]) -> list[str]:
    """L or R for each of these characters that has a direction."""
    return [_SIDES[letter["type"]] for letter in letters if letter["type"] in _SIDES]


def left_to_right(run_levels: list[int]) -> list[int]:
    """The order on the page of runs that have these levels in reading order.

    From the highest level down to 1, each stretch of runs at that level or above is reversed. This is rule L2.
    """
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or run_levels[order[end]] < level:
                order[start:end] = order[start:end][::-1]
                start = end + 1
    return order
