"""Users' ids as parts of file names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_UNSAFE = re.compile(r"[^\w-]")
_LONGEST = 40


def file_names(ids: Sequence[str]) -> list[str]:
    """Names that any disk takes, and from which a person can tell the tiles apart.

    Where two would be alike, their signs are spelled out. Any that still are get their place in the parts list.
    """
    names = [_UNSAFE.sub("_", name)[:_LONGEST] for name in ids]
    for index in _clashes(names):
        with_words = _UNSAFE.sub(_sign_in_words, ids[index])[:_LONGEST]
        names[index] = with_words.rstrip("-").replace("--", "-")
    while clashes := _clashes(names):
        for index in clashes:
            names[index] += f"-{index + 1}"
    return names


def _clashes(names: Sequence[str]) -> list[int]:
    """The indices of the names that are not alone. Some file systems do not tell capitals from small letters."""
    uses = Counter(name.casefold() for name in names)
    return [index for index, name in enumerate(names) if uses[name.casefold()] > 1]


def _sign_in_words(sign: re.Match[str]) -> str:
    words = unicodedata.name(sign[0], "sign").lower().removesuffix(" sign")
    return f"-{words.replace(' ', '-')}-"
