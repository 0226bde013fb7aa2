"""Files from a longer earlier run, which could be taken for part of this one."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from tileart.runtime.feedback import warn
from tileart.runtime.files import identities


def warn_of_leftovers(name: str, written: Sequence[Path], endings: Iterable[str], keep: Iterable[Path]) -> None:
    """Name the files that look like more pages of this job. They may be another config's, so none is removed."""
    kinds, found = {path.suffix for path in written}, list[Path]()
    name, ending = Path(name).name, re.compile(rf"({'|'.join(map(re.escape, endings))})?(-\d{{2,4}})?\.\w+")
    with suppress(OSError):
        near = (path for path in written[0].parent.iterdir() if path.name.startswith(name) and path.suffix in kinds)
        found = sorted({path for path in near if ending.fullmatch(path.name[len(name) :])} - {*written})
    current = identities((*written, *keep)) if found else set()
    if stale := [path for path in found if not identities([path]) & current]:
        warn(f"these are left from an earlier run and are not part of this one: {_listed(stale)}")


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in paths[:6]) + (f" and {len(paths) - 6} more" if len(paths) > 6 else "")
