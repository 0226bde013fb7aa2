"""Users' ids as parts of file names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence


def file_names(ids: Sequence[str]) -> list[str]:
    """Names that any disk takes, and from which a person can tell the tiles apart.

    Where two would be alike, their signs are spelled out. Any that still are get their place in the parts list.
    """
    names = [re.sub(r"[^\w-]", "_", name)[:40] for name in ids]
    for number in _alike(names):
        names[number] = re.sub(r"[^\w-]", _spelled, ids[number])[:40].rstrip("-").replace("--", "-")
    while alike := _alike(names):
        for number in alike:
            names[number] += f"-{number + 1}"
    return names


def _alike(names: Sequence[str]) -> list[int]:
    """Some file systems do not tell capitals from small letters."""
    uses = Counter(name.casefold() for name in names)
    return [number for number, name in enumerate(names) if uses[name.casefold()] > 1]


def _spelled(sign: re.Match[str]) -> str:
    words = unicodedata.name(sign[0], "sign").lower().removesuffix(" sign")
    return f"-{words.replace(' ', '-')}-"
